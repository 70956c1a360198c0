//! The symmetry of a tower's puzzle, which saves the search from the goal.
//!
//! Four pegs in a row look the same from the other end. So the positions that are ten moves before a
//! tower on D are those that are ten moves after a tower on A, with the pegs renamed.

use super::wiring::{BitMap, Bunch, Digits};
use crate::{Peg, Puzzle};

/// Exchanges pegs in pairs, so that the start becomes the goal and every move an undoing of a move.
pub struct Mirror {
    digits: Digits,
    pegs: Vec<u64>,
    keys: Vec<u16>,
    bits: BitMap,
}

impl Mirror {
    pub fn of(puzzle: &Puzzle, digits: Digits) -> Option<Self> {
        let (from, to) = puzzle.start().tower_peg().zip(puzzle.goal().tower_peg())?;
        let (from, to, count) = (from.index(), to.index(), puzzle.pegs());
        let reflected = (0..count).map(|peg| (from + to + count - peg) % count).collect();
        let mut swapped = Vec::from_iter(0..count);
        swapped.swap(from, to);
        let allows = |from, to| {
            Peg::new(from).zip(Peg::new(to)).is_some_and(|(a, b)| puzzle.rule().allows(a, b, count))
        };
        let keeps_rule = |image: &Vec<usize>| {
            (0..count).all(|a| (0..count).all(|b| allows(a, b) == allows(image[b], image[a])))
        };
        let pegs = [reflected, swapped].into_iter().find(keeps_rule)?;
        let pegs = Vec::from_iter(pegs.into_iter().map(|peg| peg as u64));
        let keys = (0..digits.keys()).map(|key| rename(digits, &pegs, key, digits.middle) as u16);
        let bits = BitMap::new(digits.bits(), |bit| 1 << rename(digits, &pegs, bit, digits.small));
        Some(Self { digits, keys: keys.collect(), pegs, bits })
    }

    pub fn region(&self, number: u64) -> u64 {
        rename(self.digits, &self.pegs, number, self.digits.large)
    }

    pub fn bunch(&self, Bunch { bits, key }: Bunch) -> Bunch {
        Bunch { bits: self.bits.of(bits), key: self.keys[usize::from(key)] }
    }
}

fn rename(digits: Digits, pegs: &[u64], number: u64, disks: u32) -> u64 {
    digits.of(number, disks).map(|(weight, peg)| weight * pegs[peg as usize]).sum()
}
