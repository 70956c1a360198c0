//! The towers after any number of moves, for the strategies that look at them.

use crate::{Peg, Transfer};

/// A peg and its disks.
#[derive(Clone, Copy)]
pub(super) struct Pile {
    pub peg: Peg,
    /// A bit for each disk, the smallest lowest.
    disks: u64,
}

impl Pile {
    /// The top disk, from 1. An empty peg counts as larger than any disk.
    pub fn top(self) -> u32 {
        self.disks.trailing_zeros() + 1
    }

    pub fn top_if_any(self) -> Option<u32> {
        (self.disks != 0).then(|| self.top())
    }

    /// Takes the top disk off, and returns it.
    pub fn pop(&mut self) -> u32 {
        let disk = self.top();
        self.disks ^= 1 << (disk - 1);
        disk
    }

    pub fn push(&mut self, disk: u32) {
        self.disks ^= 1 << (disk - 1);
    }
}

/// The piles after `skip` moves, in the order of the smallest disk's circle. A disk moves half-way through
/// its tower's transfer, so its bit of `skip` says whether it is still at that transfer's start.
pub(super) fn piles_after(transfer: Transfer, skip: u64) -> [Pile; 3] {
    let mut piles = transfer.circle().map(|peg| Pile { peg, disks: 0 });
    let mut call = transfer;
    while let Some((before, _, after)) = call.split() {
        let disk = 1 << before.disks();
        let (peg, rest) = if skip & disk == 0 { (call.from, before) } else { (call.to, after) };
        piles.iter_mut().for_each(|pile| pile.disks |= if pile.peg == peg { disk } else { 0 });
        call = rest;
    }
    piles
}
