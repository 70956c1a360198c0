//! Cuts a window's tokens into records: lines, the items of bracketed lists, and pieces of lines.

use std::rc::Rc;

use super::operand::{Operand, operands};
use super::record::{Form, Record};
use super::token::{Kind, Token};
use super::{header::Header, lexer::Lexer, pieces, place::Place, words::Sense};

/// An item that is spread over several lines closes its bracket within so many tokens.
const MAX_ITEM: usize = 200;

/// Blank lines, the lines of a model's thinking, and the end of the text are records without tokens.
pub fn records<'a>(
    text: &'a str,
    tokens: &'a [Token],
    from: &Place,
    lexer: &Lexer,
) -> Vec<Record<'a>> {
    let (at, records) = (Place { offset: 0, ..from.clone() }, Vec::with_capacity(tokens.len() / 6));
    let (mut cutter, mut start) = (Cutter { text, at, records }, 0);
    while let [first, rest @ ..] = &tokens[start..] {
        if first.ends_line() || cutter.at.is_thinking {
            cutter.pass(first, rest);
            start += 1;
            continue;
        }
        cutter.at.is_in_comment |= is_comment(&tokens[start..]);
        let end = start + line_length(&tokens[start..]);
        let line = &tokens[start..end];
        if let Some(header) = Header::of(text, tokens, start..end) {
            cutter.at.header = Some(Rc::new(header));
            cutter.push(line, Vec::new(), Form::Header);
        } else if let Some(row) = cutter.at.header.as_ref().and_then(|it| it.row(text, line, lexer))
        {
            cutter.push(line, row, Form::Row);
        } else {
            cutter.cut(line, lexer);
        }
        start = end;
    }
    cutter.push_empty(text.len(), Form::Plain);
    cutter.records
}

struct Cutter<'a> {
    text: &'a str,
    at: Place,
    records: Vec<Record<'a>>,
}

impl<'a> Cutter<'a> {
    /// Passes over the end of a line, or a token of a model's thinking.
    fn pass(&mut self, token: &Token, rest: &[Token]) {
        let is_before_blank = rest.first().is_some_and(|next| next.kind == Kind::LineEnd);
        self.at.is_in_comment = false;
        match (token.kind, self.at.is_thinking) {
            (Kind::Think, _) => self.at.is_thinking = true,
            (Kind::EndThink, true) => self.at.is_thinking = false,
            (Kind::EndThink, false) => self.push_empty(token.end(), Form::Forget),
            (Kind::LineEnd, true) => self.push_empty(token.end(), Form::Plain),
            (Kind::LineEnd, _) if is_before_blank => self.push_empty(token.end(), Form::Plain),
            _ => {}
        }
    }

    /// Takes a line that is no part of a table.
    fn cut(&mut self, line: &'a [Token], lexer: &Lexer) {
        let found = operands(line, lexer);
        let cuts = pieces::cuts(line, &found);
        let is_prompted = self.records.last().is_some_and(|last| {
            let is_on_line = || !self.text[last.after.offset..line[0].start].contains(['\n', '\r']);
            last.form == Form::Commentary && last.has(Kind::Number) && is_on_line()
        });
        if cuts.is_empty() {
            self.push(line, found, if is_prompted { Form::Prompted } else { Form::Plain });
        } else {
            for ends in [&[0], &cuts[..], &[line.len()]].concat().windows(2) {
                let piece = &line[ends[0]..ends[1]];
                self.push(piece, operands(piece, lexer), Form::Piece);
            }
        }
        self.at.header.take_if(|_| self.records.last().is_some_and(|it| it.opens || it.closes));
    }

    fn push(&mut self, tokens: &'a [Token], operands: Vec<Operand<'a>>, form: Form) {
        self.records.push(Record::new(self.text, tokens, operands, form, &mut self.at));
    }

    fn push_empty(&mut self, offset: usize, form: Form) {
        self.at.advance(self.text, offset);
        self.push(&[], Vec::new(), form);
    }
}

