//! The tight loop for a long list. From the end of one move to the end of the next is a stride. A list has
//! few different strides, step numbers aside, so each is read once and then looked up.

use super::brief::Brief;
use super::cutter::records;
use super::dialect::Dialect;
use super::hint::Pegs;
use super::memo::Memo;
use super::reading::{SEVERAL, STEP_MODULUS};
use super::record::{Record, Waypoint};
use super::replay::Written;
use super::run::Run;
use super::sign::{Sign, measure, signs};

const BATCH: usize = 512;
const MAX_STRIDE_BYTES: usize = 400;

/// What a stride says. The memo knows it by its text after the step number.
pub struct Stride {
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
#[derive(Clone)]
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
        memo: &mut Memo<Stride>,
        run: &mut Run,
        dialect: &Dialect,
        brief: &Brief,
    ) -> usize {
        let mut rest = text;
        loop {
            let (last, mut ahead, mut beyond) = (run.replay.fingerprint.last, self.clone(), rest);
            let mut found = ahead.look_up(&mut beyond, BATCH, memo, last);
            let is_full = found.len() == BATCH;
            if self.overlap == 0 {
                self.step.clone_from(&ahead.step);
                rest = beyond;
            } else {
                // Where only spaces part the moves, it takes their neighbours to tell where one ends, as in
                // `A->C -> B`. So the last few are left for later.
                found = self.look_up(&mut rest, found.len().saturating_sub(SEVERAL), memo, last);
            }
            play(&found, at, run, !self.step.is_empty());
            if !is_full
                && ahead.learn(beyond, memo, |text| read(text, at, dialect, brief)).is_none()
            {
                return text.len() - rest.len();
            }
        }
    }

    /// Passes over known strides, up to a move that repeats the last, since that may be no move.
    #[inline(never)]
    fn look_up<'m>(
        &mut self,
        text: &mut &[u8],
        most: usize,
        memo: &'m Memo<Stride>,
        mut last: Pegs,
    ) -> Vec<&'m Stride> {
        let (mut rest, mut key) = (*text, &text[..0]);
        let next = || {
            let own = self.after_step(rest)?;
            // A stride is mostly as long as the one before, which saves the search for its end.
            let guess = own.get(..key.len()).filter(|guess| guess.last() == Some(&self.end));
            let stride;
            (key, stride) = match guess.and_then(|guess| Some((guess, memo.get(guess)?))) {
                Some(known) => known,
                None => self.key(own).and_then(|key| Some((key, memo.get(key)?)))?,
            };
            if stride.pegs == last && last != Pegs::UNSAID {
                return None;
            }
            (rest, last) = (&own[key.len() - self.overlap..], stride.pegs);
            increment(&mut self.step);
            Some(stride)
        };
        let mut found = Vec::with_capacity(most);
        std::iter::from_fn(next).take(most).for_each(|stride| found.push(stride));
        *text = rest;
        found
    }

    /// Adds the stride at the start of the text to the memo, if it is new and can be read.
    fn learn(
        &self,
        text: &[u8],
        memo: &mut Memo<Stride>,
        read: impl Fn(&[u8]) -> Option<Stride>,
    ) -> Option<()> {
        let key = self.key(self.after_step(text)?)?;
        let is_other_step = key[0].is_ascii_digit() && !self.step.is_empty();
        let whole = &text[..self.step.len() + key.len() - self.overlap];
        if is_other_step { None } else { memo.add(key, || read(whole)) }
    }

    #[inline(always)]
    fn after_step<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        if self.step.is_empty() { Some(text) } else { text.strip_prefix(&self.step[..]) }
    }

    /// The text up to the end of the stride.
    fn key<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let near = &text[..text.len().min(MAX_STRIDE_BYTES)];
        Some(&text[..=memchr::memchr_iter(self.end, near).nth(self.ends - 1)?])
    }
}

/// Plays the moves of these strides, and counts their lines.
fn play(strides: &[&Stride], at: &mut Waypoint, run: &mut Run, has_steps: bool) {
    let line = |index: usize| {
        let before: u32 = strides[..index].iter().map(|stride| stride.line_ends).sum();
        at.line_ends + u64::from(before + strides[index].before) + 1
    };
    run.replay.play_all(strides.iter().map(|stride| stride.written), line);
    let (mut line_ends, mut filled, mut own) = (0, 0, 0);
    for stride in strides {
        (line_ends, filled, own) =
            (line_ends + stride.line_ends, filled + stride.filled, own + stride.own);
    }
    let [line_ends, filled, own] = [line_ends, filled, own].map(u64::from);
    (at.line_ends, at.filled) = (at.line_ends + line_ends, at.filled + filled);
    (run.lines, run.last_filled) = (run.lines + own, run.last_filled + filled);
    if let Some((_, last)) = run.steps.as_mut().filter(|_| has_steps) {
        *last = (*last + strides.len() as u64) % STEP_MODULUS;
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
        written: *written,
        pegs: written.pegs(),
        before: since(record.line - 1, at.line_ends),
        line_ends: since(after.line_ends, at.line_ends),
        filled,
        own: if record.is_item { filled } else { filled.min(1) },
    })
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
    fn steps_are_counted() {
        for (before, after) in [("", ""), ("Step 19", "Step 20"), ("#99", "#100"), ("9", "10")] {
            let mut text = Vec::from(before);
            increment(&mut text);
            assert_eq!(text, after.as_bytes());
        }
    }
}
