//! Remembers which move a line was. A long list has few different lines, so nearly all are read by
//! looking them up, eight bytes at a time.

use super::replay::{Replay, Written};

const MAX_WORDS: usize = 24;
/// How many bytes the window must hold for a look-up, the step number aside.
pub const LOOKAHEAD: usize = 8 * MAX_WORDS;
const SLOT_BITS: u32 = 16;
const MAX_ENTRIES: usize = 1 << (SLOT_BITS - 2);
const ONES: u64 = u64::from_le_bytes([1; 8]);

pub struct Memo {
    /// The byte that ends a line or an item.
    end: u8,
    steps: Option<Steps>,
    /// Open addressing: an entry's index, or one that is out of range.
    slots: Box<[u16; 1 << SLOT_BITS]>,
    entries: Vec<Entry>,
}

/// A line is remembered from after its step number.
struct Steps {
    before: Vec<u8>,
    /// The list's first number. To meet it again is no ordinary move.
    first: Vec<u8>,
}

struct Entry {
    hash: u64,
    written: Written,
    line_ends: u64,
    /// All its words but the last, which the hash then pins down.
    words: Box<[u64]>,
}

struct Key {
    hash: u64,
    length: usize,
}

impl Memo {
    pub fn new(end: u8, first_step: Option<&str>) -> Self {
        let steps = first_step.map(|first| Steps { before: Vec::new(), first: first.into() });
        let slots = vec![u16::MAX; 1 << SLOT_BITS].try_into().expect("it has that length");
        Self { end, steps, slots, entries: Vec::new() }
    }

    pub fn remember(
        &mut self,
        mut text: &[u8],
        step: Option<&str>,
        written: Written,
        line_ends: u64,
    ) {
        if let Some(steps) = &mut self.steps {
            let Some(step) = step.filter(|step| step.bytes().all(|byte| byte.is_ascii_digit()))
            else {
                return;
            };
            let Some(at) = memchr::memmem::find(text, step.as_bytes()) else { return };
            // What is before the number is not in the key, so only its padding may change.
            let is_same = || unpadded(&steps.before).eq(unpadded(&text[..at]));
            if !self.entries.is_empty() && !is_same() {
                return;
            }
            steps.before = text[..at].into();
            text = &text[at + step.len()..];
        }
        let mut padded = [0; LOOKAHEAD];
        let Some(room) = padded.get_mut(..text.len()) else { return };
        room.copy_from_slice(text);
        let Some(key) = self.key(&padded).filter(|key| key.length == text.len()) else { return };
        if let (Err(slot), true) = (self.find(&key, &padded), self.entries.len() < MAX_ENTRIES) {
            self.slots[slot] = self.entries.len() as u16;
            let words = words(&padded).take((key.length - 1) / 8).collect();
            self.entries.push(Entry { hash: key.hash, written, line_ends, words });
        }
    }

    /// Plays the lines at the start for as long as they are known. Returns their length, and how many
    /// they are.
    pub fn play(&self, text: &[u8], replay: &mut Replay, line: &mut u64) -> (usize, u64) {
        // A line comes before its end, and an item after the line ends before it.
        let is_line = b"\r\n".contains(&self.end);
        let (mut rest, mut count, mut number) = (text, 0, *line);
        loop {
            let after_step = self.steps.as_ref().map_or(Some(rest), |steps| steps.skip(rest));
            let Some(next) = after_step else { break };
            let Some(window) = next.first_chunk() else { break };
            let Some(key) = self.key(window) else { break };
            let Ok(entry) = self.find(&key, window) else { break };
            number += entry.line_ends;
            replay.play(&entry.written, number - u64::from(is_line));
            (rest, count) = (&next[key.length..], count + 1);
        }
        *line = number;
        (text.len() - rest.len(), count)
    }

    #[inline(always)]
    fn key(&self, text: &[u8; LOOKAHEAD]) -> Option<Key> {
        // Each step can be undone, so texts that differ in their last word alone differ in their hash.
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut hash = 0;
        for (index, word) in words(text).enumerate() {
            let ends = zero_bytes(word ^ (ONES * u64::from(self.end)));
            if ends != 0 {
                let length = 8 * index + ends.trailing_zeros() as usize / 8 + 1;
                return Some(Key { hash: mix(hash, word & (ends ^ (ends - 1))), length });
            }
            hash = mix(hash, word);
        }
        None
    }

    /// The entry, or the free slot where it belongs.
    #[inline(always)]
    fn find(&self, key: &Key, text: &[u8; LOOKAHEAD]) -> Result<&Entry, usize> {
        let mut slot = (key.hash >> (64 - SLOT_BITS)) as u16;
        loop {
            let entry = self.entries.get(usize::from(self.slots[usize::from(slot)]));
            let entry = entry.ok_or(usize::from(slot))?;
            if entry.hash == key.hash
                && entry.words.len() == (key.length - 1) / 8
                && words(text).zip(&entry.words).all(|(word, known)| word == *known)
            {
                return Ok(entry);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

impl Steps {
    /// What follows the step number, unless that may start a new list.
    #[inline(always)]
    fn skip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (before, text) = text.split_at_checked(self.before.len())?;
        let is_usual = before.iter().zip(&self.before).all(|(byte, usual)| byte == usual);
        let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
        (is_usual && digits.len() > 1 && digits != self.first).then_some(rest)
    }
}

#[inline(always)]
fn words(text: &[u8; LOOKAHEAD]) -> impl Iterator<Item = u64> {
    text.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes))
}

/// The lowest set bit is the top bit of the first byte that is zero.
#[inline(always)]
fn zero_bytes(word: u64) -> u64 {
    word.wrapping_sub(ONES) & !word & (ONES << 7)
}

fn unpadded(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|&&byte| byte != b' ')
}
