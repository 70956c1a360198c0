//! The ways to find a move's parts in a line.

use std::{fmt, ops::Range};

use super::token::{Lexer, Token};
use super::{exact, sentence::Sentence, table::Table};
use crate::template::{Part, Template};

/// A move as it is written, before its names mean anything.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a> {
    pub step: Option<&'a str>,
    pub disk: Option<&'a str>,
    /// Empty where the disk alone says where the move starts.
    pub from: &'a str,
    pub to: &'a str,
    /// Where it is in its line.
    pub span: Range<usize>,
}

impl<'a> Fields<'a> {
    pub fn set(&mut self, part: &Part, text: &'a str) {
        match part {
            Part::Move => self.step = self.step.or(Some(text)),
            Part::Disk => self.disk = Some(text),
            Part::From => self.from = text,
            Part::To => self.to = text,
            Part::Text(_) => {}
        }
    }
}

#[derive(Clone, Debug)]
pub enum Spelling {
    /// Learned from the lines themselves.
    Sentence(Sentence),
    /// Named by a header, or by each object's keys.
    Table(Table),
    /// Given by `--template`, or one of the project's own.
    Exact(Template),
}

impl Spelling {
    /// The moves of a line that starts with one.
    pub fn read<'a>(&self, line: &'a str, lexer: &Lexer) -> Vec<Fields<'a>> {
        match self {
            Self::Sentence(sentence) => sentence.read(&lexer.tokens(line)),
            Self::Table(table) => Vec::from_iter(table.read(line, lexer)),
            Self::Exact(template) => exact::read(template, line, lexer),
        }
    }

    /// Whether a line that cannot be read was meant as a move.
    pub fn resembles(&self, line: &str, tokens: &[Token], lexer: &Lexer) -> bool {
        match self {
            Self::Sentence(sentence) => sentence.resembles(tokens),
            Self::Table(table) => table.resembles(line, lexer),
            Self::Exact(template) => exact::resembles(template, line, lexer),
        }
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sentence(sentence) => f.write_str(&sentence.shown),
            Self::Table(table) => table.fmt(f),
            Self::Exact(template) => template.parts.iter().try_for_each(|p| f.write_str(show(p))),
        }
    }
}

pub fn show(part: &Part) -> &str {
    match part {
        Part::Text(text) => text,
        Part::Move => "{move}",
        Part::Disk => "{disk}",
        Part::From => "{from}",
        Part::To => "{to}",
    }
}
