//! The tight loop for a long list. From the end of one move to the end of the next is a stride. A list has
//! few different strides, step numbers aside, so each is read once and then looked up.

use std::hash::Hasher;
use std::io::{self, Read};

use rustc_hash::{FxHashMap, FxHasher};

use super::reading::STEP_MODULUS;
use super::sign::{Look, Sign};
use super::source::{Source, WINDOW};
use super::{brief::Brief, cutter::records, dialect::Dialect, replay::Written, run::Run};
use super::{gap::Spacing, place::Place};

const BATCH: usize = 1024;
/// So many strides are left to the next window, which needs several to cut a long line rightly.
const HELD_BACK: usize = 8;
/// New strides are learned from so many tokens.
const GLANCE: usize = 512;
const MAX_STRIDES: usize = 1 << 15;

/// Plays on from the end of a move, for as long as only plain moves follow at their usual distance.
pub fn stride_on(
    source: &mut Source<impl Read>,
    at: &mut Place,
    run: &mut Run,
    dialect: &Dialect,
    brief: &Brief,
) -> io::Result<()> {
    let mut strides = Strides::default();
    loop {
        let (text, tokens) = brief.lexer.window(source.text(WINDOW / 16)?, GLANCE);
        let records = records(text, &tokens, at, &brief.lexer);
        let signs = dialect.signs(&records, brief);
        let step = signs.iter().find(|it| it.is_plain()).and_then(Sign::step_number);
        if step != run.next_step() || !strides.learn(text, &signs, at, dialect.spacing) {
            return Ok(());
        }
        while let length @ 1.. = strides.walk(source.fill(WINDOW / 4)?, at, run) {
            source.pass(length);
        }
    }
}

#[derive(Default)]
struct Strides {
    /// All up to the end of the next step number. It is empty if there are none.
    step: Vec<u8>,
    /// A stride is known by the 64-bit hash of what follows that, and of one byte more, so that `to 1` is not
    /// found in `to 10`. To compare the texts too would take half as long again, against a chance of 1 in 10^14.
    known: FxHashMap<u64, Stride>,
    lengths: Vec<usize>,
}

struct Stride {
    written: Written,
    length: usize,
    /// The line ends before the move, and in all.
    before: u64,
    line_ends: u64,
    /// How many lines that are not blank begin in it, and how many of those are the move's.
    filled: u64,
    own: u64,
}

impl Strides {
    /// Remembers the strides before the first unusual one. Returns whether some are new and some are not.
    fn learn(&mut self, text: &str, signs: &[Sign], from: &Place, usual: Spacing) -> bool {
        let (mut start, old, mut count) =
            (&Place { offset: 0, ..from.clone() }, self.known.len(), 0);
        for own in signs.split_inclusive(Sign::is_plain) {
            let [
                gap @ ..,
                sign @ Sign { record, written: Some(Ok(written)), step: None | Some(0), .. },
            ] = own
            else {
                break;
            };
            let (end, spacing) = (&record.after, Spacing::of(own));
            let cut =
                sign.step.map_or(start.offset, |_| record.tokens[record.operands[0].at].end());
            let Some(rest) = text.as_bytes().get(cut..=end.offset) else { break };
            let step = &text.as_bytes()[start.offset..cut];
            if self.known.is_empty() {
                self.step = step.to_vec();
            }
            let is_calm = sign.is_plain()
                && gap.iter().all(|it| it.look == Look::Prose && it.written.is_none())
                && own.iter().all(|it| it.record.frame.is_none() && !it.record.closes)
                && (spacing.records <= usual.records && spacing.dots <= usual.dots);
            let is_lead = |byte: &&u8| !byte.is_ascii_digit();
            if !is_calm || step.iter().filter(is_lead).ne(self.step.iter().filter(is_lead)) {
                break;
            }
            self.lengths.extend((!self.lengths.contains(&rest.len())).then_some(rest.len()));
            let stride = Stride {
                written: *written,
                length: rest.len() - 1,
                before: record.line - 1 - start.line_ends,
                line_ends: end.line_ends - start.line_ends,
                filled: end.filled - start.filled,
                own: end.filled - start.filled.max(record.first_filled - 1),
            };
            self.known.insert(hash(rest), stride);
            (start, count) = (end, count + 1);
        }
        (1..count).contains(&(self.known.len() - old)) && self.known.len() < MAX_STRIDES
    }

    /// Plays a batch of known strides from the start of the text, and returns their length.
    fn walk(&mut self, text: &[u8], at: &mut Place, run: &mut Run) -> usize {
        // Each stride that is found, and where it is after its step number.
        let mut found = Vec::with_capacity(BATCH);
        let (mut rest, mut step, mut length) = (text, self.step.clone(), 1);
        while found.len() < BATCH
            && let Some(own) = if step.is_empty() { Some(rest) } else { rest.strip_prefix(&step[..]) }
            // A stride is mostly as long as the one before.
            && let Some(stride) = self.get(own, length).or_else(|| self.search(own, &mut length))
        {
            found.push((stride, text.len() - own.len()));
            rest = &own[length - 1..];
            increment(&mut step);
        }
        let Some(count @ 1..) = found.len().checked_sub(HELD_BACK) else { return 0 };
        let sum = |count: usize, field: fn(&Stride) -> u64| {
            found[..count].iter().map(|it| field(it.0)).sum::<u64>()
        };
        let line =
            |index: usize| at.line_ends + sum(index, |it| it.line_ends) + found[index].0.before + 1;
        run.replay.play_all(found[..count].iter().map(|it| it.0.written), line);

        let filled = sum(count, |it| it.filled);
        (at.line_ends, at.filled) =
            (at.line_ends + sum(count, |it| it.line_ends), at.filled + filled);
        run.lines.count += if run.lines.is_bracketed { filled } else { sum(count, |it| it.own) };
        run.lines.last_filled += filled;
        if let Some((_, last)) = run.steps.as_mut().filter(|_| !step.is_empty()) {
            *last = (*last + count as u64) % STEP_MODULUS;
        }
        let end = found[count - 1].1 + found[count - 1].0.length;
        self.step = text[end..found[count].1].to_vec();
        end
    }

    #[inline(always)]
    fn get(&self, text: &[u8], length: usize) -> Option<&Stride> {
        self.known.get(&hash(text.get(..length)?))
    }

    #[inline(never)]
    fn search(&self, text: &[u8], length: &mut usize) -> Option<&Stride> {
        let stride = self.lengths.iter().find_map(|&length| self.get(text, length))?;
        *length = stride.length + 1;
        Some(stride)
    }
}

#[inline(always)]
fn hash(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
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
