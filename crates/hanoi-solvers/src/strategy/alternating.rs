//! **Take turns.** On odd moves the smallest disk goes one peg further round a circle. On even moves it
//! rests, and only one move is legal: the smaller top disk of the other two pegs goes to the other.
//!
//! ```text
//! 3 disks, circle A→C→B:   1 A→C   2 A→B   1 C→B   3 A→C   1 B→A   2 B→C   1 A→C
//!                          circle  forced  circle  forced  circle  forced  circle
//! ```
//!
//! It costs a comparison every other move, and needs nothing but the towers. Choose it to solve the
//! puzzle by hand.

use crate::{Move, Peg, State, Transfer};

pub(super) const MEMORY: usize = size_of::<Board>();

#[derive(Clone, Copy)]
struct Pile {
    peg: Peg,
    /// A bit for each disk, the smallest lowest.
    disks: u64,
}

impl Pile {
    /// The top disk, from 1. An empty peg counts as larger than any disk.
    fn top(self) -> u32 {
        self.disks.trailing_zeros() + 1
    }
}

struct Board {
    transfer: Transfer,
    /// The piles round the circle, starting from the smallest disk's.
    piles: [Pile; 3],
    smallest_moves: bool,
}

impl Board {
    /// The towers after `skip` moves. A disk moves half-way through its tower's transfer, so its bit of
    /// `skip` says whether it is still at that transfer's start or already at its end.
    fn seek(transfer: Transfer, skip: u64) -> Self {
        let mut piles = transfer.circle().map(|peg| Pile { peg, disks: 0 });
        let mut call = transfer;
        while let Some((before, _, after)) = call.split() {
            let disk = 1 << before.disks();
            let (peg, rest) = if skip & disk == 0 { (call.from, before) } else { (call.to, after) };
            piles.iter_mut().for_each(|pile| pile.disks |= if pile.peg == peg { disk } else { 0 });
            call = rest;
        }
        piles.rotate_left((skip.div_ceil(2) % 3) as usize);
        Self { transfer, piles, smallest_moves: skip.is_multiple_of(2) }
    }

    fn step(&mut self) -> Move {
        let [mut here, mut next, mut last] = self.piles;
        let step;
        if self.smallest_moves {
            step = self.carry(&mut here, &mut next);
            self.piles = [next, last, here];
        } else {
            step = match next.top() < last.top() {
                true => self.carry(&mut next, &mut last),
                false => self.carry(&mut last, &mut next),
            };
            self.piles = [here, next, last];
        }
        self.smallest_moves = !self.smallest_moves;
        step
    }

    fn carry(&self, from: &mut Pile, to: &mut Pile) -> Move {
        let disk = from.top();
        from.disks ^= 1 << (disk - 1);
        to.disks ^= 1 << (disk - 1);
        self.transfer.move_of(disk, from.peg, to.peg)
    }
}

pub(super) fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let mut board = Board::seek(transfer, skip);
    for slot in out {
        *slot = board.step();
    }
}

pub(super) fn state(transfer: Transfer, skip: u64) -> State {
    let Board { piles, smallest_moves, .. } = Board::seek(transfer, skip);
    let top =
        |peg| piles.iter().find(|pile| pile.peg == peg && pile.disks != 0).map(|pile| pile.top());
    State::Alternating {
        circle: transfer.circle(),
        tops: transfer.circle().map(top),
        smallest_moves,
    }
}
