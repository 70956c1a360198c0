//! Remembers which move a line was. A long list has few different lines, so nearly all are read by
//! looking them up, eight bytes at a time.

use super::replay::{Replay, Written};

const MAX_WORDS: usize = 24;
/// How many bytes the window must hold for a look-up, the step number aside.
pub const LOOKAHEAD: usize = 8 * MAX_WORDS;
const SLOT_BITS: u32 = 16;
const MAX_ENTRIES: usize = 1 << (SLOT_BITS - 2);
/// How many lines are looked up before they are played.
const RUN: usize = 256;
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

/// What a line was.
#[derive(Clone, Copy)]
pub enum Meaning {
    Move(Written),
    Drawing,
    Blank,
}

struct Entry {
    hash: u64,
    meaning: Meaning,
    line_ends: u64,
    /// All its words but the last, which the hash then pins down.
    words: Box<[u64]>,
}

/// How much of a text was known.
#[derive(Default)]
pub struct Known {
    pub bytes: usize,
    pub line_ends: u64,
    pub drawings: u64,
    pub blank_lines: u64,
}

impl Memo {
    pub fn new(end: u8, first_step: Option<&str>) -> Self {
        let steps = first_step.map(|first| Steps { before: Vec::new(), first: first.into() });
        let slots = vec![u16::MAX; 1 << SLOT_BITS].try_into().expect("it has that length");
        Self { end, steps, slots, entries: Vec::new() }
    }

    pub fn remember(&mut self, text: &[u8], step: Option<&str>, meaning: Meaning, line_ends: u64) {
        let is_move = matches!(meaning, Meaning::Move(_));
        let is_first = self.entries.is_empty();
        let text = match self.steps.as_mut().filter(|_| is_move) {
            Some(steps) => step.and_then(|step| steps.learn(text, step, is_first)),
            None => Some(text),
        };
        // Drawings may all differ, and must leave room for the moves.
        let has_room = self.entries.len() < if is_move { MAX_ENTRIES } else { MAX_ENTRIES / 2 };
        let Some(text) = text.filter(|text| has_room && text.len() <= LOOKAHEAD) else { return };
        let mut padded = [0; LOOKAHEAD];
        padded[..text.len()].copy_from_slice(text);
        let Some((hash, length)) = self.hash(&padded).filter(|key| key.1 == text.len()) else {
            return;
        };
        if let Err(slot) = self.find(hash, length, &padded) {
            self.slots[slot] = self.entries.len() as u16;
            let words = words(&padded).take((length - 1) / 8).collect();
            self.entries.push(Entry { hash, meaning, line_ends, words });
        }
    }

    /// Plays some of the lines at the start of the text, if they are known. The first of them is `line`.
    pub fn play(&self, text: &[u8], replay: &mut Replay, line: u64) -> Known {
        // Two tight loops are faster than one that does it all.
        let mut entries = [None; RUN];
        let rest = match &self.steps {
            None => self.look_up(text, &mut entries, Some),
            Some(steps) => self.look_up(text, &mut entries, |text| steps.skip(text)),
        };
        let mut known = Known { bytes: text.len() - rest.len(), ..Known::default() };
        // A line comes before its end, and an item after the line ends before it.
        let before = line - u64::from(b"\r\n".contains(&self.end));
        for entry in entries.into_iter().map_while(|entry| entry) {
            known.line_ends += entry.line_ends;
            match &entry.meaning {
                Meaning::Move(written) => replay.play(written, before + known.line_ends),
                Meaning::Drawing => known.drawings += 1,
                Meaning::Blank => known.blank_lines += 1,
            }
        }
        known
    }

    /// Fills `entries` for as long as the lines are known, and returns the rest of the text.
    #[inline(never)]
    fn look_up<'m, 't>(
        &'m self,
        mut text: &'t [u8],
        entries: &mut [Option<&'m Entry>],
        skip_step: impl Fn(&'t [u8]) -> Option<&'t [u8]>,
    ) -> &'t [u8] {
        for found in entries {
            let after_step = skip_step(text);
            let line = after_step.unwrap_or(text);
            let Some(window) = line.first_chunk() else { break };
            let Some((hash, length)) = self.hash(window) else { break };
            let Ok(entry) = self.find(hash, length, window) else { break };
            // Moves need their step, and nothing else may have one.
            let is_move = matches!(entry.meaning, Meaning::Move(_));
            if (is_move && after_step.is_none()) || (!is_move && line.len() != text.len()) {
                break;
            }
            (*found, text) = (Some(entry), &line[length..]);
        }
        text
    }

    /// The hash and the length of the first line.
    #[inline(always)]
    fn hash(&self, text: &[u8; LOOKAHEAD]) -> Option<(u64, usize)> {
        // Each step can be undone, so texts that differ in their last word alone differ in their hash.
        let mix = |hash: u64, word: u64| hash.rotate_left(23) ^ word;
        let mut hash = 0;
        for (index, word) in words(text).enumerate() {
            let ends = zero_bytes(word ^ (ONES * u64::from(self.end)));
            if ends != 0 {
                let length = 8 * index + ends.trailing_zeros() as usize / 8 + 1;
                return Some((mix(hash, word & (ends ^ (ends - 1))), length));
            }
            hash = mix(hash, word);
        }
        None
    }

    /// The entry, or the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u64, length: usize, text: &[u8; LOOKAHEAD]) -> Result<&Entry, usize> {
        let mut slot = (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as u16;
        loop {
            let entry = self.entries.get(usize::from(self.slots[usize::from(slot)]));
            let entry = entry.ok_or(usize::from(slot))?;
            if entry.hash == hash
                && entry.words.len() == (length - 1) / 8
                && words(text).zip(&entry.words).all(|(word, known)| word == *known)
            {
                return Ok(entry);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

impl Steps {
    /// Notes what is before a line's step number, and returns what is after it. Since only that is looked
    /// up, what is before may change in nothing but its padding.
    fn learn<'a>(&mut self, text: &'a [u8], step: &str, is_first: bool) -> Option<&'a [u8]> {
        let at = memchr::memmem::find(text, step.as_bytes())?;
        let is_usual = is_first || unpadded(&self.before).eq(unpadded(&text[..at]));
        (is_usual && step.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
            self.before = text[..at].into();
            &text[at + step.len()..]
        })
    }

    /// What follows the step number, unless that may start a new list.
    #[inline(always)]
    fn skip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (before, text) = text.split_at_checked(self.before.len())?;
        let is_usual = before.iter().zip(&self.before).all(|(byte, usual)| byte == usual);
        let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit())?);
        let is_first =
            digits.len() == self.first.len() && digits.iter().rev().eq(self.first.iter().rev());
        (is_usual && digits.len() > 1 && !is_first).then_some(rest)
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
