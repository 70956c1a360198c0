//! A table's header, which gives the cues for its rows.

use std::ops::Range;

use super::token::{Kind, Token};
use super::words::{Cue, Sense};
use super::{lexer::Lexer, operand::Operand};

/// A longer line is no part of a table.
const MAX_TOKENS: usize = 256;

#[derive(Debug)]
pub struct Header {
    /// Without one, the columns are set apart by spaces.
    delimiter: Option<u8>,
    columns: Vec<Option<Cue>>,
}

impl Header {
    /// A header names the target, and the source or the disk, each once, and has no values.
    pub fn of(text: &str, all: &[Token], span: Range<usize>) -> Option<Self> {
        let tokens = &all[span.clone()];
        let is_key = |pair: &[Token]| pair[0].is_mark(":=") && pair[1].is_value();
        let is_foreign = |it: &Token| {
            matches!(it.kind, Kind::Number | Kind::Arrow | Kind::Field) || it.sense == Sense::Code
        };
        if tokens.len() > MAX_TOKENS
            || tokens.iter().any(is_foreign)
            || tokens.windows(2).any(is_key)
        {
            return None;
        }
        let line = &text[tokens[0].start..tokens.last()?.end()];
        let delimiter = b"\t|;,".iter().copied().find(|it| line.as_bytes().contains(it));
        let (mut columns, cells) = (Vec::new(), delimiter.map(|it| cells(text, tokens, it)));
        for (at, token) in tokens.iter().enumerate().filter(|(_, it)| is_filled(it)) {
            let column = cells.as_ref().map_or(columns.len(), |cells| cells[at]);
            columns.resize(column + 1, None);
            match token.sense {
                Sense::Cue(cue) => columns[column] = columns[column].or(Some(cue)),
                // `Disk to A, B`
                Sense::Other
                    if token.kind == Kind::Name
                        && (delimiter.is_none() || columns[column].is_some()) =>
                {
                    return None;
                }
                _ => {}
            }
        }
        let count = |cue| columns.iter().filter(|&&column| column == cue).count();
        let [from, to, disk] = [Cue::From, Cue::To, Cue::Disk].map(|cue| count(Some(cue)));
        let is_prose = tokens.iter().filter(|it| it.is_wording()).count()
            > (1 + from) * columns.len()
            || (delimiter.is_none() && (from == 0 || count(None) > 1));
        // `source,target` is a move if `source,spare` stands beside it.
        let is_role = |it: &Token| it.kind == Kind::Name && it.text.len() > 2;
        let mut near =
            all[..span.start].iter().rev().take(6).chain(all[span.end..].iter().take(16));
        let is_move =
            tokens.iter().any(is_role) && near.any(|it| is_role(it) && it.sense != Sense::Other);
        (to == 1 && from.max(disk) == 1 && !is_prose && !is_move)
            .then_some(Self { delimiter, columns })
    }

    /// The operands of a line, with the cues of their columns, if it is a row.
    pub fn row<'a>(
        &self,
        text: &str,
        tokens: &[Token<'a>],
        lexer: &Lexer,
    ) -> Option<Vec<Operand<'a>>> {
        let filled =
            Vec::from_iter((0..tokens.len().min(MAX_TOKENS)).filter(|&at| is_filled(&tokens[at])));
        let columns = match self.delimiter.map(|it| cells(text, tokens, it)) {
            Some(cells) if cells[cells.len() - 1] > 0 => {
                filled.iter().map(|&at| cells[at]).collect()
            }
            // pandas prints an index that has no heading, so the columns are counted from the right.
            _ if filled.len() > 1 && tokens[filled[0]].is_value() => Vec::from_iter(
                (0..filled.len()).map(|nth| (self.columns.len() + nth).wrapping_sub(filled.len())),
            ),
            _ => return None,
        };
        let mut operands = Vec::new();
        for (&at, column) in filled.iter().zip(&columns) {
            let cue = self.columns.get(*column).copied().flatten();
            let is_alone = || columns.iter().filter(|other| *other == column).count() == 1;
            match cue {
                Some(_) if tokens[at].is_link() => return None,
                Some(Cue::From | Cue::To) if is_alone() => {}
                Some(_) if tokens[at].is_value() => {}
                // A first column of numbers under another heading may count the steps.
                None if at == filled[0] && tokens[at].kind == Kind::Number => {}
                _ => continue,
            }
            operands.push(Operand::new(tokens, at, cue.or(Some(Cue::Step)), lexer));
        }
        operands.iter().any(|it| it.cue != Some(Cue::Step)).then_some(operands)
    }
}

fn is_filled(token: &Token) -> bool {
    token.is_value() || token.is_wording()
}

/// The column of each token of a line. Delimiters within quotes do not count, nor does a bar at the start.
fn cells(text: &str, line: &[Token], delimiter: u8) -> Vec<usize> {
    let is_lead = |c| c == '"' || c == ' ' || (c == '\t' && delimiter == b'\t');
    let mut start = if line[0].text == "|" {
        line[0].end()
    } else {
        text[..line[0].start].trim_end_matches(is_lead).len()
    };
    let (mut column, mut is_quoted) = (0, false);
    let cell = |token: &Token| {
        for &byte in &text.as_bytes()[std::mem::replace(&mut start, token.end())..token.end()] {
            is_quoted ^= byte == b'"';
            column += usize::from(byte == delimiter && !is_quoted);
        }
        column
    };
    line.iter().map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::with_records;

    #[test]
    fn a_row_takes_its_cues_from_the_header() {
        for table in [
            "note;To peg;From peg\n\"1;2\";C;A",
            "| **To** | State | Source |\n| Peg C | 3 2 | A |",
            "   to from\n0  C A",
        ] {
            with_records(table, |records| {
                let peg = |cue| records[1].operands[records[1].column(cue).unwrap()].text;
                assert_eq!([peg(Cue::From), peg(Cue::To)], ["A", "C"], "{table}");
            });
        }
        for prose in ["Move it from A to C", "How to move from here"] {
            with_records(prose, |records| assert!(records[0].after.header.is_none()));
        }
    }
}
