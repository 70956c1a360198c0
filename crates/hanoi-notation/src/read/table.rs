//! Rows whose columns have names: under a header, or as the keys of an object.

use std::fmt;

use super::spelling::{Fields, show};
use super::token::{Kind, Lexer, Token};
use super::words::{self, Sense};
use crate::template::Part;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Table {
    /// Under an indented header the rows may start with an index, as pandas and R print them.
    Columns {
        delimiter: char,
        columns: Vec<Option<Part>>,
        is_indented: bool,
    },
    Objects,
}

impl Table {
    /// The table that this line is the header of.
    pub fn under(header: &str) -> Option<Self> {
        let delimiter = ['|', '\t', ';', ','].into_iter().find(|&c| header.contains(c));
        let delimiter = delimiter.unwrap_or(' ');
        let titles = cells(header, delimiter);
        let has_number = titles.iter().any(|title| title.parse::<u64>().is_ok());
        if has_number || header.contains("->") || header.trim_start().starts_with('{') {
            return None;
        }
        let columns: Vec<_> = titles.into_iter().map(column).collect();
        let count = |part| columns.iter().filter(|column| column.as_ref() == Some(&part)).count();
        // Spaces alone do not tell a header from a sentence, unless it has no other words.
        let is_prose = delimiter == ' ' && columns.iter().take(4).any(Option::is_none);
        let is_call = header.split(delimiter).next()?.trim().find('(').is_some_and(|at| at > 0)
            && columns.first()?.is_none();
        (count(Part::From) == 1 && count(Part::To) == 1 && !is_prose && !is_call).then_some(
            Self::Columns {
                delimiter,
                columns,
                is_indented: delimiter == ' ' && header.starts_with(' '),
            },
        )
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self, Self::Columns { columns, .. } if columns.contains(&Some(Part::Move)))
    }

    pub fn read<'a>(&self, line: &'a str, lexer: &Lexer) -> Option<Fields<'a>> {
        let end = line.trim_end().trim_end_matches(['.', '…']).len();
        let mut fields = Fields { span: 0..end, ..Fields::default() };
        let mut cells = self.named_cells(line);
        // The first of two columns with the same meaning counts.
        cells.reverse();
        for (part, cell) in cells {
            match (&part, value(cell, lexer)) {
                (Part::From | Part::To, Some(name)) => fields.set(&part, name.text),
                (_, Some(number))
                    if number.kind == Kind::Number || cell.contains(char::is_numeric) =>
                {
                    fields.set(&part, number.text);
                }
                // A disk may be described instead, as `small` is.
                (Part::Move, _) | (Part::Disk, Some(Token { kind: Kind::Word(_), .. })) => {}
                _ => return None,
            }
        }
        let is_total = line.trim_start_matches(['|', ' ', '*', '"']).get(..5);
        let is_total = is_total.is_some_and(|word| words::same(word, "total"));
        (!fields.from.is_empty() && !fields.to.is_empty() && !is_total).then_some(fields)
    }

    pub fn resembles(&self, line: &str, lexer: &Lexer) -> bool {
        self.named_cells(line).into_iter().any(|(part, cell)| {
            matches!(part, Part::From | Part::To)
                && value(cell, lexer).is_some_and(|v| v.is_value())
        })
    }

    fn named_cells<'a>(&self, line: &'a str) -> Vec<(Part, &'a str)> {
        match self {
            _ if is_comment(line) => Vec::new(),
            Self::Columns { delimiter, columns, is_indented } => {
                let cells = cells(line, *delimiter);
                let has_index =
                    *is_indented && cells.len() == columns.len() + 1 && !line.starts_with(' ');
                let named = columns.iter().zip(cells.into_iter().skip(has_index.into()));
                named.filter_map(|(column, cell)| Some((column.clone()?, cell))).collect()
            }
            Self::Objects => {
                let object = line.trim_matches([',', ' ', '\t']);
                let inside = object.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
                let member = |member| match cells(member, ':')[..] {
                    [.., key, value] => Some((column(key)?, value)),
                    _ => None,
                };
                cells(inside.unwrap_or(""), ',').into_iter().filter_map(member).collect()
            }
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Columns { columns, .. } = self else {
            return f.write_str("objects with keys for {from} and {to}");
        };
        let named: Vec<&str> = columns.iter().flatten().map(show).collect();
        write!(f, "a table of {}", named.join(", "))
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    // `#1` is a step, and `#N/A` a spreadsheet's error.
    let is_cell =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    line.strip_prefix('#').is_some_and(|rest| !is_cell(rest))
        || line.starts_with("//")
        || line.starts_with("/*")
}

/// Cuts at each delimiter outside double quotes. Between spaces, `Peg A` is one cell and an arrow none.
fn cells(line: &str, delimiter: char) -> Vec<&str> {
    if delimiter == ' ' {
        let is_cell = |word: &&str| {
            !matches!(words::sense(word), Sense::Peg | Sense::Filler)
                && (*word == "#" || word.contains(char::is_alphanumeric))
        };
        let mut cells: Vec<&str> = line.split_whitespace().filter(is_cell).collect();
        cells.dedup_by(|next, last| *next == "#" && column(last).is_some());
        return cells;
    }
    let (mut is_quoted, mut is_escaped) = (false, false);
    let line = if delimiter == '|' { line.trim().trim_start_matches('|') } else { line };
    let ends_cell = |c: char| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        c == delimiter && !is_quoted
    };
    line.split(ends_cell).map(str::trim).collect()
}

/// What a column's title, such as `from_peg` or `Disk no.`, says that it holds.
fn column(title: &str) -> Option<Part> {
    let tokens = Lexer::default().tokens(title);
    // What follows in brackets is a note, such as `(0-2)`.
    let tokens = tokens.split(|token| token.is_one_of("(")).find(|part| !part.is_empty())?;
    let is_move = |token: &Token| ["move", "moved"].iter().any(|w| words::same(token.text, w));
    let mut words = tokens.iter().filter(|t| !t.is_noise() && !t.is_punctuation() && !is_move(t));
    match (words.next(), words.next()) {
        (None, _) => {
            let counts = |token: &Token| token.is_one_of("#") || token.sense() == Sense::Filler;
            tokens.iter().any(|token| is_move(token) || counts(token)).then_some(Part::Move)
        }
        (Some(word), None) => match word.sense() {
            Sense::From => Some(Part::From),
            Sense::To => Some(Part::To),
            Sense::Disk => Some(Part::Disk),
            Sense::Step => Some(Part::Move),
            _ => None,
        },
        _ => tokens.iter().any(|token| token.sense() == Sense::Disk).then_some(Part::Disk).filter(
            |_| !tokens.iter().any(|token| matches!(token.sense(), Sense::From | Sense::To)),
        ),
    }
}

/// The one word or number in a cell, before any comment or remark.
fn value<'a>(cell: &'a str, lexer: &Lexer) -> Option<Token<'a>> {
    let tokens = lexer.tokens(cell);
    let is_lead = |token: &&Token| {
        token.is_noise() || token.kind == Kind::Word(Sense::Disk) || token.is_one_of("[({#")
    };
    match tokens[tokens.iter().take_while(is_lead).count()..] {
        [value, ..] if value.is_punctuation() || value.is_arrow() => None,
        [value] => Some(value),
        [value, next, ..] => {
            (next.is_one_of("#/()]},;") || next.kind == Kind::Ellipsis).then_some(value)
        }
        [] => None,
    }
}
