//! Which operand is which. A wording allows a few readings, and the conventional one comes first.

use super::operand::{Operand, Sort};
use super::record::Record;
use super::token::{Kind, digits, small};
use super::words::{Cue, Sense};

/// So many records make a habit. Fewer may be chance.
pub const SEVERAL: usize = 3;
/// Steps are compared by their last 18 digits.
pub const STEP_MODULUS: u64 = 10u64.pow(18);

/// Indices of operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub from: Option<usize>,
    pub to: usize,
    pub disk: Option<usize>,
    pub step: Option<usize>,
}

pub fn step_number(text: &str) -> Option<u64> {
    let digits = digits(text)?;
    digits[digits.len().saturating_sub(STEP_MODULUS.ilog10() as usize)..].parse().ok()
}

/// The readings that account for every operand of these records, which have one wording. None turns `from`
/// and `to` round, or ignores a column that names the disk.
pub fn readings(records: &[&Record], disks: u32) -> Vec<Reading> {
    let (columns, model) = (Columns { records, disks }, records[0]);
    let operands = &model.operands;
    let loose = || (0..operands.len()).rev().filter(|&at| operands[at].cue.is_none());
    let choices = |cue| model.column(cue).map_or_else(|| loose().collect(), |at| vec![at]);
    let mut pairs = Vec::new();
    for to in choices(Cue::To) {
        let fits = |&from: &usize| columns.are_pegs(from, to);
        pairs.extend(choices(Cue::From).into_iter().filter(fits).map(|from| (Some(from), to)));
    }
    pairs.sort_by_key(|&(_, to)| operands[to].sort == Sort::Number);

    // A move of only a disk and a target needs a cue, since a program may print the disk for the source.
    let disk = model.column(Cue::Disk);
    if model.column(Cue::From).is_none()
        && let Some(to) = model.column(Cue::To).or(disk.and(loose().next()))
    {
        let has_noun = |at: usize| {
            model.tokens[..operands[at].at].last().is_some_and(|it| it.sense == Sense::Peg)
        };
        let is_named = |at: usize| operands[at].sort == Sort::Name || has_noun(at);
        let has_disk = match disk {
            Some(_) => pairs.is_empty() && (is_named(to) || operands[to].is_linked()),
            None => is_named(to) && to > 0 && !is_named(to - 1),
        };
        pairs.extend(has_disk.then_some((None, to)));
        // In `move disk 1 to 3` and `move the top disk: A -> C`, what follows `disk` may be a peg.
        pairs.extend(
            disk.filter(|&at| at + 1 == to && operands[to].is_linked() && columns.are_pegs(at, to))
                .map(|at| (Some(at), to)),
        );
    }
    pairs.into_iter().filter_map(|(from, to)| columns.complete(from, to)).collect()
}

struct Columns<'a> {
    records: &'a [&'a Record<'a>],
    disks: u32,
}

