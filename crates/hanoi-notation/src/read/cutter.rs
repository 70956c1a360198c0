//! Cuts a window's tokens into records: lines, the items of bracketed lists, and pieces of lines.

use std::rc::Rc;

use super::operand::operands;
use super::record::{Form, Place, Record};
use super::token::{Kind, Token};
use super::words::Sense;
use super::{header::Header, lexer::Lexer, pieces};

/// An item that is spread over several lines closes its bracket within so many tokens.
const MAX_ITEM: usize = 200;

/// Blank lines, the lines of a model's thinking, and the end of the text are records without tokens.
pub fn records<'a>(
    text: &'a str,
    tokens: &'a [Token<'a>],
    start: &Place,
    lexer: &Lexer,
) -> Vec<Record<'a>> {
    let (mut records, mut at) =
        (Vec::<Record>::with_capacity(tokens.len() / 6), Place { offset: 0, ..start.clone() });
    let mut index = 0;
    while let Some(first) = tokens.get(index) {
        if first.ends_line() || at.is_thinking {
            let is_lone = first.kind == Kind::EndThink && !at.is_thinking;
            index += 1;
            at.is_in_comment = false;
            at.is_thinking =
                first.kind == Kind::Think || (at.is_thinking && first.kind != Kind::EndThink);
            if is_lone
                || (first.kind == Kind::LineEnd
                    && (at.is_thinking
                        || tokens.get(index).is_some_and(|it| it.kind == Kind::LineEnd)))
            {
                at.advance(text, first.end());
                records.push(Record::new(
                    text,
                    &[],
                    Vec::new(),
                    if is_lone { Form::Forget } else { Form::Plain },
                    &mut at,
                ));
            }
            continue;
        }
        at.is_in_comment |= is_comment(&tokens[index..]);
        let span = index..index + line_length(&tokens[index..]);
        let line = &tokens[span.clone()];
        index = span.end;
        if let Some(header) = Header::of(text, tokens, span) {
            at.header = Some(Rc::new(header));
            records.push(Record::new(text, line, Vec::new(), Form::Header, &mut at));
        } else if let Some(row) = at.header.as_ref().and_then(|it| it.row(text, line, lexer)) {
            records.push(Record::new(text, line, row, Form::Row, &mut at));
        } else {
            let found = operands(line, lexer);
            let cuts = pieces::cuts(line, &found);
            if cuts.is_empty() {
                let is_prompt = |it: &Record| {
                    it.form == Form::Commentary
                        && it.has(Kind::Number)
                        && !text[it.after.offset..first.start].contains(['\n', '\r'])
                };
                let form = if records.last().is_some_and(is_prompt) {
                    Form::Prompted
                } else {
                    Form::Plain
                };
                records.push(Record::new(text, line, found, form, &mut at));
            } else {
                for (&start, &end) in [0].iter().chain(&cuts).zip(cuts.iter().chain([&line.len()]))
                {
                    let piece = &line[start..end];
                    records.push(Record::new(
                        text,
                        piece,
                        operands(piece, lexer),
                        Form::Piece,
                        &mut at,
                    ));
                }
            }
            at.header.take_if(|_| records.last().is_some_and(|it| it.opens || it.closes));
        }
    }
    at.advance(text, text.len());
    records.push(Record::new(text, &[], Vec::new(), Form::Plain, &mut at));
    records
}

/// How many tokens come before the end of the line, of a list's item, or of a prompt.
fn line_length(tokens: &[Token]) -> usize {
    let (mut depth, mut values, mut joined, mut is_prompt) = (0usize, 0, 0, false);
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        match token.kind {
            Kind::LineEnd if at < joined => {}
            Kind::LineEnd => match closing(rest, depth) {
                Some(length) => joined = at + length + 1,
                None => return at,
            },
            _ if token.ends_line() => return at,
            Kind::Comment
                if at > 0 && tokens[at - 1].kind != Kind::Word && is_comment(&tokens[at..]) =>
            {
                return at;
            }
            Kind::Ellipsis if at == 0 => return 1,
            Kind::Open if opens_item(rest, token.text) => return at + 1,
            Kind::Open => (depth, values) = (depth + 1, if depth == 0 { 0 } else { values }),
            Kind::Close => {
                let is_item = depth == 1 && (values > 1 || tokens[at - 1].kind == Kind::Ellipsis);
                match rest.first() {
                    Some(next) if is_item && next.text == "," => return at + 2,
                    Some(next)
                        if is_item && (next.kind == Kind::Close || next.text == tokens[0].text) =>
                    {
                        return at + 1;
                    }
                    _ => depth = depth.saturating_sub(1),
                }
            }
            Kind::Mark if is_prompt && token.is_mark(":?") => return at + 1,
            _ => {
                values += usize::from(token.is_value() || token.is_link());
                is_prompt |= token.sense == Sense::Disks;
            }
        }
    }
    tokens.len()
}

/// Where so many open brackets close, if they do so soon and before a blank line.
fn closing(tokens: &[Token], mut depth: usize) -> Option<usize> {
    let is_blank = |&at: &usize| {
        tokens[at].kind == Kind::LineEnd && (at == 0 || tokens[at - 1].kind == Kind::LineEnd)
    };
    let most = if depth == 0 { 0 } else { tokens.len().min(MAX_ITEM) };
    (0..most).take_while(|at| !is_blank(at)).find(|&at| {
        depth = depth + usize::from(tokens[at].kind == Kind::Open)
            - usize::from(tokens[at].kind == Kind::Close);
        depth == 0
    })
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
    matches!(tokens, [first, next, ..] if (first.kind == Kind::Comment && !next.is_mark(",;|")) || (first.text == ";" && next.text == "("))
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
                records.iter().filter(|it| it.family.is_some()).map(|it| (it.line, it.text));
            let expected = [(1, "A C"), (2, "[1,\n0,2],"), (4, "[2,0,1]"), (5, "B C;"), (5, "A B")];
            assert_eq!(Vec::from_iter(moves), expected);
        });
    }
}
