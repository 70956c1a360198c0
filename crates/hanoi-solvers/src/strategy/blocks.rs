//! **Make it once, then copy.** Between two moves of large disks, the small disks move as one tower, and
//! that tower goes round the pegs in a circle. So the solution is just three runs of moves, taking turns,
//! with one move of a large disk after each.
//!
//! ```text
//! 4 disks, 2 of them small:   [A→C]  3 A→B  [C→B]  4 A→C  [B→A]  3 B→C  [A→C]
//! ```
//!
//! It costs what copying memory costs, and 16 KB a thread. Choose it for speed.

use std::cell::RefCell;

use super::method::{Method, each_move};
use super::recursive;
use crate::{Move, Peg, State, Transfer};

/// With ten small disks, the runs and the caller's buffer share the processor's fastest cache.
const MAX_SMALL_DISKS: u8 = 10;
/// The first run stands again after the third, so that any two runs in a row are one copy.
const BLOCKS: usize = 4;

/// The runs end to end. Each makes a block with the free slot that follows it, for a large disk.
///
/// It is aligned as a cache line, which makes copying faster.
#[repr(C, align(64))]
struct Cycle {
    moves: [Move; BLOCKS << MAX_SMALL_DISKS],
    runs: [Transfer; 3],
    transfer: Transfer,
}

fn runs(transfer: Transfer) -> [Transfer; 3] {
    let disks = transfer.disks.div_ceil(2).min(MAX_SMALL_DISKS);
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
    fn make(&mut self, transfer: Transfer) {
        (self.transfer, self.runs) = (transfer, runs(transfer));
        let block = 1 << self.runs[0].disks;
        for (run, slots) in
            self.runs.into_iter().cycle().take(BLOCKS).zip(self.moves.chunks_mut(block))
        {
            recursive::fill(run, 0, &mut slots[..block - 1]);
        }
    }

    /// Copies the cycle round and round, and then puts the large disks' moves into the free slots.
    fn copy(&self, Bookmark { mut blocks, mut run, made }: Bookmark, out: &mut [Move]) {
        let block = 1 << self.runs[0].disks;
        let moves = &self.moves[..BLOCKS * block];
        let (mut source, mut rest) = (&moves[run * block + made..], &mut *out);
        while !rest.is_empty() {
            let (head, tail) = rest.split_at_mut(source.len().min(rest.len()));
            head.copy_from_slice(&source[..head.len()]);
            (source, rest) = (&moves[block..], tail);
        }
        let mut free_slot = block - 1 - made;
        while let Some(slot) = out.get_mut(free_slot) {
            blocks += 1;
            *slot = large_move(self.runs[run], blocks);
            (free_slot, run) = (free_slot + block, if run == 2 { 0 } else { run + 1 });
        }
    }
}

/// The move that ends block `number`, from 1. The small tower stands on its run's target, so the move
/// is between the other two pegs. The number's lowest 1 bit names the disk, and every other disk goes back.
fn large_move(run: Transfer, number: u64) -> Move {
    let bit = number.trailing_zeros();
    let (from, to) = if bit.is_multiple_of(2) { (run.from, run.via) } else { (run.via, run.from) };
    run.move_of(run.disks() + 1 + bit, from, to)
}

const NO_TOWER: Transfer = Transfer { smaller: 0, disks: 0, from: Peg::A, to: Peg::C, via: Peg::B };

thread_local! {
    /// Making a cycle takes as long as copying it fifty times, so the last one is kept.
    static LAST_CYCLE: RefCell<Cycle> = const {
        RefCell::new(Cycle { moves: [Move::new(0, Peg::A, Peg::A); _], runs: [NO_TOWER; 3], transfer: NO_TOWER })
    };
}

fn fill(transfer: Transfer, skip: u64, out: &mut [Move]) {
    LAST_CYCLE.with_borrow_mut(|cycle| {
        if cycle.transfer != transfer {
            cycle.make(transfer);
        }
        cycle.copy(seek(skip, cycle.runs[0].disks), out);
    });
}

pub(super) fn forget() {
    LAST_CYCLE.with_borrow_mut(|cycle| cycle.transfer = NO_TOWER);
}

/// A place in the solution: so many whole blocks, and then `made` moves of the run that is in turn.
struct Bookmark {
    blocks: u64,
    run: usize,
    made: usize,
}

/// To start in the middle: all blocks are equally long.
fn seek(skip: u64, small_disks: u8) -> Bookmark {
    let blocks = skip >> small_disks;
    Bookmark { blocks, run: (blocks % 3) as usize, made: (skip % (1 << small_disks)) as usize }
}

fn state(transfer: Transfer, skip: u64) -> State {
    let runs = runs(transfer);
    let Bookmark { run, made, .. } = seek(skip, runs[0].disks);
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
    memory: |transfer| (BLOCKS << runs(transfer)[0].disks) * size_of::<Move>(),
};
