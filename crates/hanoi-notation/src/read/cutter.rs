//! Cuts a window of text into records: lines, pieces of lines, and the items of bracketed lists.

use std::rc::Rc;

use super::brackets::{MAX_ITEM, ends_item, group, is_comment, opens_list};
use super::operand::{self, Operand, Sort};
use super::record::{Form, Record, Waypoint, is_commentary, shape, words};
use super::token::{Kind, Token};
use super::{brief::Brief, header::Header, pieces};

pub fn records<'a>(
    text: &'a str,
    tokens: &'a [Token<'a>],
    start: &Waypoint,
    brief: &'a Brief,
) -> Vec<Record<'a>> {
    let mut cutter = Cutter {
        text,
        rest: tokens,
        at: Waypoint { offset: 0, ..start.clone() },
        brief,
        records: Vec::new(),
    };
    while let [first, ..] = cutter.rest {
        let line = || cutter.rest.iter().position(Token::ends_line).unwrap_or(cutter.rest.len());
        match first.kind {
            Kind::Think { is_start } => {
                let is_lone = !is_start && !cutter.at.is_thinking;
                (cutter.at.is_thinking, cutter.at.is_in_list) = (is_start, false);
                cutter.take(1, if is_lone { Form::Forget } else { Form::Silent });
            }
            _ if cutter.at.is_thinking => cutter.take(line(), Form::Silent),
            _ if opens_list(cutter.rest) => {
                (cutter.at.is_in_list, cutter.at.header) = (true, None);
                cutter.take(1, Form::Opening);
            }
            _ if is_comment(
                cutter.rest,
                cutter.at.is_in_list || cutter.at.is_mid_line || cutter.at.header.is_some(),
            ) =>
            {
                cutter.take(line(), Form::Silent)
            }
            _ if cutter.at.is_in_list => cutter.item(),
            _ => cutter.line(),
        }
    }
    cutter.records
}

struct Cutter<'a> {
    text: &'a str,
    rest: &'a [Token<'a>],
    at: Waypoint,
    brief: &'a Brief,
    records: Vec<Record<'a>>,
}

impl<'a> Cutter<'a> {
    /// The rest of a line, up to a list or a comment.
    fn line(&mut self) {
        let (mut values, tokens) = (0, self.rest);
        let is_end = |&at: &usize| {
            values += usize::from(tokens[at].is_value());
            let is_in_cell = at > 0 && self.at.header.is_some() && values > 0;
            tokens[at].ends_line()
                || (at > 0 && !is_in_cell && opens_list(&tokens[at..]))
                || (at > 0 && self.at.is_in_list && ends_item(tokens, at))
                || (values > 1 && is_comment(&tokens[at..], true))
        };
        let line = &tokens[..(0..tokens.len()).find(is_end).unwrap_or(tokens.len())];
        if self.table(line) {
            return;
        }
        let prompt = pieces::prompt(line, self.brief.puzzle.disks()).unwrap_or(0);
        if prompt > 0 {
            self.push(prompt, Form::Plain, Vec::new());
        }
        let is_doubtful =
            line[..prompt].iter().rev().skip(1).any(|token| token.kind == Kind::Number);
        let (line, mut form) =
            (&line[prompt..], if is_doubtful { Form::Prompted } else { Form::Plain });
        let operands = operand::all(line);
        let cuts = pieces::cuts(line, &operands, &self.brief.lexer);
        if cuts.is_empty() {
            return self.push(line.len(), form, operand::of_move(line, operands));
        }
        let mut start = 0;
        for end in cuts.into_iter().chain([line.len()]) {
            self.take(end - start, form);
            (start, form) = (end, Form::Plain);
        }
    }

    /// The next thing within a list's brackets.
    fn item(&mut self) {
        let first = self.rest[0];
        let goes_on = || {
            matches!(self.rest, [_, comma, ..] if comma.is_mark(","))
                && self.rest[2..]
                    .iter()
                    .find(|it| !it.ends_line())
                    .is_some_and(|it| it.kind == Kind::Open)
        };
        if first.kind == Kind::Close
            && goes_on()
            && let Some(last) = self
                .records
                .last_mut()
                .filter(|last| last.tokens.last().is_some_and(Token::is_value))
        {
            // The item lost its opening bracket.
            last.form = Form::Unclosed;
            return self.take(1, Form::Silent);
        } else if first.kind == Kind::Close {
            let is_mid_sentence = self
                .rest
                .iter()
                .take(3)
                .take_while(|token| !token.ends_line())
                .any(|token| matches!(token.kind, Kind::Word(_)));
            self.take(1, Form::Closing { is_mid_sentence });
            (self.at.is_in_list, self.at.header) = (false, None);
            let last = self.records.len() - 1;
            return self.records[last].after = self.at.clone();
        } else if first.ends_line() || first.is_mark(",;") {
            return self.take(usize::from(!first.ends_line()), Form::Silent);
        }
        let lead =
            self.rest.iter().take(4).take_while(|token| !token.ends_line() && !token.is_mark(","));
        let Some(open) = lead
            .clone()
            .position(|token| token.kind == Kind::Open)
            .filter(|_| !lead.clone().any(Token::is_link))
        else {
            return self.line();
        };
        let inner = (open + 1..self.rest.len().min(MAX_ITEM))
            .filter(|&at| self.rest[at].kind == Kind::Open);
        let flat = self.rest[open + 1..]
            .iter()
            .take_while(|it| it.is_value() || it.is_mark(",") || it.ends_line())
            .count();
        let runs_into_next = flat > 3
            && self.rest.get(open + 1 + flat).is_some_and(|next| next.text == self.rest[open].text);
        match (
            group(&self.rest[open..]).filter(|_| !runs_into_next),
            inner.into_iter().find(|&at| opens_list(&self.rest[at..])),
        ) {
            _ if opens_list(&self.rest[open..]) => self.take(open, Form::Silent),
            // The item only wraps a list, as in `[{"moves": [[1, 0, 2], …]}]`.
            (length, Some(list))
                if length.is_none_or(|length| list < open + length)
                    && self.rest[list - 1].is_mark(":") =>
            {
                self.take(list, Form::Silent)
            }
            (Some(length), _) if self.table(&self.rest[..open + length]) => {}
            (Some(length), _) => self.take(open + length, Form::Plain),
            (None, _) => {
                let ends =
                    |at: &usize| self.rest[*at].ends_line() || self.rest[*at].kind == Kind::Open;
                self.take(
                    (open + 1..self.rest.len()).find(ends).unwrap_or(self.rest.len()),
                    Form::Unclosed,
                );
            }
        }
    }