/// How many tokens come before the end of the line, of a list's item, or of a prompt, or before a comment.
fn line_length(tokens: &[Token]) -> usize {
    let (mut depth, mut values, mut joined, mut is_prompt) = (0usize, 0, 0, false);
    for (at, token) in tokens.iter().enumerate() {
        let (before, rest) = (tokens[at.saturating_sub(1)].kind, &tokens[at + 1..]);
        match token.kind {
            Kind::LineEnd if at < joined => {}
            Kind::LineEnd => match closing(rest, depth) {
                Some(length) => joined = at + length + 1,
                None => return at,
            },
            _ if token.ends_line() => return at,
            // The `#` of `disk # 1` begins no comment.
            Kind::Comment if at > 0 && before != Kind::Word && is_comment(&tokens[at..]) => {
                return at;
            }
            Kind::Ellipsis if at == 0 => return 1,
            Kind::Open if opens_item(rest, token.text) => return at + 1,
            Kind::Open => (depth, values) = (depth + 1, if depth == 0 { 0 } else { values }),
            // An item is followed by a comma, by the end of its list, or by one that begins as it does.
            Kind::Close if depth == 1 && (values > 1 || before == Kind::Ellipsis) => match rest {
                [next, ..] if next.text == "," => return at + 2,
                [next, ..] if next.kind == Kind::Close || next.text == tokens[0].text => {
                    return at + 1;
                }
                _ => depth = 0,
            },
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Mark if is_prompt && token.is_mark(":?") => return at + 1,
            _ if token.sense == Sense::Disks => is_prompt = true,
            _ => values += usize::from(token.is_value() || token.is_link()),
        }
    }
    tokens.len()
}

/// Where so many open brackets close, if they do so soon and before a blank line.
fn closing(tokens: &[Token], mut depth: usize) -> Option<usize> {
    let mut before = Kind::LineEnd;
    for (at, token) in tokens.iter().take(if depth > 0 { MAX_ITEM } else { 0 }).enumerate() {
        match (std::mem::replace(&mut before, token.kind), token.kind) {
            (Kind::LineEnd, Kind::LineEnd) => break,
            (_, Kind::Close) if depth == 1 => return Some(at),
            (_, Kind::Close) => depth -= 1,
            (_, kind) => depth += usize::from(kind == Kind::Open),
        }
    }
    None
}

/// Whether a bracket with several values or links in it comes next, as after the first of `[[1, 0, 2], …`.
fn opens_item(tokens: &[Token], outer: &str) -> bool {
    let mut near = tokens.iter().take(MAX_ITEM).filter(|it| it.kind != Kind::LineEnd);
    // `((m | (m - 1)) + 1)` is a formula.
    let is_inside = |it: &&Token| it.kind != Kind::Close && (it.kind != Kind::Open || outer != "(");
    near.next().is_some_and(|it| it.kind == Kind::Open)
        && near.take_while(is_inside).filter(|it| it.is_value() || it.is_link()).nth(1).is_some()
}

/// The `#` of `| # | From | To |` begins no comment. A planner's comment begins with `;`.
fn is_comment(tokens: &[Token]) -> bool {
    let [first, next, ..] = tokens else { return false };
    (first.kind == Kind::Comment && !next.is_mark(",;|")) || (first.text, next.text) == (";", "(")
}

#[cfg(test)]
mod tests {
    use crate::read::testing::with_records;

    #[test]
    fn a_text_is_cut_into_lines_and_items() {
        let text =
            "<think>A C</think>A C # or 9\n{\"moves\": [[1,\n0,2], // 9\n[2,0,1]]}\nB C; A B";
        with_records(text, |records| {
            let moves =
                records.iter().filter(|it| it.family().is_some()).map(|it| (it.line, it.text));
            let expected = [(1, "A C"), (2, "[1,\n0,2],"), (4, "[2,0,1]"), (5, "B C;"), (5, "A B")];
            assert_eq!(Vec::from_iter(moves), expected);
        });
    }
}
