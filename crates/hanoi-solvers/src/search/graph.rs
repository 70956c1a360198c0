//! The positions of a small puzzle as numbers, and the moves between them.
//!
//! A position is a number in base P, for P pegs, with the largest disk's peg as the highest digit.

use std::iter::successors;

use crate::{Move, Peg, Position, Puzzle};

/// Which disk moved last and where from, as `disk × P + peg`. Within the limit that fits a byte.
pub type Arrival = u8;

pub struct Graph {
    pegs: u32,
    /// The value of each disk's digit, smallest disk first.
    weights: Vec<u32>,
    /// For each peg, a bit for each peg that the rule lets a disk go to.
    targets: Vec<u32>,
}

impl Graph {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::allowing(puzzle, |from, to| puzzle.rule().allows(from, to, puzzle.pegs()))
    }

    /// The graph in which every move is undone.
    pub fn backwards(puzzle: &Puzzle) -> Self {
        Self::allowing(puzzle, |from, to| puzzle.rule().allows(to, from, puzzle.pegs()))
    }

    fn allowing(puzzle: &Puzzle, allows: impl Fn(Peg, Peg) -> bool) -> Self {
        let pegs = puzzle.pegs();
        let targets = |from| {
            let allowed = Peg::first(pegs).filter(|&to| allows(from, to));
            allowed.map(|to| 1 << to.index()).sum::<u32>()
        };
        Self {
            pegs: pegs as u32,
            weights: (0..puzzle.disks()).map(|index| (pegs as u32).pow(index)).collect(),
            targets: Peg::first(pegs).map(targets).collect(),
        }
    }

    pub fn pack(&self, position: &Position) -> u32 {
        position
            .smallest_first()
            .iter()
            .zip(&self.weights)
            .map(|(peg, weight)| peg.index() as u32 * weight)
            .sum()
    }

    pub fn unpack(&self, position: u32) -> Position {
        let digits = self.weights.iter().map(|weight| position / weight % self.pegs);
        Position::from_smallest_first(digits.map(peg))
    }

    /// From the smallest disk up, each may move between pegs that no smaller disk has taken.
    pub fn each_neighbour(&self, position: u32, mut visit: impl FnMut(u32, Arrival)) {
        let (mut digits, mut free) = (position, (1u32 << self.pegs) - 1);
        for (disk, weight) in (1..).zip(&self.weights) {
            let from = digits % self.pegs;
            digits /= self.pegs;
            if free & 1 << from != 0 {
                free ^= 1 << from;
                for to in ones((self.targets[from as usize] & free).into()) {
                    visit(
                        position - from * weight + to * weight,
                        (disk * self.pegs + from) as Arrival,
                    );
                }
                if free & free.wrapping_sub(1) == 0 {
                    return; // A move needs two free pegs.
                }
            }
        }
    }

    /// The move that reached a position, and the position before it.
    pub fn step_back(&self, position: u32, arrival: Arrival) -> (Move, u32) {
        let (disk, from) = (u32::from(arrival) / self.pegs, u32::from(arrival) % self.pegs);
        let weight = self.weights[disk as usize - 1];
        let to = position / weight % self.pegs;
        (Move::new(disk, peg(from), peg(to)), position - to * weight + from * weight)
    }
}

fn peg(digit: u32) -> Peg {
    Peg::new(digit as usize).expect("a digit is a peg")
}

/// The places of the 1 bits, lowest first.
pub fn ones(bits: u64) -> impl Iterator<Item = u32> {
    let rests = successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(u64::trailing_zeros)
}
