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

use super::method::{Method, each_move};
use super::piles::{Pile, piles_after};
use crate::{Move, State, Transfer};

struct Turns {
    transfer: Transfer,
    /// The piles round the circle, starting from the smallest disk's.
    piles: [Pile; 3],
    smallest_moves: bool,
}

impl Turns {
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
        let disk = from.pop();
        to.push(disk);
        self.transfer.move_of(disk, from.peg, to.peg)
    }
}

fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let mut turns = seek(transfer, skip);
    for slot in out {
        *slot = turns.step();
    }
}

/// To start in the middle: the smallest disk has made every other one of the `skip` moves.
fn seek(transfer: Transfer, skip: u64) -> Turns {
    let mut piles = piles_after(transfer, skip);
    piles.rotate_left((skip.div_ceil(2) % 3) as usize);
    Turns { transfer, piles, smallest_moves: skip.is_multiple_of(2) }
}

fn state(transfer: Transfer, skip: u64) -> State {
    State::Alternating {
        circle: transfer.circle(),
        tops: piles_after(transfer, skip).map(Pile::top_if_any),
        smallest_moves: seek(transfer, skip).smallest_moves,
    }
}

pub(super) const METHOD: Method = Method {
    name: "alternating",
    fill,
    states: |transfer, skip| each_move(transfer, skip, state),
    memory: |_| size_of::<Turns>(),
};
