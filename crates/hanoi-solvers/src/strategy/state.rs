use crate::{Peg, Transfer};

/// What a [`Strategy`](crate::Strategy) has in hand as it makes one move: its real state, for teaching.
///
/// Disks are counted from 1 at the top of the transfer's tower.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// The recursion's call stack.
    #[non_exhaustive]
    Recursive {
        /// The calls under way, outermost first. The last one makes the move.
        calls: Vec<Transfer>,
    },
    /// The explicit stack.
    #[non_exhaustive]
    Stack {
        /// The calls that still owe their middle move, bottom first. The last one makes the move.
        frames: Vec<Transfer>,
    },
    /// The smallest disk's circle, and the top disks.
    #[non_exhaustive]
    Alternating {
        /// The pegs in the order that the smallest disk visits them.
        circle: [Peg; 3],
        /// The top disk of each of those pegs before the move.
        tops: [Option<u32>; 3],
        /// Whether it is the smallest disk's turn. If not, the move is forced.
        smallest_moves: bool,
    },
    /// Two Gray codes that differ in the bit of the disk that moves.
    #[non_exhaustive]
    Gray {
        /// The code before the move.
        before: u64,
        /// The code after it.
        after: u64,
        /// The pegs in the order that this disk visits them.
        circle: [Peg; 3],
    },
    /// The move's number, and what the formula makes of it.
    #[non_exhaustive]
    Bitwise {
        /// The number k, from 1.
        number: u64,
        /// `k & (k − 1)`. Modulo 3, it is the place of the peg that the disk leaves.
        cleared: u64,
        /// `k | (k − 1)`. Plus 1 and modulo 3, it is the place of the peg that the disk lands on.
        filled: u64,
        /// The pegs at places 0, 1 and 2.
        places: [Peg; 3],
    },
    /// Where the move is copied from.
    #[non_exhaustive]
    Blocks {
        /// The three runs, which take turns.
        runs: [Transfer; 3],
        /// Which of them is being copied, or has just been: 0, 1 or 2.
        run: usize,
        /// The move's place in that run, from 1. `None` is the move of a larger disk that follows it.
        place: Option<u64>,
    },
    /// The ring of positions that the search reaches with this move.
    #[non_exhaustive]
    Search {
        /// How many positions are exactly this many moves from the start.
        frontier: usize,
        /// How many are this near or nearer.
        seen: usize,
    },
    /// The peg that sits out, and the two in play.
    #[non_exhaustive]
    Idle {
        /// The pegs in the order that they sit out, from move 1.
        turns: [Peg; 3],
        /// The one that sits out now.
        idle: Peg,
        /// The other two.
        pair: [Peg; 2],
        /// The top disks of those two before the move.
        tops: [Option<u32>; 2],
    },
    /// The rule, and the letters that this move's letter comes from. A letter is a source and a target.
    #[non_exhaustive]
    Substitution {
        /// Each of the six letters, and the two that replace it.
        rule: [([Peg; 2], [[Peg; 2]; 2]); 6],
        /// One letter from each round, from round 0. Each replaces the one before, and the last is the move.
        ancestors: Vec<[Peg; 2]>,
    },
    /// What the move's lane works on.
    #[non_exhaustive]
    Vector {
        /// The number k, from 1.
        number: u64,
        /// Its low 15 bits, which the lane holds. If they are 0, the move is computed from all of k.
        low: u16,
        /// Its other bits, modulo 3. Every lane adds this.
        high_remainder: u16,
        /// The pegs at places 0, 1 and 2.
        places: [Peg; 3],
    },
}
