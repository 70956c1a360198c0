//! Which operand is which. A wording allows a few readings, and the conventional one comes first.

use std::cmp::Ordering;

use super::operand::{Operand, Sort};
use super::record::{Form, Record};
use super::token::{Kind, Token, digits, small};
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

impl Reading {
    /// The model's text, with placeholders for its operands.
    pub fn spelling(self, model: &Record) -> String {
        let Self { from, to, disk, step } = self;
        let fields = [(step, "{move}"), (disk, "{disk}"), (from, "{from}"), (Some(to), "{to}")];
        let mut fields =
            Vec::from_iter(fields.into_iter().filter_map(|(at, name)| Some((at?, name))));
        fields.sort_unstable();
        if model.form == Form::Row {
            return format!(
                "a table of {}",
                Vec::from_iter(fields.iter().map(|it| it.1)).join(", ")
            );
        } else if model.text.starts_with('{')
            && model.column(Cue::To).is_some()
            && !model.has(Kind::Field)
        {
            return "objects with keys for {from} and {to}".into();
        }
        let mut text = model.text.to_owned();
        for &(at, name) in fields.iter().rev() {
            let it = model.operands[at];
            // The two pegs of `13` share a token.
            let is_second_half = at > 0 && model.operands[at - 1].at == it.at;
            let start =
                model.tokens[it.at].start - model.tokens[0].start + usize::from(is_second_half);
            text.replace_range(start..start + it.text.len(), name);
        }
        let text = anstream::adapter::strip_str(&text).to_string();
        text.trim_end_matches([',', ';', '.']).chars().take(120).collect()
    }
}

pub fn step_number(text: &str) -> Option<u64> {
    let digits = digits(text)?;
    digits[digits.len().saturating_sub(STEP_MODULUS.ilog10() as usize)..].parse().ok()
}

