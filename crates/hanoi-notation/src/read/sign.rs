//! What each record means in a dialect. Whatever looks like part of a move is either read or doubted.

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::dialect::Dialect;
use super::naming::Fields;
use super::operand::{Operand, Sort, same_shape};
use super::reading::{Reading, SEVERAL, readings, step_number};
use super::record::{Form, Record};
use super::replay::Written;
use super::token::{Kind, Token};
use super::words::{self, Cue, Sense};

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
        let mut sign =
            Sign { record, look: Look::Prose, written: None, may_join: false, step: None };
        let is_apart = record.form == Form::Commentary
            || record.after.is_in_comment != self.family.is_comment
            || record
                .family
                .is_some_and(|it| it.pegs == Sort::Digit && self.family.pegs != Sort::Digit);
        if is_apart || record.operands.is_empty() {
            return Sign {
                look: if record.has(Kind::Misfit) { Look::Alike } else { Look::Prose },
                ..sign
            };
        }
        let habit = self.habit(record);
        if let Some(reading) =
            habit.or_else(|| self.suffix(record)).or_else(|| self.lone(record, brief))
        {
            (sign.written, sign.step) = (Some(self.written(record, reading)), reading.step);
        }
        let is_read = matches!(sign.written, Some(Ok(_)));
        let is_short = habit.is_none() && record.operands.len() <= self.shape.len();
        if record.is_last && !is_read && (is_short || self.ends_in_half_a_name(record)) {
            // The end of the input has cut the line short.
        } else if self.family.pegs == Sort::Digit
            && brief.guides.iter().any(|it| record.text.ends_with(&it.shortest().to_string()))
        {
            // Among moves such as `13`, a `31` may be their count.
            (sign.look, sign.may_join) = (Look::Doubtful, is_read);
        } else if habit.is_some() {
            sign.look = Look::Plain;
        } else {
            (sign.look, sign.may_join) = self.likeness(record, is_read);
        }
        sign
    }

    /// How much a record in unusual words looks like a move, and whether it may be one.
    fn likeness(&self, record: &Record, is_read: bool) -> (Look, bool) {
        let has = |usual: &&String| record.words.iter().any(|word| words::same(usual, word));
        let (usual, shared) = (self.words.len(), self.words.iter().filter(has).count());
        let foreign = record.words.len().saturating_sub(shared);
        let has_shape = self.suffix(record).is_some();
        let is_kin = record.family == Some(self.family) && (usual > 0 || foreign == 0);
        let is_similar = 4 * shared >= 3 * usual;
        let may_join = is_read && is_similar && (has_shape || is_kin);
        let is_bare =
            usual == 0 && !record.tokens[..record.operands[0].at].iter().any(Token::is_wording);
        let is_alike = match usual {
            _ if is_similar && has_shape => foreign < SEVERAL,
            0 => foreign <= 1 && self.is_broken_tuple(record, is_bare),
            // `Move disk 2 from` among `Move disk 1 from A to C`
            _ => foreign <= 1 && 2 * shared > usual,
        };
        let is_linked = |it: &Operand| {
            it.is_linked()
                || record.tokens.get(it.at + 1).is_some_and(|next| next.kind == Kind::Arrow)
        };
        let has_link = record
            .operands
            .iter()
            .any(|it| (is_linked(it) || record.form == Form::Piece) && self.is_peg(it));
        let is_doubtful =
            (is_read && (has_link || shared > 0)) || (foreign <= SEVERAL && (has_link || is_bare));
        let is_heading = record.form == Form::Prompted || (!is_read && record.text.ends_with(':'));
        let look = match (is_alike, is_doubtful) {
            _ if is_heading || self.is_call(record) => Look::Prose,
            (true, _) => Look::Alike,
            (false, true) => Look::Doubtful,
            (false, false) => Look::Prose,
        };
        (look, may_join)
    }

    /// The usual reading, if the record ends in the usual shape, as `First, move disk 1 from A to C` does.
    /// No peg may be left over before that, but for the answer to a prompt.
    pub fn suffix(&self, record: &Record) -> Option<Reading> {
        let (lead, own) =
            record.operands.split_at(record.operands.len().checked_sub(self.shape.len())?);
        let is_answer = matches!(lead, [only] if only.sort == Sort::Number && only.at == 0);
        let is_clear =
            (is_answer && !record.words.is_empty()) || !lead.iter().any(|it| self.is_peg(it));
        let fits =
            record.family?.is_bracketed == self.family.is_bracketed && same_shape(own, &self.shape);
        let Reading { from, to, disk, step } = self.habits[0].1;
        let [from, disk, step] = [from, disk, step].map(|at| at.map(|at| at + lead.len()));
        let reading = Reading { from, to: to + lead.len(), disk, step };
        (fits && is_clear).then_some(reading)
    }

    /// A reading of the record by itself, in which no peg is left over. Nothing else may stand in for a
    /// missing source, as the disk would in `disk 1 from  to 3` and the article in `a disk from  to C`.
    fn lone(&self, record: &Record, brief: &Brief) -> Option<Reading> {
        let usual = self.habits[0].1;
        let readings = readings(&[record.family.and(Some(record))?], brief.puzzle.disks());
        let reading @ Reading { from, to, disk, step } = self.as_full(&readings)?;
        let is_read = |at| [from, Some(to), disk, step].contains(&Some(at));
        let is_left_over =
            |(at, it): (usize, &Operand)| !is_read(at) && it.cue.is_none() && self.is_peg(it);
        let is_sure = from.map(|at| record.operands[at]).is_none_or(|it| {
            let lacks_disk = usual.disk.is_some() && disk.is_none();
            it.is_linked()
                || !(record
                    .tokens
                    .iter()
                    .any(|it| it.is_link() && it.sense == Sense::Cue(Cue::From))
                    || (lacks_disk && it.sort == Sort::Number))
        });
        (is_sure && !record.operands.iter().enumerate().any(is_left_over)).then_some(reading)
    }

    fn written(&self, record: &Record, reading: Reading) -> Result<Written, String> {
        let written =
            self.naming.as_ref().map_err(String::clone)?.resolve(Fields::of(record, reading))?;
        let is_smallest =
            reading.disk.is_none() && record.tokens.iter().any(|it| it.sense == Sense::Smallest);
        Ok(if is_smallest { written.of_smallest() } else { written })
    }

    fn is_peg(&self, operand: &Operand) -> bool {
        self.naming.as_ref().is_ok_and(|naming| naming.peg(operand.text).is_some())
    }

    fn ends_in_half_a_name(&self, record: &Record) -> bool {
        let last = record.tokens[record.tokens.len() - 1].text;
        let goes_on = |name: &String| name != last && name.starts_with(last);
        self.naming.as_ref().is_ok_and(|naming| naming.names().labels().iter().any(goes_on))
    }

    /// Whether it is like `3 x` among `1 3`, or `what C` among `A C`, and not like `7 moves`.
    fn is_broken_tuple(&self, record: &Record, is_bare: bool) -> bool {
        let has_brackets = record.has(Kind::Open) || record.has(Kind::Close);
        let is_set_alike = if self.family.is_row {
            record.form == Form::Row
        } else {
            has_brackets == self.family.is_bracketed
        };
        is_set_alike
            && match &record.operands[..] {
                [only] => {
                    self.is_peg(only)
                        && (only.sort == Sort::Name || has_brackets)
                        && 1 + record.words.len() == self.shape.len()
                }
                _ => is_bare,
            }
    }
}

/// How many records stand between two moves, and how many ellipses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spacing {
    pub records: usize,
    pub dots: usize,
}

impl Spacing {
    /// The signs reach from after one move up to the next, which is the last of them.
    pub fn of(signs: &[Sign]) -> Self {
        Self { records: signs.len() - 1, dots: signs.iter().filter(|it| it.has_dots()).count() }
    }
}

/// The median spacing. A single gap shows no habit.
pub fn spacing(signs: &[Sign]) -> Spacing {
    let mut gaps = Vec::from_iter(signs.split_inclusive(Sign::is_move).skip(1).map(Spacing::of));
    gaps.pop();
    gaps.sort_unstable();
    if gaps.len() > 1 { gaps[(gaps.len() - 1) / 2] } else { Spacing::default() }
}

/// How many of the first `most` moves are legal in a row. An illegal one in unusual words is passed over.
pub fn reach(referee: &mut Referee, signs: &[Sign], most: usize) -> usize {
    let before = referee.moves();
    signs
        .iter()
        .filter(|it| it.is_move())
        .take(most)
        .all(|it| it.is_legal(referee) || !it.is_plain());
    (referee.moves() - before) as usize
}
