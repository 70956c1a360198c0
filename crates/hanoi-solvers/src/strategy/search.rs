//! **Try everything.** Knowing only the rules, visit all positions one move from the start, then all that
//! are two moves away, and so on until the goal turns up. The way back from there is a shortest solution.
//!
//! ```text
//! 3 disks:   moves from the start   0  1  2  3  4  5  6  7
//!            positions              1  2  2  4  2  4  4  8
//! ```
//!
//! It costs time and memory for all 3^n positions to find 2^n − 1 moves, and cannot start in the middle.
//! Choose it where no formula is known, or to check one. The search itself is in `crate::search::plain`.

use super::method::{Method, States};
use crate::search::plain::{self, Tally, search_tower};
use crate::{Move, Rule, SEARCH_LIMIT, State, Transfer};

pub(super) const MAX_DISKS: u32 = SEARCH_LIMIT.ilog(3);

fn solve(transfer: Transfer, on_ring: impl FnMut(Tally)) -> Vec<Move> {
    search_tower(transfer, Rule::Classic, on_ring).expect("the strategy's limit was checked")
}

/// There is no starting in the middle: it finds all the moves, and drops those that are not wanted.
fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    out.copy_from_slice(&solve(transfer, |_| {})[skip as usize..][..out.len()]);
}

fn states(transfer: Transfer, skip: u64) -> States {
    let mut states = Vec::new();
    solve(transfer, |Tally { frontier, seen, .. }| states.push(State::Search { frontier, seen }));
    Box::new(states.into_iter().skip(skip as usize))
}

pub(super) const METHOD: Method = Method {
    name: "search",
    fill,
    states,
    memory: |transfer| plain::memory(3usize.saturating_pow(transfer.disks())),
};
