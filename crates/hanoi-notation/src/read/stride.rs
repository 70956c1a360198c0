//! The tight loop for a long list. From the end of one move to the end of the next is a stride. A list has
//! few different strides, step numbers aside, so each is read once and then looked up.

use rustc_hash::FxHashMap;

use super::brief::Brief;
use super::cutter::records;
use super::dialect::Dialect;
use super::hint::Pegs;
use super::reading::{SEVERAL, STEP_MODULUS};
use super::record::{Record, Waypoint};
use super::replay::Written;
use super::run::Run;
use super::sign::{Sign, measure, signs};

const BATCH: usize = 256;
const MAX_STRIDES: usize = 1 << 15;
const MAX_STRIDE_BYTES: usize = 400;

/// The strides that have been read, without their steps and what stands before those.
#[derive(Default)]
pub struct Memo {
    strides: Vec<Stride>,
    /// By the hash of a stride's text.
    indices: FxHashMap<u64, u16>,
}

impl Memo {
    fn add(&mut self, hash: u64, stride: Stride) -> u16 {
        self.strides.push(stride);
        *self.indices.entry(hash).or_insert(self.strides.len() as u16 - 1)
    }
}

struct Stride {
    /// All the words of its text but the last, which the hash then pins down.
    key: Box<[[u8; 8]]>,
    written: Written,
    pegs: Pegs,
    /// The line ends before the move, and in all.
    before: u32,
    line_ends: u32,
    /// How many lines that are not blank begin in it, and how many of those belong to the list.
    filled: u32,
    own: u32,
}

/// How to find the end of a stride without reading it.
pub struct Gait {
    /// All up to the end of the next step number. It is empty if there are none.
    step: Vec<u8>,
    /// After that, a stride ends with so many of this byte.
    end: u8,
    ends: usize,
    /// 1 if the last of those bytes begins the next stride, as the space in `A->C A->B` does, and else 0.
    overlap: usize,
}

impl Gait {
    /// The gait of the last two of these records that are moves.
    pub fn of(text: &str, records: &[&Record], dialect: &Dialect) -> Option<Self> {
        let mut moves = records
            .iter()
            .rev()
            .take(100)
            .filter_map(|record| Some((record, dialect.reading(record)?)));
        let ((last, reading), (before, _)) = moves.next().zip(moves.next())?;
        let overlap = usize::from(last.tokens.last()?.is_value() && last.after.is_mid_line);
        let (start, end) = (before.after.offset, last.after.offset + overlap);
        let step = reading.step.map(|at| last.tokens[last.operands[at].at].end());
        let (step, rest) =
            text.as_bytes().get(start..end)?.split_at(step.map_or(0, |step| step - start));
        let &end = rest.last().filter(|end| !end.is_ascii_alphanumeric())?;
        let mut step = step.to_vec();
        increment(&mut step);
        Some(Self { step, end, ends: memchr::memchr_iter(end, rest).count(), overlap })
    }

    /// Plays the strides at the start of the text for as long as they are plain moves, and returns their
    /// length.
    pub fn walk(
        &mut self,
        text: &[u8],
        at: &mut Waypoint,
        memo: &mut Memo,
        run: &mut Run,
        dialect: &Dialect,
        brief: &Brief,
    ) -> usize {
        let (mut rest, mut found) = (text, [0; BATCH]);
        loop {
            // Two tight loops are faster than one that does it all.
            let (last, read) =
                (run.replay.fingerprint.last, |it: &[u8]| read(it, at, dialect, brief));
            let start = (self.overlap > 0).then(|| (rest, self.step.clone()));
            let mut count = self.look_up(&mut rest, &mut found, memo, last, read);
            let is_full = count == BATCH;
            // Where only spaces part the moves, it takes their neighbours to tell where one ends, as in
            // `A->C -> B`. So the last few are left to the next window.
            if let Some(start) = start {
                (rest, self.step) = start;
                count = self.look_up(
                    &mut rest,
                    &mut found[..count.saturating_sub(SEVERAL)],
                    memo,
                    last,
                    read,
                );
            }
            let (mut fingerprint, mut line_ends, mut filled, mut own) =
                (run.replay.fingerprint, at.line_ends, 0, 0);
            for stride in found[..count].iter().map(|&index| &memo.strides[index as usize]) {
                fingerprint.add(stride.pegs);
                run.replay.make(&stride.written, line_ends + u64::from(stride.before) + 1);
                line_ends += u64::from(stride.line_ends);
                (filled, own) = (filled + u64::from(stride.filled), own + u64::from(stride.own));
            }
            if let Some((_, last)) = run.steps.as_mut().filter(|_| !self.step.is_empty()) {
                *last = (*last + count as u64) % STEP_MODULUS;
            }
            (run.replay.fingerprint, at.line_ends, at.filled) =
                (fingerprint, line_ends, at.filled + filled);
            (run.lines, run.last_filled) = (run.lines + own, run.last_filled + filled);
            if !is_full {
                return text.len() - rest.len();
            }
        }
    }

