//! **The textbook recursion.** To move a tower, move all but its largest disk out of the way, move the
//! largest, and move the others back on top of it. A tower without disks needs no move.
//!
//! ```text
//! 3 disks A→C  =  2 disks A→B,  disk 3 A→C,  2 disks B→C
//! 2 disks A→B  =  1 disk  A→C,  disk 2 A→B,  1 disk  C→B
//! ```
//!
//! It costs two calls a move, and a call stack as deep as the tower is tall. Choose it to understand the
//! puzzle: it is its own proof.

use std::slice::IterMut;

use crate::{Move, State, Transfer};

fn solve(call: Transfer, out: &mut IterMut<Move>) {
    if let Some((before, largest, after)) = call.split() {
        solve(before, out);
        emit(largest, out);
        solve(after, out);
    }
}

fn emit(step: Move, out: &mut IterMut<Move>) {
    if let Some(slot) = out.next() {
        *slot = step;
    }
}

/// The same recursion for a window of the moves. Every call's length is known, so a call that lies
/// outside the window is never made, and one that lies inside is left to `solve`.
fn solve_window(
    call: Transfer,
    skip: u64,
    out: &mut IterMut<Move>,
    enter: &mut impl FnMut(Transfer),
) {
    let Some((before, largest, after)) = call.split().filter(|_| out.len() > 0) else { return };
    enter(call);
    if skip == 0 && call.length() <= out.len() as u64 {
        return solve(call, out);
    }
    if skip < before.length() {
        solve_window(before, skip, out, enter);
    }
    if skip <= before.length() {
        emit(largest, out);
    }
    solve_window(after, skip.saturating_sub(before.length() + 1), out, enter);
}

pub(super) fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    solve_window(transfer, skip, &mut out.iter_mut(), &mut |_| {});
}

/// The calls entered on the way to a single move are the call stack at that move.
pub(super) fn state(transfer: Transfer, skip: u64) -> State {
    let mut calls = Vec::new();
    solve_window(transfer, skip, &mut [Move::default()].iter_mut(), &mut |call| calls.push(call));
    State::Recursive { calls }
}

/// The arguments and return address of each call. The compiler may save more registers.
pub(super) fn memory(transfer: Transfer) -> usize {
    (transfer.disks() as usize + 1) * size_of::<(Transfer, &IterMut<Move>, usize)>()
}
