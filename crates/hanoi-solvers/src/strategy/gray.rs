//! **Count in Gray code**, where each number differs from the last in one bit. That bit names the disk
//! to move. Each disk always goes the same way round the pegs: odd disks with the smallest, even disks
//! against it.
//!
//! ```text
//! code   000   001   011   010   110   111   101   100
//! disk      1     2     1     3     1     2     1
//! ```
//!
//! It costs a few operations a move, and remembers where each disk is. Choose it to see that the
//! solution is a path through the corners of a cube.

use super::method::{Method, each_move};
use crate::{Move, Peg, State, Transfer};

fn gray_code(number: u64) -> u64 {
    number ^ (number >> 1)
}

struct GrayCounter {
    transfer: Transfer,
    count: u64,
    /// For each bit, the place of its disk on that disk's circle.
    places: [u8; Transfer::MAX_DISKS as usize],
    /// The circles of the disks of even and of odd bits, with the first peg again at the end.
    circles: [[Peg; 4]; 2],
}

impl GrayCounter {
    #[inline(always)]
    fn step(&mut self) -> Move {
        let flipped = gray_code(self.count) ^ gray_code(self.count + 1);
        self.count += 1;
        let bit = flipped.trailing_zeros() as usize;
        let (circle, place) = (&self.circles[bit % 2], usize::from(self.places[bit]));
        self.places[bit] = [1, 2, 0][place];
        self.transfer.move_of(bit as u32 + 1, circle[place], circle[place + 1])
    }
}

fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let mut counter = seek(transfer, skip);
    for slot in out {
        *slot = counter.step();
    }
}

/// To start in the middle: each disk has gone one place round for every flip of its bit. A bit flips
/// first at 2^bit, and then after every 2^(bit + 1) moves.
fn seek(transfer: Transfer, skip: u64) -> GrayCounter {
    let [a, b, c] = transfer.circle();
    let places = std::array::from_fn(|bit| ((skip >> bit).div_ceil(2) % 3) as u8);
    GrayCounter { transfer, count: skip, places, circles: [[a, b, c, a], [a, c, b, a]] }
}

fn state(transfer: Transfer, skip: u64) -> State {
    let mut counter = seek(transfer, skip);
    let before = gray_code(counter.count);
    let bit = counter.step().disk() - transfer.smaller - 1;
    let [circle @ .., _] = counter.circles[bit as usize % 2];
    State::Gray { before, after: gray_code(counter.count), circle }
}

pub(super) const METHOD: Method = Method {
    name: "gray",
    fill,
    states: |transfer, skip| each_move(transfer, skip, state),
    memory: |_| size_of::<GrayCounter>(),
};
