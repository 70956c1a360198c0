//! What each record means in a dialect. Whatever looks like part of a move is either read or doubted.

use hanoi_solvers::Referee;

use super::operand::Sort;
use super::reading::{Reading, step_number};
use super::record::{Form, Record};
use super::{brief::Brief, dialect::Dialect, naming::Fields};
use super::{replay::Written, token::Kind, words::Sense};

/// How much a record looks like the moves of its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Prose,
    /// Between two moves, it must be read.
    Doubtful,
    /// Just before the first move and just after the last, it must be read too.
    Alike,
    /// It is a move in a usual wording.
    Plain,
}

pub struct Sign<'r> {
    pub record: &'r Record<'r>,
    pub look: Look,
    /// The move that it could be, or why there is none such.
    pub written: Option<Result<Written, String>>,
    /// Whether it is enough like the moves to be one, if the list needs it.
    pub may_join: bool,
    /// Which of its operands numbers the step.
    pub step: Option<usize>,
}

impl Sign<'_> {
    pub fn is_plain(&self) -> bool {
        self.look == Look::Plain
    }

    pub fn is_move(&self) -> bool {
        self.is_plain() || self.may_join
    }

    pub fn step_number(&self) -> Option<u64> {
        step_number(self.record.operands[self.step?].text)
    }

    /// Whether it has an ellipsis. One in a comment does not count.
    pub fn has_dots(&self) -> bool {
        self.record.has(Kind::Ellipsis) && (self.is_plain() || !self.record.after.is_in_comment)
    }

    /// Plays it if it is a legal move.
    pub fn is_legal(&self, referee: &mut Referee) -> bool {
        matches!(self.written, Some(Ok(written)) if written.is_legal(referee))
    }
}

impl Dialect {
    pub fn signs<'r>(&self, records: &'r [Record], brief: &Brief) -> Vec<Sign<'r>> {
        records.iter().map(|record| self.sign(record, brief)).collect()
    }

    fn sign<'r>(&self, record: &'r Record, brief: &Brief) -> Sign<'r> {
        let look = if record.has(Kind::Misfit) { Look::Alike } else { Look::Prose };
        let mut sign = Sign { record, look, written: None, may_join: false, step: None };
        let has_digits = self.family.pegs == Sort::Digit;
        let Some(first) = record.operands.first().filter(|_| record.form != Form::Commentary)
        else {
            // `Move disk  from  to` has lost all its values.
            let is_hollow = !record.words.is_empty() && record.words == self.words;
            return if is_hollow { Sign { look: look.max(Look::Doubtful), ..sign } } else { sign };
        };
        if record.after.is_in_comment != self.family.is_comment
            || (first.sort == Sort::Digit && !has_digits)
        {
            return sign;
        }
        let (habit, disks) = (self.habit(record), brief.puzzle.disks());
        let reading =
            habit.or_else(|| self.by_shape(record).or_else(|| self.by_itself(record, disks)));
        sign.written = reading.map(|reading| self.written(record, reading));
        sign.step = reading.and_then(|reading| reading.step);
        let is_read = matches!(sign.written, Some(Ok(_)));
        // Among moves such as `13`, a `31` may be their count.
        let is_count =
            || brief.guides.iter().any(|it| record.text.ends_with(&it.shortest().to_string()));
        (sign.look, sign.may_join) = match habit {
            _ if !is_read && self.is_cut_off(record) => (Look::Prose, false),
            _ if has_digits && is_count() => (Look::Doubtful, is_read),
            Some(_) => (Look::Plain, false),
            None => self.likeness(record, is_read),
        };
        sign
    }

    fn written(&self, record: &Record, reading: Reading) -> Result<Written, String> {
        let naming = self.naming.as_ref().map_err(String::clone)?;
        let is_smallest = record.tokens.iter().any(|it| it.sense == Sense::Smallest);
        let written = naming.resolve(Fields::of(record, reading))?;
        Ok(if is_smallest { written.of_smallest() } else { written })
    }
}

/// How many of the first `most` moves are legal in a row. An illegal one in unusual words is passed over.
pub fn reach(referee: &mut Referee, signs: &[Sign], most: usize) -> usize {
    let (before, moves) = (referee.moves(), signs.iter().filter(|it| it.is_move()));
    moves.take(most).all(|it| it.is_legal(referee) || !it.is_plain());
    (referee.moves() - before) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_dialect;

    #[test]
    fn what_is_not_read_is_doubted() {
        for (line, expected) in [
            ("Then move disk 2 from peg A to peg B.", (Look::Plain, false)),
            ("Last: move disk 2 from A to B", (Look::Alike, true)),
            ("Move disk 2 from", (Look::Alike, false)),
            ("It goes to B", (Look::Doubtful, false)),
            ("Move 2 disks from A to B", (Look::Prose, false)),
            ("hanoi(2, A, B, C)", (Look::Prose, false)),
        ] {
            let text = format!("{line}\n{}", "Move disk 1 from A to C\n".repeat(3));
            with_dialect(&text, |_, signs| {
                assert_eq!((signs[0].look, signs[0].may_join), expected, "{line}")
            });
        }
    }
}
