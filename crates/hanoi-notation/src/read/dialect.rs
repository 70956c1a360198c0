//! How one list spells its moves.

use super::naming::{Fields, Naming};
use super::reading::Reading;
use super::record::Record;
use super::replay::Written;
use super::words::{self, Sense};

/// A list outranks every list before and after it that is lower here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A move or two that may be an example.
    Scrap,
    Positions,
    Sentences,
    /// A bracketed list or a table.
    Structure,
}

/// What stands between two moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spacing {
    pub lines: usize,
    pub blanks: usize,
    pub ellipses: usize,
}

#[derive(Clone, Debug)]
pub struct Dialect {
    /// The shapes that are moves, the main one first.
    pub readings: Vec<(u64, Reading)>,
    /// An error makes the list unreadable.
    pub naming: Result<Naming, String>,
    /// The wording of the main shape, and the words of any other wording that recurs.
    pub usual: Vec<String>,
    pub common: Vec<String>,
    pub operands: usize,
    pub is_linked: bool,
    pub is_bracketed: bool,
    pub spacing: Spacing,
    pub rank: Rank,
    pub moves: usize,
    /// The spelling, for the report.
    pub spelling: String,
}

impl Dialect {
    pub fn reading(&self, record: &Record) -> Option<Reading> {
        self.readings.iter().find(|(shape, _)| *shape == record.shape).map(|&(_, reading)| reading)
    }

    /// The parts of a record that has the shape of a move.
    pub fn fields<'a>(&self, record: &Record<'a>) -> Option<Fields<'a>> {
        let reading = self.reading(record).filter(|_| record.may_be_move())?;
        let text = |at: usize| record.operands[at].text;
        Some(Fields {
            disk: reading.disk.map(text),
            from: reading.from.map(text),
            to: text(reading.to),
        })
    }

    /// The move of a record that has the shape of one, or why there is none such.
    pub fn written(&self, record: &Record) -> Option<Result<Written, String>> {
        let fields = self.fields(record)?;
        let written =
            self.naming.as_ref().map_err(String::clone).and_then(|naming| naming.resolve(fields));
        let is_smallest = fields.disk.is_none()
            && record.tokens.iter().any(|token| token.sense() == Sense::Smallest);
        Some(if is_smallest { written.map(Written::of_smallest) } else { written })
    }

    /// How many of a record's words the list does not otherwise use.
    pub fn foreign(&self, record: &Record) -> usize {
        let is_known = |word: &&str| {
            self.usual.iter().chain(&self.common).any(|known| words::same(known, word))
        };
        match record.wording().filter(|word| !is_known(word)).count() {
            0 => 0,
            unknown => unknown.max(record.wording().count().saturating_sub(self.usual.len())),
        }
    }

    /// How many of the usual words a record has.
    pub fn shared(&self, record: &Record) -> usize {
        self.usual
            .iter()
            .filter(|usual| record.wording().any(|word| words::same(usual, word)))
            .count()
    }
}