/// The readings that account for every operand of these records, which have one wording. None turns `from`
/// and `to` round, or ignores a column that names the disk.
pub fn readings(records: &[&Record], disks: u32) -> Vec<Reading> {
    let (columns, model) = (Columns { records, disks }, records[0]);
    let loose = || (0..model.operands.len()).rev().filter(|&at| model.operands[at].cue.is_none());
    let choices = |cue| model.column(cue).map_or_else(|| loose().collect(), |at| vec![at]);
    let mut pegs = Vec::new();
    for to in choices(Cue::To) {
        let fits = |&from: &usize| columns.are_pegs(from, to);
        pegs.extend(choices(Cue::From).into_iter().filter(fits).map(|from| (Some(from), to)));
    }
    pegs.sort_by_key(|&(_, to)| model.operands[to].sort == Sort::Number);

    // A move of only a disk and a target needs a cue, since a program may print the disk for the source.
    let (disk, target) = (model.column(Cue::Disk), model.column(Cue::To));
    if let (None, Some(to)) = (model.column(Cue::From), target.or(disk.and(loose().next()))) {
        let has_noun = |it| model.beside(it, -1).is_some_and(|it| it.sense == Sense::Peg);
        let is_named = |it| has_noun(it) || it.sort == Sort::Name;
        let is_clear = match (disk, &model.operands[..=to]) {
            (Some(_), [.., last]) => pegs.is_empty() && (target.is_some() || is_named(last)),
            (None, [.., before, last]) => is_named(last) && !is_named(before),
            _ => false,
        };
        pegs.extend(is_clear.then_some((None, to)));
        // In `move disk 1 to 3` and `move the top disk: A -> C`, what follows `disk` may be a peg.
        let source = disk.filter(|&at| target == Some(at + 1) && columns.are_pegs(at, to));
        pegs.extend(source.map(|at| (Some(at), to)));
    }
    pegs.into_iter().filter_map(|(from, to)| columns.complete(from, to)).collect()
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

    /// Steps rise more than twice as often as they fall, or at least never repeat. Disks rise every other time.
    fn is_rising(&self, at: usize) -> bool {
        let numbers = self.records.iter().map(|it| step_number(it.operands[at].text));
        let mut numbers = Vec::from_iter(numbers);
        let [rises, falls] = [Ordering::Less, Ordering::Greater]
            .map(|way| numbers.windows(2).filter(|pair| pair[0].cmp(&pair[1]) == way).count());
        numbers.sort_unstable();
        let never_repeats = rises >= SEVERAL && numbers.is_sorted_by(|a, b| a < b);
        (rises > 2 * falls && 2 * rises > numbers.len() - 1) || never_repeats
    }

    /// Whether a number is set as that of `1. A -> C`, `[1] A -> C` or `#1 A -> C` is.
    fn is_label(&self, at: usize) -> bool {
        let model = self.records[0];
        let next = model.beside(&model.operands[at], 1);
        at == 0 && (model.text.starts_with('#') || next.is_some_and(|it| ".):]".contains(it.text)))
    }

    fn are_pegs(&self, from: usize, to: usize) -> bool {
        let model = self.records[0];
        let [source, target] = [from, to].map(|at| &model.operands[at]);
        // In `1. Move from  to 3`, the 1 is no source.
        let is_step =
            self.is_label(from) && model.beside(source, 2).is_some_and(|it| it.kind == Kind::Word);
        let is_alike =
            from < to && source.sort == target.sort && !(is_step && source.sort == Sort::Number);
        let is_move = |own: &[Operand]| {
            own[from].text != own[to].text && own[from].may_be_peg && own[to].may_be_peg
        };
        match (source.is_linked(), target.is_linked()) {
            (true, true) => true,
            (false, false) => is_alike && self.mostly(is_move),
            _ => is_alike,
        }
    }

    /// The reading with these pegs, if it accounts for the other operands.
    fn complete(&self, from: Option<usize>, to: usize) -> Option<Reading> {
        let (model, is_short) = (self.records[0], self.records.len() < SEVERAL);
        let operands = &model.operands;
        let is_after = |at: usize| operands[to].is_linked() && at > to && Some(at) > from;
        let is_step = |&at: &usize| {
            (self.records.len() == 1 || self.is_rising(at)) && (!is_short || self.is_label(at))
        };
        // A letter that never varies is a word, as the Spanish `a` is.
        let is_letter = |text: &str| text == "I" || matches!(text.as_bytes(), [b'a'..=b'z']);
        let is_word =
            |&at: &usize| self.is_constant(at) && (!is_short || is_letter(operands[at].text));
        // `1.` may number every line alike, as in Markdown, and `1 disk` is an amount.
        let is_fixed = |at: usize| {
            let next = model.beside(&operands[at], 1);
            let is_bullet = at == 0 && next.is_some_and(|it| ".)".contains(it.text));
            let has_noun = next.is_some_and(|it| it.sense == Sense::Cue(Cue::Disk));
            self.is_constant(at)
                && (is_bullet || is_after(at) || (has_noun && operands[at].text == "1"))
        };
        let fits =
            |at: usize| self.mostly(|own| small(own[at].text).is_some_and(|it| it <= self.disks));

        let loose = (0..operands.len())
            .filter(|&at| operands[at].cue.is_none() && at != to && Some(at) != from);
        let (names, numbers): (Vec<_>, Vec<_>) =
            loose.partition(|&at| operands[at].sort == Sort::Name);
        let (steps, mut disks): (Vec<_>, Vec<_>) = numbers.into_iter().partition(is_step);
        disks.retain(|&at| !is_fixed(at) && (is_short || fits(at)));
        // The disk of `A to C, onto disk 2` does not move.
        let is_support =
            |at| is_after(at) && model.beside(&operands[at], -2).is_some_and(Token::is_wording);
        let named = model.column(Cue::Disk).filter(|&at| Some(at) != from && !is_support(at));
        let disk = named.or(disks.pop());
        let step = model.column(Cue::Step).filter(|&at| is_short || self.is_rising(at));
        // A name after the source, as in `from A to C with B`, is the spare peg.
        let is_spare =
            |at| is_after(at) || from.is_some_and(|from| operands[from].is_linked() && from < at);
        let is_whole =
            names.iter().all(|at| is_word(at) || (is_spare(*at) && operands[to].is_linked()))
                && (is_short || named.is_some() || disks.iter().all(|&at| self.is_constant(at)))
                && disk.map_or(from.is_some(), |at| operands[at].text.contains(char::is_numeric));
        is_whole.then(|| Reading { from, to, disk, step: step.or(steps.first().copied()) })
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
