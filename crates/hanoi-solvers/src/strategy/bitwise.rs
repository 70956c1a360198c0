//! **Each move from its number alone.** In move k, the lowest 1 bit of k names the disk. Clear that bit,
//! and k modulo 3 is the peg that it leaves. Fill the zeros below the bit and add one, and k modulo 3 is
//! the peg that it lands on.
//!
//! ```text
//! 3 disks, k = 6 = 110:   lowest bit 2nd → disk 2;   100 = 4 ≡ 1 → B;   111 + 1 = 8 ≡ 2 → C
//! ```
//!
//! It costs two remainders a move, and has no state at all. Choose it for one move here and one there.

use super::method::{Method, each_move};
use crate::{Move, Peg, State, Transfer};

/// Move `k`, from 1.
#[inline]
fn move_number(transfer: Transfer, k: u64) -> Move {
    let [a, b, c] = places(transfer);
    let (cleared, filled) = cleared_and_filled(k);
    let from = [a, b, c][(cleared % 3) as usize];
    // Shifting the pegs adds the one, which would overflow `filled` from move 2^63 of 64 disks.
    let to = [b, c, a][(filled % 3) as usize];
    transfer.move_of(k.trailing_zeros() + 1, from, to)
}

/// The formula sends the smallest disk from place 0 to 2 to 1, so its circle fixes the pegs' places.
/// Calling them A, B and C instead would send an even tower to the wrong peg.
fn places(transfer: Transfer) -> [Peg; 3] {
    let [first, second, third] = transfer.circle();
    [first, third, second]
}

fn cleared_and_filled(k: u64) -> (u64, u64) {
    (k & (k - 1), k | (k - 1))
}

/// Since no move needs the one before it, starting in the middle takes nothing more.
fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    for (index, slot) in out.iter_mut().enumerate() {
        *slot = move_number(transfer, skip + 1 + index as u64);
    }
}

fn state(transfer: Transfer, skip: u64) -> State {
    let (cleared, filled) = cleared_and_filled(skip + 1);
    State::Bitwise { number: skip + 1, cleared, filled, places: places(transfer) }
}

pub(super) const METHOD: Method = Method {
    name: "bitwise",
    fill,
    states: |transfer, skip| each_move(transfer, skip, state),
    memory: |_| size_of::<(Transfer, u64)>(),
};
