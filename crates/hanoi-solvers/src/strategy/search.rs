//! **Try everything.** Knowing only the rules, visit all positions one move from the start, then all that
//! are two moves away, and so on until the goal turns up. The way back from there is a shortest solution.
//!
//! ```text
//! 3 disks:   moves from the start   0  1  2  3  4  5  6  7
//!            positions              1  2  2  4  2  4  4  8
//! ```
//!
//! It costs time and memory for all 3^n positions to find 2^n − 1 moves, and cannot start in the middle.
//! Choose it where no formula is known, or to check one. The search itself is in `crate::search`.

use crate::search::{self, Progress};
use crate::{Move, Puzzle, SEARCH_LIMIT, State, Transfer};

pub(super) const MAX_DISKS: u32 = SEARCH_LIMIT.ilog(3);

/// The moves of a tower as tall as the transfer's, from A to C.
fn search_tower(transfer: Transfer, on_ring: impl FnMut(Progress)) -> Vec<Move> {
    let puzzle = Puzzle::tower(transfer.disks()).expect("a transfer is within the disk limit");
    search::search_with(&puzzle, on_ring).expect("the strategy's limit was checked")
}

pub(super) fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let pegs = [transfer.from, transfer.via, transfer.to];
    for (slot, step) in out.iter_mut().zip(&search_tower(transfer, |_| {})[skip as usize..]) {
        *slot = transfer.move_of(step.disk(), pegs[step.from().index()], pegs[step.to().index()]);
    }
}

pub(super) fn states(transfer: Transfer) -> impl Iterator<Item = State> {
    let mut states = Vec::new();
    search_tower(transfer, |Progress { frontier, seen, .. }| {
        states.push(State::Search { frontier, seen })
    });
    states.into_iter()
}

pub(super) fn memory(transfer: Transfer) -> usize {
    search::memory(3usize.saturating_pow(transfer.disks()))
}
