//! A table's header, which gives the cues for its rows.

use super::operand::{Operand, Sort};
use super::token::{Kind, Token};
use super::words::{Cue, Sense};

#[derive(Debug)]
pub struct Header {
    /// Without one, the columns are set apart by spaces.
    delimiter: Option<char>,
    columns: Vec<Option<Cue>>,
}

impl Header {
    /// A header names the target, and the source or the disk, each once, and has no values.
    /// The next line, if there is one, is its first row.
    pub fn of<'a>(
        text: &str,
        tokens: &[Token],
        next: impl Fn() -> Option<&'a [Token<'a>]>,
    ) -> Option<Self> {
        let is_foreign = |token: &Token| {
            matches!(token.kind, Kind::Number | Kind::Arrow | Kind::Word(Sense::Code))
        };
        if tokens.len() > 64 || tokens.iter().any(is_foreign) {
            return None;
        }
        let cue =
            |token: &Token| if let Sense::Cue(cue) = token.sense() { Some(cue) } else { None };
        let line = &text[tokens.first()?.start..tokens.last()?.end()];
        let delimiter =
            ['\t', '|', ';', ','].into_iter().find(|&delimiter| line.contains(delimiter));
        let columns = match delimiter {
            Some(delimiter) => {
                let mut columns = vec![None; cell(text, tokens, tokens.len() - 1, delimiter) + 1];
                for (at, token) in tokens.iter().enumerate() {
                    let column = &mut columns[cell(text, tokens, at, delimiter)];
                    *column = column.or(cue(token));
                }
                columns
            }
            None => Vec::from_iter(
                tokens.iter().filter(|token| token.is_wording() || token.is_value()).map(cue),
            ),
        };
        let count = |cue| columns.iter().filter(|&&column| column == cue).count();
        let [from, to, disk] = [Cue::From, Cue::To, Cue::Disk].map(|cue| count(Some(cue)));
        let column = |at| delimiter.map(|delimiter| columns[cell(text, tokens, at, delimiter)]);
        let is_peg =
            |at: &usize| tokens[*at].kind == Kind::Name(Sense::Other) && column(*at) != Some(None);
        let has_key = tokens.windows(2).any(|pair| pair[0].is_mark(":=") && pair[1].is_value());
        let has_peg = has_key || (0..tokens.len()).any(|at| is_peg(&at));
        let words = tokens.iter().filter(|token| token.is_wording()).count();
        let is_prose = has_peg
            || words > (1 + from) * columns.len()
            || (delimiter.is_none() && count(None) > 1);
        let header =
            (to == 1 && from.max(disk) == 1 && !is_prose).then_some(Self { delimiter, columns })?;

        // `source,target` is a move if `source,spare` follows, or nothing does.
        let is_role = |token: &&Token| matches!(token.kind, Kind::Name(_)) && token.text.len() > 1;
        let has_roles = |line: &[Token]| line.iter().filter(is_role).count() > 1;
        let names_disk = disk == 1 && !tokens.iter().any(Token::is_link);
        let may_be_move = has_roles(tokens) && !names_disk;
        let has_target = |row: Vec<Operand>| row.iter().any(|it| it.is_known(Cue::To));
        let is_first_row = |line| {
            header
                .row(text, line)
                .is_some_and(|row| !may_be_move || (has_target(row) && !has_roles(line)))
        };
        next().map_or(!may_be_move, is_first_row).then_some(header)
    }

    /// The operands of a line, with the cues of their columns, if it is a row.
    pub fn row<'a>(&self, text: &str, tokens: &[Token<'a>]) -> Option<Vec<Operand<'a>>> {
        let operand = |at: usize, cue| {
            let sort = match tokens[at].kind {
                Kind::Number => Sort::Number,
                Kind::Name(_) => Sort::Name,
                _ => Sort::Unknown,
            };
            Operand { text: tokens[at].text, sort, cue, at }
        };
        let values = (0..tokens.len().min(256))
            .filter(|&at| tokens[at].is_value() || tokens[at].kind == Kind::Word(Sense::Other));
        let last = tokens.len().checked_sub(1)?;
        let cells = self.delimiter.filter(|&delimiter| cell(text, tokens, last, delimiter) > 0);
        let Some(delimiter) = cells else {
            // pandas prints an index that has no heading, so the columns are counted from the right.
            let mut operands = Vec::from_iter(values.map(|at| operand(at, None)));
            for (operand, column) in operands.iter_mut().rev().zip(self.columns.iter().rev()) {
                operand.cue = column.or(Some(Cue::Step));
            }
            let is_row = operands.len() > 1 && !tokens.iter().any(Token::is_link);
            return (is_row && operands[0].sort != Sort::Unknown).then_some(operands);
        };
        let has_stacks = tokens.iter().any(|token| matches!(token.kind, Kind::Stack | Kind::Open));
        if cell(text, tokens, last, delimiter)
            >= self.columns.len() + usize::from(tokens[last].kind == Kind::Mark)
            && !has_stacks
            && tokens.iter().any(Token::is_wording)
        {
            return None;
        }
        let cells = Vec::from_iter(values.map(|at| (cell(text, tokens, at, delimiter), at)));
        let mut operands = Vec::new();
        for own in cells.chunk_by(|a, b| a.0 == b.0) {
            match (self.columns.get(own[0].0).copied().flatten(), own) {
                (Some(cue), &[(_, at)]) => operands.push(operand(at, Some(cue))),
                // A column of numbers under another heading may count the steps.
                (None, &[(_, at)]) if tokens[at].kind == Kind::Number => {
                    operands.push(operand(at, Some(Cue::Step)))
                }
                (Some(cue), [_, _]) => operands.extend(
                    own.iter()
                        .filter(|it| tokens[it.1].is_value())
                        .map(|it| operand(it.1, Some(cue))),
                ),
                (Some(_), _) => return None,
                (None, _) => {}
            }
        }
        let is_sentence =
            tokens.iter().any(Token::is_link) && !operands.iter().any(|it| it.is_known(Cue::To));
        (!is_sentence && operands.iter().any(|it| it.cue != Some(Cue::Step))).then_some(operands)
    }
}