    /// Takes the tokens if they are a table's header, the rule under it, or one of its rows.
    fn table(&mut self, tokens: &'a [Token<'a>]) -> bool {
        let is_rule = |line: &[Token]| line.iter().all(|token| token.kind == Kind::Mark);
        let ends_row =
            |it: &Token| it.ends_line() || (self.at.is_in_list && it.kind == Kind::Close);
        let next = || self.rest[tokens.len()..].split(ends_row).find(|line| !is_rule(line));
        let is_under_header = || self.records.last().is_some_and(|last| last.form == Form::Header);
        if let Some(header) = Header::of(self.text, tokens, next) {
            self.at.header = Some(Rc::new(header));
            self.push(tokens.len(), Form::Header, Vec::new());
        } else if !tokens.is_empty() && is_rule(tokens) && is_under_header() {
            self.push(tokens.len(), Form::Header, Vec::new());
        } else if let Some(row) = self.at.header.as_ref().and_then(|it| it.row(self.text, tokens)) {
            self.push(tokens.len(), Form::Row, row);
        } else {
            return false;
        }
        true
    }

    fn take(&mut self, length: usize, form: Form) {
        let tokens = &self.rest[..length];
        let has_move = matches!(form, Form::Plain | Form::Prompted | Form::Unclosed);
        self.push(
            length,
            form,
            if has_move { operand::of_move(tokens, operand::all(tokens)) } else { Vec::new() },
        );
    }

    /// Makes a record of the next tokens, and passes over the end of the line if they reach it.
    fn push(&mut self, length: usize, form: Form, mut operands: Vec<Operand<'a>>) {
        let (tokens, at) = (&self.rest[..length], &mut self.at);
        let is_end = |token: &Token| matches!(token.kind, Kind::LineEnd { .. } | Kind::Break);
        let takes_end = self.rest.get(length).is_some_and(is_end)
            && (length == 0 || !at.is_in_list || form == Form::Silent);
        let (line, first, is_first_on_line) = (at.line_ends + 1, at.filled + 1, !at.is_mid_line);
        for token in self.rest.split_off(..length + usize::from(takes_end)).unwrap_or_default() {
            (at.offset, at.is_mid_line) =
                (token.end(), token.kind != Kind::Break || at.is_mid_line);
            if let Kind::LineEnd { is_blank } = token.kind {
                (at.line_ends, at.filled) = (at.line_ends + 1, at.filled + u64::from(!is_blank));
                at.is_mid_line = false;
            }
        }
        if let [only @ Operand { sort: Sort::Number, cue: None, .. }] = operands[..]
            && let Some(halves) = only.halves()
            && (tokens.len() <= 2 || matches!(tokens, [_, close, _] if close.kind == Kind::Close))
        {
            operands = halves.map(|text| Operand { text, sort: Sort::Digit, ..only }).into();
        }
        let shape = shape(tokens, &operands, form == Form::Row, at.is_in_list);
        let (from, to) =
            (tokens.first().map_or(0, |first| first.start), tokens.last().map_or(0, Token::end));
        self.records.push(Record {
            form,
            is_item: at.is_in_list,
            text: &self.text[from..to],
            tokens,
            words: if form == Form::Row { 0 } else { words(tokens, &operands) },
            is_commentary: form != Form::Row && is_commentary(tokens, &operands),
            operands,
            shape,
            line,
            filled: first..=at.filled + u64::from(at.is_mid_line),
            is_first_on_line,
            after: at.clone(),
        });
    }
}

#[cfg(test)]
mod tests {
    use hanoi_solvers::Puzzle;

    use super::*;

    #[test]
    fn a_text_is_cut_into_lines_and_items() {
        let text =
            "<think>A C</think>A C # or 9\n{\"moves\": [[1,\n0,2], // [9,9]\n[2,0,1]]} B C; A B";
        let brief = Brief::new(&Puzzle::tower(3).unwrap(), Vec::new());
        let tokens = brief.tokens(text, false, usize::MAX);
        let records = records(text, &tokens, &Waypoint::default(), &brief);
        let moves = records.iter().filter(|record| !record.operands.is_empty());
        assert_eq!(
            Vec::from_iter(moves.map(|record| (record.line, record.is_item, record.text))),
            [
                (1, false, "A C"),
                (2, true, "[1,\n0,2]"),
                (4, true, "[2,0,1]"),
                (4, false, "B C;"),
                (4, false, "A B")
            ]
        );
    }
}
