//! **One peg sits out.** The pegs take turns to rest, round a circle. Between the other two only one move
//! is legal: the smaller top disk goes to the other peg. Most textbooks call this the iterative solution.
//!
//! ```text
//! 3 disks:   idle peg     B       C       A       B       C       A       B
//!            move       1 A→C   2 A→B   1 C→B   3 A→C   1 B→A   2 B→C   1 A→C
//! ```
//!
//! It costs a comparison a move, and needs nothing but the towers. Choose it for the shortest loop.

use super::method::{Method, each_move};
use super::piles::{Pile, piles_after};
use crate::{Move, State, Transfer};

struct Rota {
    transfer: Transfer,
    /// The two piles in play, and then the one that sits out.
    piles: [Pile; 3],
}

impl Rota {
    fn step(&mut self) -> Move {
        let [mut one, mut other, idle] = self.piles;
        let step = match one.top() < other.top() {
            true => self.carry(&mut one, &mut other),
            false => self.carry(&mut other, &mut one),
        };
        self.piles = [idle, one, other];
        step
    }

    fn carry(&self, from: &mut Pile, to: &mut Pile) -> Move {
        let disk = from.pop();
        to.push(disk);
        self.transfer.move_of(disk, from.peg, to.peg)
    }
}

fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let mut rota = seek(transfer, skip);
    for slot in out {
        *slot = rota.step();
    }
}

/// To start in the middle: the turn to sit out has passed on once for each of the `skip` moves.
fn seek(transfer: Transfer, skip: u64) -> Rota {
    let mut piles = piles_after(transfer, skip);
    piles.rotate_right((skip % 3) as usize);
    Rota { transfer, piles }
}

fn state(transfer: Transfer, skip: u64) -> State {
    let [one, other, idle] = seek(transfer, skip).piles;
    let [first, second, third] = transfer.circle();
    State::Idle {
        turns: [third, second, first],
        idle: idle.peg,
        pair: [one.peg, other.peg],
        tops: [one.top_if_any(), other.top_if_any()],
    }
}

pub(super) const METHOD: Method = Method {
    name: "idle",
    fill,
    states: |transfer, skip| each_move(transfer, skip, state),
    memory: |_| size_of::<Rota>(),
};