/// The column of a token. Delimiters within quotes do not count, nor does a bar that begins the line.
fn cell(text: &str, tokens: &[Token], at: usize, delimiter: char) -> usize {
    let is_lead = |c| c == '"' || c == ' ' || (c == '\t' && delimiter == c);
    let start = text[..tokens[0].start].trim_end_matches(is_lead).len();
    let mut is_quoted = false;
    let counts = |&c: &char| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    };
    text[start..tokens[at].end()].trim_start_matches([' ', '|']).chars().filter(counts).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::token::{Lexer, tokens};

    #[test]
    fn a_row_takes_its_cues_from_the_header() {
        for (header, row) in [
            ("note;To peg;From peg", "\"1;2\";C;A"),
            ("| **To** | State | Source |", "| Peg C | 3 2 | A |"),
            ("   to from", "0  C A"),
        ] {
            let text = format!("{header}\n{row}");
            let [header, cells] = [0, header.len() + 1].map(|start| {
                let mut tokens = Vec::new();
                Lexer::default().line(&text, start, &mut tokens, usize::MAX);
                tokens
            });
            let header = Header::of(&text, &header, || Some(&cells)).unwrap();
            let operands = header.row(&text, &cells).unwrap();
            let peg = |cue| operands.iter().find(|it| it.is(cue)).unwrap().text;
            assert_eq!([peg(Cue::From), peg(Cue::To)], ["A", "C"], "{row}");
        }
        for prose in ["Move it from A to C", "How to move from here"] {
            assert!(Header::of(prose, &tokens(prose), || None).is_none());
        }
    }
}
