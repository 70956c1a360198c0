//! The tight loop for a long list. From the end of one move to the end of the next is a stride. A list has
//! few different strides, step numbers aside, so each is read once and then looked up.

use rustc_hash::FxHashMap;

use super::brief::Brief;
use super::dialect::Dialect;
use super::layout::STEP_MODULUS;
use super::record::{Bookmark, Record, records};
use super::replay::Written;
use super::run::Run;
use super::sign::{Sign, measure, signs};

const MAX_STRIDES: usize = 1 << 15;
const MAX_STRIDE_BYTES: usize = 400;

/// The strides that have been read, without their steps and what stands before those.
#[derive(Default)]
pub struct Memo(FxHashMap<Box<[u8]>, Stride>);

#[derive(Clone, Copy)]
struct Stride {
    written: Written,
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
}

impl Gait {
    /// The gait of the last two of these records that are moves.
    pub fn of(text: &str, records: &[&Record], dialect: &Dialect) -> Option<Self> {
        let mut moves = records
            .iter()
            .rev()
            .take(100)
            .filter_map(|record| Some((record, dialect.layout(record)?)));
        let ((last, layout), (before, _)) = moves.next().zip(moves.next())?;
        let (start, mut end) = (before.after.offset, last.after.offset);
        // A stride that ends in a value takes the space after it.
        end += usize::from(last.tokens.last()?.is_value() && last.after.is_mid_line);
        let step = layout.step.map(|at| last.tokens[last.operands[at].at].end());
        let (step, rest) =
            text.as_bytes().get(start..end)?.split_at(step.map_or(0, |step| step - start));
        let &end = rest.last().filter(|end| !end.is_ascii_alphanumeric())?;
        let mut step = step.to_vec();
        increment(&mut step);
        Some(Self { step, end, ends: memchr::memchr_iter(end, rest).count() })
    }

    /// Plays the strides at the start of the text for as long as they are plain moves, and returns their
    /// length.
    pub fn walk(
        &mut self,
        text: &[u8],
        at: &mut Bookmark,
        memo: &mut Memo,
        run: &mut Run,
        dialect: &Dialect,
        brief: &Brief,
    ) -> usize {
        let (mut rest, mut strides, step) = (text, 0, &mut self.step);
        let (mut line_ends, mut filled, mut own) = (at.line_ends, 0, 0);
        while let Some(after_step) =
            if step.is_empty() { Some(rest) } else { rest.strip_prefix(&step[..]) }
        {
            let Some(length) = nth(self.end, self.ends, after_step) else { break };
            let (key, whole) = (&after_step[..length], &rest[..step.len() + length]);
            let stride = match memo.0.get(key) {
                Some(&stride) => stride,
                None if memo.0.len() == MAX_STRIDES
                    || key.first().is_some_and(u8::is_ascii_digit) && !step.is_empty() =>
                {
                    break;
                }
                None => match read(whole, at, dialect, brief) {
                    Some(stride) => *memo.0.entry(key.into()).or_insert(stride),
                    None => break,
                },
            };
            if run.replay.repeats(&stride.written) && run.replay.stop.is_none() {
                break;
            }
            run.replay.play(&stride.written, line_ends + u64::from(stride.before) + 1);
            line_ends += u64::from(stride.line_ends);
            (filled, own) = (filled + u64::from(stride.filled), own + u64::from(stride.own));
            (rest, strides) = (&rest[whole.len()..], strides + 1);
            increment(step);
        }
        if !step.is_empty() {
            run.steps = run.steps.map(|(first, last)| (first, (last + strides) % STEP_MODULUS));
        }
        (at.line_ends, at.filled) = (line_ends, at.filled + filled);
        (run.lines, run.last_filled) = (run.lines + own, run.last_filled + filled);
        text.len() - rest.len()
    }
}

/// Reads a stride the slow way. It must be one plain move, with nothing unusual before it.
#[cold]
fn read(bytes: &[u8], at: &Bookmark, dialect: &Dialect, brief: &Brief) -> Option<Stride> {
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
        written: *written,
        before: since(record.line - 1, at.line_ends),
        line_ends: since(after.line_ends, at.line_ends),
        filled,
        own: if record.is_item { filled } else { filled.min(1) },
    })
}

/// The length of the text up to and with the nth of a byte. Eight bytes are tested at a time.
#[inline(always)]
fn nth(byte: u8, mut nth: usize, text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, _) = text[..text.len().min(MAX_STRIDE_BYTES)].as_chunks();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
        let mut matches =
            !(((differences & (ONES * 0x7f)) + ONES * 0x7f) | differences) & (ONES << 7);
        while matches != 0 {
            if nth == 1 {
                return Some(8 * index + matches.trailing_zeros() as usize / 8 + 1);
            }
            (nth, matches) = (nth - 1, matches & (matches - 1));
        }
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
            [1, 2, 3].map(|n| nth(b'\n', n, b"\x0b\n\x8aabcdefg\n.......")),
            [Some(2), Some(11), None]
        );
        for (before, after) in [("", ""), ("Step 19", "Step 20"), ("#99", "#100"), ("9", "10")] {
            let mut text = Vec::from(before);
            increment(&mut text);
            assert_eq!(text, after.as_bytes());
        }
    }
}
