//! How much a record in unusual words is like the moves of its list, and how it could be read.

use super::dialect::Dialect;
use super::operand::{Operand, Sort, same_shape};
use super::reading::{Reading, SEVERAL, readings};
use super::record::{Form, Record};
use super::sign::Look;
use super::token::{Kind, Token};
use super::words;

impl Dialect {
    /// The usual reading, if the record ends in the usual shape, as `First, move disk 1 from A to C` does.
    /// No peg may be left over before that, but for a number that answered a prompt.
    pub fn by_shape(&self, record: &Record) -> Option<Reading> {
        let extra = record.operands.len().checked_sub(self.shape.len())?;
        let (lead, own) = record.operands.split_at(extra);
        let is_answer = matches!(lead, [Operand { sort: Sort::Number, .. }]);
        let fits = record.family()?.is_bracketed == self.family.is_bracketed
            && same_shape(own, &self.shape)
            && ((is_answer && !record.words.is_empty()) || !lead.iter().any(|it| self.is_peg(it)));
        let Reading { from, to, disk, step } = self.usual();
        let [from, disk, step] = [from, disk, step].map(|at| at.map(|at| at + extra));
        fits.then_some(Reading { from, to: to + extra, disk, step })
    }

    /// A reading of the record by itself, in which no peg is left over.
    pub fn by_itself(&self, record: &Record, disks: u32) -> Option<Reading> {
        let reading = self.as_full(&readings(&[record.family().and(Some(record))?], disks))?;
        let Reading { from, to, disk, step } = reading;
        let is_read = |at| [from, Some(to), disk, step].contains(&Some(at));
        let mut unread = record.operands.iter().enumerate().filter(|&(at, _)| !is_read(at));
        // Where a peg is missing, another value may seem to be one, as in `2. ? -> 3` and the Spanish `de A a ?`.
        let has_cues = from.iter().chain([&to]).all(|&at| record.operands[at].is_linked());
        let is_spoiled = unread.any(|(_, it)| it.cue.is_none() && self.is_peg(it))
            || (!has_cues && record.operands.len() < self.shape.len());
        (!is_spoiled).then_some(reading)
    }

    /// Its look, and whether it is enough like the moves to be one if the list needs it.
    pub fn likeness(&self, record: &Record, is_read: bool) -> (Look, bool) {
        let has = |usual: &&String| record.words.iter().any(|word| words::same(usual, word));
        let (usual, shared) = (self.words.len(), self.words.iter().filter(has).count());
        let foreign = record.words.len().saturating_sub(shared);
        let (has_words, has_shape) = (4 * shared >= 3 * usual, self.by_shape(record).is_some());
        let is_kin = record.family() == Some(self.family) && (usual > 0 || foreign == 0);
        let lead = &record.tokens[..record.operands[0].at];
        let is_bare = usual == 0 && !lead.iter().any(Token::is_wording);
        let has_link = record.operands.iter().any(|it| {
            let is_source = record.beside(it, 1).is_some_and(|next| next.kind == Kind::Arrow);
            self.is_peg(it) && (it.is_linked() || is_source || record.form == Form::Piece)
        });

        let is_pair = record.words.is_empty()
            && !record.is_bracketed
            && record.operands[0].sort == Sort::Name;
        let is_heading = record.form == Form::Prompted || (!is_read && record.text.ends_with(':'));
        let is_alike = match usual {
            _ if has_words && has_shape => foreign < SEVERAL,
            0 => foreign <= 1 && self.is_broken_tuple(record, is_bare),
            // `Move disk 2 from` is like `Move disk 1 from A to C`.
            _ => foreign <= 1 && 2 * shared > usual,
        };
        let look = if is_heading || self.is_call(record) {
            Look::Prose
        } else if is_alike {
            Look::Alike
        } else if (is_read && (has_link || shared > 0 || is_pair))
            || (foreign <= SEVERAL && (has_link || is_bare))
        {
            Look::Doubtful
        } else {
            Look::Prose
        };
        // `A -> C; ? -> ?` has the words of two moves.
        let is_double = usual > 0 && record.words.chunks(usual).eq([&self.words, &self.words]);
        (look, is_read && has_words && !is_double && (has_shape || is_kin))
    }

    /// Whether it is like `3 x` among `1 3`, or `what C` among `A C`, and not like `3 moves`.
    fn is_broken_tuple(&self, record: &Record, is_bare: bool) -> bool {
        let has_brackets = record.has(Kind::Open) || record.has(Kind::Close);
        let is_set_alike = match self.family.is_row {
            true => record.form == Form::Row,
            false => has_brackets == self.family.is_bracketed,
        };
        let [only] = &record.operands[..] else { return is_set_alike && is_bare };
        let is_joint = |it: &Token| it.text.as_bytes() == [self.shape[self.shape.len() - 1].joint];
        let is_joined = has_brackets || record.tokens.iter().any(is_joint);
        let is_peg = self.is_peg(only) && (only.sort == Sort::Name || is_joined);
        is_set_alike && is_peg && 1 + record.words.len() == self.shape.len()
    }

    /// Whether the end of the input has cut the record short, or the name of its last peg.
    pub fn is_cut_off(&self, record: &Record) -> bool {
        let last = record.tokens[record.tokens.len() - 1].text;
        let goes_on = |name: &String| name != last && name.starts_with(last);
        let has_half_a_name =
            || self.naming.iter().any(|it| it.names().labels().iter().any(goes_on));
        let is_short = || self.habit(record).is_none() && record.operands.len() <= self.shape.len();
        record.is_last && (is_short() || has_half_a_name())
    }

    fn is_peg(&self, operand: &Operand) -> bool {
        self.naming.as_ref().is_ok_and(|naming| naming.peg(operand.text).is_some())
    }
}
