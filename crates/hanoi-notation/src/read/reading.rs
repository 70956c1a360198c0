//! Which operand is which. A shape allows a few readings, and the conventional one comes first.

use super::brief::Brief;
use super::operand::{Operand, Sort};
use super::record::Record;
use super::token::{self, Token, digits};
use super::words::{Cue, Sense};

/// So many records make a habit. Fewer may be chance.
pub const SEVERAL: usize = 3;
/// A line with more operands is no move.
pub const MAX_OPERANDS: usize = 8;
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

/// The readings that account for every operand of these records, which have one shape. None turns `from`
/// and `to` round, or ignores a column that names the disk.
pub fn readings(records: &[&Record], brief: &Brief) -> Vec<Reading> {
    let (columns, model) = (Columns { records, brief }, &records[0].operands);
    let with = |cue| (0..model.len()).filter(move |&at| model[at].cue == cue);
    let ([sources, targets], loose) =
        ([Cue::From, Cue::To].map(|cue| with(Some(cue)).count()), with(None));
    if model.len() > MAX_OPERANDS || sources > 1 || targets > 1 || with(Some(Cue::Disk)).count() > 1
    {
        return Vec::new();
    }
    let choices = |cue, is_cued: bool| with(is_cued.then_some(cue)).rev();
    let mut pairs = Vec::new();
    for to in choices(Cue::To, targets == 1) {
        let is_before = |&from: &usize| from < to || sources + targets == 2;
        let fits = |&from: &usize| columns.are_pegs(from, to);
        pairs.extend(
            choices(Cue::From, sources == 1)
                .filter(is_before)
                .filter(fits)
                .map(|from| (Some(from), to)),
        );
    }
    pairs.sort_by_key(|&(_, to)| model[to].sort == Sort::Number);

    // A move of only a disk and a target needs a cue, since a program may print the disk for the source.
    let target = with(Some(Cue::To))
        .next()
        .or(loose.clone().next_back().filter(|_| records[0].has(Cue::Disk)));
    if let Some(to) = target
        .filter(|&to| sources == 0 && columns.mostly(|own| brief.lexer.may_be_peg(own[to].text)))
    {
        let has_noun = |at: usize| {
            model[at]
                .at
                .checked_sub(1)
                .is_some_and(|before| records[0].tokens[before].sense() == Sense::Peg)
        };
        let is_told_apart = |at: usize| {
            model[at].sort == Sort::Number
                && (model[to].sort != Sort::Number || (has_noun(to) && !has_noun(at)))
        };
        let is_named = model[to].cue.is_some() || model[to].sort != Sort::Number || has_noun(to);
        if (records[0].has(Cue::Disk) && pairs.is_empty() && is_named)
            || loose.clone().rfind(|&at| at < to).is_some_and(is_told_apart)
        {
            pairs.push((None, to));
        }
    }
    let mut readings =
        Vec::from_iter(pairs.into_iter().flat_map(|(from, to)| columns.complete(from, to)));
    // In `move disk 1 to 3`, the 1 may be a peg.
    if let [only @ Reading { from: None, disk: Some(disk), to, .. }] = readings[..]
        && model[to].is(Cue::To)
        && model[to].sort == Sort::Number
        && model[disk].is(Cue::Disk)
    {
        readings.push(Reading { from: Some(disk), disk: None, ..only });
    }
    readings
}

struct Columns<'a> {
    records: &'a [&'a Record<'a>],
    brief: &'a Brief,
}

