//! **Make it once, then copy.** Between two moves of large disks, the small disks move as one tower, and
//! that tower goes round the pegs in a circle. So the solution is just three runs of moves, taking turns,
//! with one move of a large disk after each.
//!
//! ```text
//! 4 disks, 2 of them small:   [A→C]  3 A→B  [C→B]  4 A→C  [B→A]  3 B→C  [A→C]
//! ```
//!
//! It costs what copying memory costs, and 12 KB a thread. Choose it for speed.

use std::cell::RefCell;

use super::method::{Method, each_move};
use super::{bitwise, recursive};
use crate::{Move, Peg, State, Transfer};

/// With ten small disks, the runs and the caller's buffer share the processor's fastest cache.
const MAX_SMALL_DISKS: u8 = 10;

/// The three runs end to end, each followed by a free slot for the move of a large disk.
///
/// Aligned as a cache line, which makes copying faster.
#[repr(C, align(64))]
struct Cycle {
    moves: [Move; 3 << MAX_SMALL_DISKS],
    transfer: Option<Transfer>,
}

thread_local! {
    /// Making a cycle takes as long as copying it fifty times, so the last one is kept.
    static LAST_CYCLE: RefCell<Cycle> =
        const { RefCell::new(Cycle { moves: [Move::new(0, Peg::A, Peg::A); _], transfer: None }) };
}

fn small_disks(transfer: Transfer) -> u8 {
    transfer.disks.div_ceil(2).min(MAX_SMALL_DISKS)
}

fn runs(transfer: Transfer) -> [Transfer; 3] {
    let disks = small_disks(transfer);
    // The small tower circles as the smallest disk would, were the tower a single disk.
    let [a, b, c] = Transfer { disks: transfer.disks - disks + 1, ..transfer }.circle();
    [(a, b, c), (b, c, a), (c, a, b)].map(|(from, to, via)| Transfer {
        disks,
        from,
        to,
        via,
        ..transfer
    })
}

impl Cycle {
    #[cold]
    fn remake(&mut self, transfer: Transfer) {
        let runs = runs(transfer);
        let block = 1 << runs[0].disks;
        for (run, slots) in runs.into_iter().zip(self.moves.chunks_mut(block)) {
            recursive::fill(run, 0, &mut slots[..block - 1]);
        }
        self.transfer = Some(transfer);
    }
}

#[inline]
fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    let block = 1 << small_disks(transfer);
    let (run, made) = locate(skip, small_disks(transfer));
    LAST_CYCLE.with_borrow_mut(|cycle| {
        if cycle.transfer != Some(transfer) {
            cycle.remake(transfer);
        }
        let moves = &cycle.moves[..3 * block];
        let (mut source, mut rest) = (&moves[run * block + made..], &mut *out);
        while !rest.is_empty() {
            let (head, tail) = rest.split_at_mut(source.len().min(rest.len()));
            head.copy_from_slice(&source[..head.len()]);
            (source, rest) = (moves, tail);
        }
    });
    let mut free_slot = block - 1 - made;
    while let Some(slot) = out.get_mut(free_slot) {
        *slot = bitwise::move_number(transfer, skip + free_slot as u64 + 1);
        free_slot += block;
    }
}

/// To start in the middle: which run is in turn after `skip` moves, and how many of its moves are made.
fn locate(skip: u64, small_disks: u8) -> (usize, usize) {
    (((skip >> small_disks) % 3) as usize, (skip % (1 << small_disks)) as usize)
}

fn state(transfer: Transfer, skip: u64) -> State {
    let runs = runs(transfer);
    let (run, made) = locate(skip, runs[0].disks);
    State::Blocks {
        runs,
        run,
        place: Some(made as u64 + 1).filter(|&place| place <= runs[0].length()),
    }
}

pub(super) const METHOD: Method = Method {
    name: "blocks",
    fill,
    states: |transfer, skip| each_move(transfer, skip, state),
    memory: |transfer| (3 << small_disks(transfer)) * size_of::<Move>(),
};