impl Columns<'_> {
    fn mostly(&self, test: impl Fn(&[Operand]) -> bool) -> bool {
        2 * self.records.iter().filter(|record| test(&record.operands)).count() > self.records.len()
    }

    fn is_constant(&self, at: usize) -> bool {
        self.records.iter().all(|it| it.operands[at].text == self.records[0].operands[at].text)
    }

    /// Steps rise more than twice in three times, or at least never repeat. Disks rise every other time.
    fn is_rising(&self, at: usize) -> bool {
        let mut numbers =
            Vec::from_iter(self.records.iter().map(|it| step_number(it.operands[at].text)));
        let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        numbers.sort_unstable();
        3 * rises > 2 * (numbers.len() - 1)
            || (rises >= SEVERAL && numbers.is_sorted_by(|a, b| a < b))
    }

    fn are_pegs(&self, from: usize, to: usize) -> bool {
        let [source, target] = [from, to].map(|at| self.records[0].operands[at]);
        if source.is_linked() && target.is_linked() {
            return true;
        }
        // In `1. Move from  to 3`, the 1 is no source.
        let is_step = self.records[0]
            .operands
            .get(from + 1)
            .is_some_and(|next| b".):]".contains(&next.joint))
            && self.records[0].tokens.get(source.at + 2).is_some_and(|it| it.kind == Kind::Word);
        let may_move = |own: &[Operand]| {
            source.is_linked()
                || target.is_linked()
                || (own[from].text != own[to].text && own[from].may_be_peg && own[to].may_be_peg)
        };
        from < to
            && source.sort == target.sort
            && !(is_step && source.sort == Sort::Number)
            && self.mostly(may_move)
    }

    /// The reading with these pegs, if it accounts for the other operands.
    fn complete(&self, from: Option<usize>, to: usize) -> Option<Reading> {
        let (model, is_short) = (self.records[0], self.records.len() < SEVERAL);
        let is_after_link =
            |at: usize| model.operands[to].is_linked() && at > to && Some(at) > from;
        // The disk of `A to C, onto disk 2` does not move.
        let is_support =
            |&at: &usize| is_after_link(at) && model.tokens[model.operands[at].at - 2].is_wording();
        let named_disk = model.column(Cue::Disk).filter(|&at| Some(at) != from && !is_support(&at));
        let (mut disks, mut step) =
            (Vec::new(), model.column(Cue::Step).filter(|&at| is_short || self.is_rising(at)));
        for (at, it) in model.operands.iter().enumerate() {
            let next = model.tokens.get(it.at + 1);
            let is_label = at == 0 && next.is_some_and(|next| ".):]".contains(next.text));
            let may_be_disk =
                |own: &[Operand]| small(own[at].text).is_some_and(|disk| disk <= self.disks);
            if it.cue.is_some() || at == to || Some(at) == from {
            } else if it.sort == Sort::Name {
                // A letter that never varies is a word, as the Spanish `a` is.
                let is_word = it.text == "I"
                    || (it.text.len() == 1 && it.text.starts_with(char::is_lowercase));
                (self.is_constant(at) && (is_word || !is_short)).then_some(())?;
            } else if if is_short { is_label } else { self.is_rising(at) } {
                step = step.or(Some(at));
            } else if self.is_constant(at)
                && (is_label
                    || is_after_link(at)
                    || (it.text == "1" && next.is_some_and(|it| it.sense == Sense::Cue(Cue::Disk))))
            {
                // `1.` may number every line alike, as in Markdown, and `1 disk` is an amount.
            } else if is_short || self.mostly(may_be_disk) {
                disks.push(at);
            }
        }
        let disk = named_disk.or(disks.last().copied());
        let is_clear = is_short
            || named_disk.is_some()
            || disks.iter().rev().skip(1).all(|&at| self.is_constant(at));
        let has_digits =
            disk.is_none_or(|at| model.operands[at].text.contains(|c: char| c.is_ascii_digit()));
        (is_clear && has_digits && disk.or(from).is_some()).then_some(Reading {
            from,
            to,
            disk,
            step,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_records;

    #[test]
    fn the_conventional_reading_comes_first() {
        // Each reading is its source, target, disk and step.
        for (text, expected) in [
            ("1 1 3\n2 1 2\n1 3 2", "120- 021- 012-"),
            ("go(1,a,c,1)\ngo(2,a,b,2)\ngo(1,c,b,3)", "1203"),
            ("1 3\n2 1\n3 1\n2 3", "01--"),
            ("token 1 to peg 3\ntoken 2 to peg 2\ntoken 1 to peg 2", "01-- -10-"),
            ("f(3, A, B, C)\nf(2, A, C, B)\nf(1, B, A, C)", ""),
        ] {
            let show = |it: Reading| {
                [it.from, Some(it.to), it.disk, it.step]
                    .map(|at| at.map_or("-".into(), |at| at.to_string()))
                    .concat()
            };
            with_records(text, |records| {
                let found = readings(&Vec::from_iter(&records[..records.len() - 1]), 3);
                assert_eq!(
                    Vec::from_iter(found.into_iter().map(show)).join(" "),
                    expected,
                    "{text}"
                );
            });
        }
    }
}