impl Columns<'_> {
    fn mostly(&self, test: impl Fn(&[Operand]) -> bool) -> bool {
        2 * self.records.iter().filter(|record| test(&record.operands)).count() > self.records.len()
    }

    fn is_constant(&self, at: usize) -> bool {
        self.records.iter().all(|record| {
            record.operands[at].text.eq_ignore_ascii_case(self.records[0].operands[at].text)
        })
    }

    /// Steps rise more than twice in three times, or at least never repeat. Disks rise every other time.
    fn is_rising(&self, at: usize) -> bool {
        let mut numbers =
            Vec::from_iter(self.records.iter().map(|record| step_number(record.operands[at].text)));
        let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        numbers.sort_unstable();
        let never_repeats = numbers.is_sorted_by(|a, b| a < b) && rises >= SEVERAL;
        3 * rises > 2 * (numbers.len() - 1) || never_repeats
    }

    fn are_pegs(&self, from: usize, to: usize) -> bool {
        let (model, lexer) = (self.records[0], &self.brief.lexer);
        let [source, target] = [from, to].map(|at| model.operands[at]);
        let is_alike = (source.sort == Sort::Number) == (target.sort == Sort::Number)
            || self.brief.has_labels();
        // The Spanish `a` in `de A a C` is no peg.
        let has_case = |own: &[Operand]| {
            [from, to]
                .map(|at| own[at].text.len() == 1 && own[at].text.starts_with(char::is_lowercase))
        };
        let is_one_case = |own: &[Operand]| has_case(own)[0] == has_case(own)[1];
        if source.cue.is_some() && target.cue.is_some() {
            return is_alike;
        }
        // In `1. Move from  to 3`, the 1 is no source.
        let after = &model.tokens[source.at + 1..];
        if source.cue.is_none()
            && target.cue.is_some()
            && after.len() > 2
            && ".):]".contains(after[0].text)
            && !after[1].is_link()
        {
            return false;
        }
        let is_sure = model.is_linked() || model.is_item;
        let may_move = |own: &[Operand]| {
            (is_sure || own[from].text != own[to].text)
                && (model.is_linked()
                    || [from, to].iter().all(|&at| lexer.may_be_peg(own[at].text)))
        };
        is_alike && self.mostly(may_move) && (self.brief.has_labels() || self.mostly(is_one_case))
    }

    /// The ways to account for the operands that are no pegs.
    fn complete(&self, from: Option<usize>, to: usize) -> Vec<Reading> {
        let (model, is_short) = (self.records[0], self.records.len() < SEVERAL);
        let cued = |cue| model.operands.iter().position(|it| it.is(cue));
        let end = to.max(from.unwrap_or(0));
        let is_inside_link = |at| model.has(Cue::From) && model.has(Cue::To) && at < end;
        let is_after_link = |at| model.is_linked() && at > end;
        let (mut varying, mut constant, mut rising) = (Vec::new(), None, Vec::new());
        for (at, operand) in model
            .operands
            .iter()
            .enumerate()
            .filter(|&(at, it)| it.cue.is_none() && at != to && Some(at) != from)
        {
            let next = model.tokens.get(operand.at + 1);
            // `1.` may number every line alike, as in Markdown, and `1 disk` is an amount.
            let is_label = next.is_some_and(|next: &Token| {
                (at == 0 && ".):]".contains(next.text)) || next.sense() == Sense::Cue(Cue::Disk)
            });
            let may_be_disk = |own: &[Operand]| {
                token::small(own[at].text).is_some_and(|disk| disk <= self.brief.puzzle.disks())
            };
            match operand.sort {
                Sort::Number if self.is_rising(at) || (is_short && is_label) => rising.push(at),
                Sort::Number
                    if is_after_link(at)
                        && (is_short || self.is_constant(at) || !self.mostly(may_be_disk)) => {}
                Sort::Number if !self.is_constant(at) => varying.push(at),
                Sort::Number if !is_label && (is_short || self.mostly(may_be_disk)) => {
                    constant = Some(at)
                }
                Sort::Number => {}
                // A letter that never varies is a word, and one within `from … to` is the spare peg.
                _ if is_inside_link(at) || is_after_link(at) => {}
                _ if self.is_constant(at)
                    && (model.is_linked()
                        || !is_short
                        || operand.text.len() == 1
                            && operand.text != operand.text.to_uppercase()
                        || operand.text == "I") => {}
                _ => return Vec::new(),
            }
        }
        let cued_step = cued(Cue::Step).filter(|&at| is_short || self.is_rising(at));
        let disks = match (cued(Cue::Disk), &varying[..], &rising[..]) {
            (Some(disk), [], _) => vec![Some(disk)],
            (Some(disk), ..) if model.is_linked() => vec![Some(disk)],
            (None, &[disk], _) => vec![Some(disk)],
            (None, [], _) if constant.is_some() => vec![constant],
            (None, [], []) => vec![None],
            // In a short list, or on many pegs, the disks may rise too.
            (None, [], &[.., last]) => vec![None, Some(last)],
            _ => Vec::new(),
        };
        let reading = |disk| Reading {
            from,
            to,
            disk,
            step: cued_step.or(rising.iter().copied().find(|&at| Some(at) != disk)),
        };
        disks.into_iter().filter(|disk| from.is_some() || disk.is_some()).map(reading).collect()
    }
}

#[cfg(test)]
mod tests {
    use hanoi_solvers::Puzzle;

    use super::*;
    use crate::read::cutter::records;
    use crate::read::record::Waypoint;

    #[test]
    fn the_conventional_reading_comes_first() {
        let brief = Brief::new(&Puzzle::tower(3).unwrap(), Vec::new());
        // Each reading is its source, target, disk and step.
        for (text, expected) in [
            ("1 1 3\n2 1 2\n1 3 2", "120- 021- 012-"),
            ("go(1,a,c,1)\ngo(2,a,b,2)\ngo(1,c,b,3)", "1203"),
            ("1 3\n2 1\n3 1\n2 3", "01--"),
            ("token 1 to peg 3\ntoken 2 to peg 2\ntoken 1 to peg 2", "01-- -10-"),
            ("f(3, A, B, C)\nf(2, A, C, B)\nf(1, B, A, C)", ""),
        ] {
            let tokens = brief.tokens(text, false, usize::MAX);
            let records = records(text, &tokens, &Waypoint::default(), &brief);
            let show = |it: Reading| {
                [it.from, Some(it.to), it.disk, it.step]
                    .map(|at| at.map_or("-".into(), |at| at.to_string()))
                    .concat()
            };
            let found = readings(&Vec::from_iter(&records), &brief).into_iter().map(show);
            assert_eq!(Vec::from_iter(found).join(" "), expected, "{text}");
        }
    }
}
