//! Remembers what short texts mean, for a loop in which a `HashMap` is too slow.
//!
//! A text is known by its 64-bit hash alone. Even in a full memo, a new text has about one chance in 10^14
//! to pass for another.

use std::hash::Hasher;

use rustc_hash::FxHasher;

const SLOTS: usize = 1 << u16::BITS;

pub struct Memo<T> {
    entries: Vec<(u64, T)>,
    /// An entry's index is in the first free slot from its hash on. A free slot has an index out of range.
    slots: Vec<u16>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), slots: Vec::new() }
    }
}

impl<T> Memo<T> {
    #[inline(always)]
    pub fn get(&self, text: &[u8]) -> Option<&T> {
        self.find(hash(text)).ok()
    }

    /// Returns `None` if the text is already known, has no meaning, or finds no room.
    pub fn add(&mut self, text: &[u8], meaning: impl FnOnce() -> Option<T>) -> Option<()> {
        let (hash, index) = (hash(text), self.entries.len());
        let slot = self.find(hash).err().filter(|_| index < SLOTS / 2)?;
        self.entries.push((hash, meaning()?));
        self.slots.resize(SLOTS, u16::MAX);
        self.slots[usize::from(slot)] = index as u16;
        Some(())
    }

    /// The meaning, or the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u64) -> Result<&T, u16> {
        let mut slot = hash as u16;
        loop {
            let index = self.slots.get(usize::from(slot)).ok_or(slot)?;
            match self.entries.get(usize::from(*index)).ok_or(slot)? {
                (own, meaning) if *own == hash => return Ok(meaning),
                _ => slot = slot.wrapping_add(1),
            }
        }
    }
}

#[inline(always)]
fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similar_texts_are_told_apart_also_when_it_is_full() {
        let (mut memo, text) = (Memo::default(), |disk| format!("Move disk {disk} from A to C"));
        for disk in 0..SLOTS {
            assert_eq!(memo.add(text(disk).as_bytes(), || Some(disk)).is_some(), disk < SLOTS / 2);
        }
        for disk in 0..4 * SLOTS {
            assert_eq!(memo.get(text(disk).as_bytes()), (disk < SLOTS / 2).then_some(&disk));
        }
    }
}