    /// Fills `found` with the indices of the next strides, and returns how many there are. It stops at a
    /// move that repeats the last, which may be no move.
    #[inline(never)]
    fn look_up(
        &mut self,
        text: &mut &[u8],
        found: &mut [u16],
        memo: &mut Memo,
        last: Pegs,
        read: impl Fn(&[u8]) -> Option<Stride>,
    ) -> usize {
        let (mut rest, mut last, step) = (*text, last, &mut self.step);
        let mut next = || {
            let after_step = if step.is_empty() { rest } else { rest.strip_prefix(&step[..])? };
            let (hash, length) = hash_to_nth(self.end, self.ends, after_step)?;
            let (key, whole) = (
                after_step[..length - 1].as_chunks::<8>().0,
                &rest[..step.len() + length - self.overlap],
            );
            let index = match memo.indices.get(&hash) {
                Some(&index) => index,
                None if memo.strides.len() == MAX_STRIDES => return None,
                None if after_step[0].is_ascii_digit() && !step.is_empty() => return None,
                None => memo.add(hash, Stride { key: key.into(), ..read(whole)? }),
            };
            let stride = &memo.strides[usize::from(index)];
            let is_same =
                stride.key.len() == key.len() && stride.key.iter().zip(key).all(|(a, b)| a == b);
            if !is_same || (stride.pegs == last && last != Pegs::UNSAID) {
                return None;
            }
            (rest, last) = (&rest[whole.len()..], stride.pegs);
            increment(step);
            Some(index)
        };
        let mut count = 0;
        while count < found.len()
            && let Some(index) = next()
        {
            (found[count], count) = (index, count + 1);
        }
        *text = rest;
        count
    }
}

/// Reads a stride the slow way. It must be one plain move, with nothing unusual before it.
#[cold]
fn read(bytes: &[u8], at: &Waypoint, dialect: &Dialect, brief: &Brief) -> Option<Stride> {
    let text = str::from_utf8(bytes).ok()?;
    let tokens = brief.tokens(text, at.is_mid_line, usize::MAX);
    let records = records(text, &tokens, at, brief);
    let after = &records.last()?.after;
    let signs = signs(&Vec::from_iter(&records), dialect, brief);
    let is_plain = |sign: &Sign| matches!(sign, Sign::Prose | Sign::Blank | Sign::Ellipsis);
    let mut others = signs.iter().filter(|(sign, _)| !is_plain(sign));
    let (Some((Sign::Move { written: Ok(written), .. }, record)), None) =
        (others.next(), others.next())
    else {
        return None;
    };
    let since = |later: u64, earlier: u64| (later - earlier) as u32;
    let filled = since(after.filled, at.filled);
    (measure(&signs) == dialect.spacing && after.is_like(at)).then(|| Stride {
        key: Box::default(),
        written: *written,
        pegs: written.pegs(),
        before: since(record.line - 1, at.line_ends),
        line_ends: since(after.line_ends, at.line_ends),
        filled,
        own: if record.is_item { filled } else { filled.min(1) },
    })
}

/// The hash and the length of the text up to and with the nth of a byte. Eight bytes are tested at a time.
#[inline(always)]
fn hash_to_nth(byte: u8, mut nth: usize, text: &[u8]) -> Option<(u64, usize)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, _) = text[..text.len().min(MAX_STRIDE_BYTES)].as_chunks();
    let mut hash = 0u64;
    for (index, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        let differences = word ^ (ONES * u64::from(byte));
        let mut matches =
            !(((differences & (ONES * 0x7f)) + ONES * 0x7f) | differences) & (ONES << 7);
        while matches != 0 {
            if nth == 1 {
                let length = 8 * index + matches.trailing_zeros() as usize / 8 + 1;
                return Some((hash ^ (word & (matches ^ (matches - 1))), length));
            }
            (nth, matches) = (nth - 1, matches & (matches - 1));
        }
        hash = (hash ^ word).rotate_left(23);
    }
    None
}

/// Adds one to the digits at the end of a text.
#[inline(always)]
fn increment(text: &mut Vec<u8>) {
    for at in (0..text.len()).rev() {
        match text[at] {
            b'9' => text[at] = b'0',
            b'0'..=b'8' => return text[at] += 1,
            _ => return text.insert(at + 1, b'1'),
        }
        if at == 0 {
            text.insert(0, b'1');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_are_found_and_steps_counted() {
        assert_eq!(
            [1, 2, 3].map(|n| Some(hash_to_nth(b'\n', n, b"\x0b\n\x8aabcdefg\n.......")?.1)),
            [Some(2), Some(11), None]
        );
        for (before, after) in [("", ""), ("Step 19", "Step 20"), ("#99", "#100"), ("9", "10")] {
            let mut text = Vec::from(before);
            increment(&mut text);
            assert_eq!(text, after.as_bytes());
        }
    }
}
