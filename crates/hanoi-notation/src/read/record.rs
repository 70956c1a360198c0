//! Cuts a window of text into records, each of which holds one move at most: a line, a piece of a line,
//! or an item of a bracketed list.

use std::{iter::successors, ops::RangeInclusive, rc::Rc};

use super::operand::{self, Operand, Sort};
use super::token::{Kind, Token};
use super::words::{Cue, Sense};
use super::{brief::Brief, header::Header, pieces};

/// An item of a list closes its bracket within so many tokens.
const MAX_ITEM: usize = 200;

/// A point of the input, with all that is needed to read on from there.
#[derive(Clone, Debug, Default)]
pub struct Waypoint {
    /// Where it is in the window.
    pub offset: usize,
    pub line_ends: u64,
    /// How many of those lines were not blank.
    pub filled: u64,
    pub is_mid_line: bool,
    pub is_in_list: bool,
    is_thinking: bool,
    header: Option<Rc<Header>>,
}

impl Waypoint {
    /// Whether the same text would be read alike from both.
    pub fn is_like(&self, other: &Self) -> bool {
        let state = |at: &Self| (at.is_mid_line, at.is_in_list, at.is_thinking);
        state(self) == state(other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// What follows a prompt with a number. `3 disks: A -> C` may be the first move, or a call.
    Prompted,
    Header,
    Row,
    /// The brackets round a list.
    Opening,
    Closing {
        is_mid_sentence: bool,
    },
    /// An item that lacks one of its brackets.
    Unclosed,
    /// A `</think>` without its start: all before it was a model's thinking.
    Forget,
    /// A comment, a thought or a separator.
    Silent,
}

#[derive(Debug)]
pub struct Record<'a> {
    pub form: Form,
    pub is_item: bool,
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub operands: Vec<Operand<'a>>,
    /// Its operands' cues and sorts, packed, with unknown words as names.
    /// Records of one shape are read alike, whatever their words.
    pub shape: u64,
    words: u64,
    /// Whether it speaks of several disks, of the task or of code, as `Move 3 disks from A to B` does.
    pub is_commentary: bool,
    pub line: u64,
    /// Its lines, counted without the blank ones.
    pub filled: RangeInclusive<u64>,
    pub is_first_on_line: bool,
    pub after: Waypoint,
}

impl<'a> Record<'a> {
    pub fn has(&self, cue: Cue) -> bool {
        self.operands.iter().any(|it| it.is(cue))
    }

    pub fn is_linked(&self) -> bool {
        self.has(Cue::From) || self.has(Cue::To)
    }

    pub fn is_bracketed(&self) -> bool {
        self.shape & 1 == 1
    }

    /// Its words and arrows.
    pub fn wording(&self) -> impl Iterator<Item = &'a str> + Clone {
        let rests = successors(Some(self.words), |bits| Some(bits & bits.wrapping_sub(1)));
        let places = rests.take_while(|&bits| bits != 0).map(u64::trailing_zeros);
        places.map(|at| self.tokens[at as usize].text)
    }
}

/// A bit for each of the first tokens that is a word or an arrow, and no operand. A run of characters in a
/// script without spaces counts as its first.
fn words(tokens: &[Token], operands: &[Operand]) -> u64 {
    let runs_on = |at: usize| {
        at > 0
            && tokens[at].text.starts_with(|c| c > '\u{2e7f}')
            && tokens[at - 1].is_wording()
            && !tokens[at].is_link()
    };
    let is_operand = |at| operands.iter().any(|it| it.at == at && !it.text.is_empty());
    let is_word = |&at: &usize| tokens[at].is_wording() && !runs_on(at) && !is_operand(at);
    (0..tokens.len().min(64)).filter(is_word).map(|at| 1 << at).sum()
}

fn is_commentary(tokens: &[Token], operands: &[Operand]) -> bool {
    let last_peg = operands.iter().rfind(|it| it.is(Cue::To) || it.is(Cue::From));
    let (start, end) =
        (operands.first().map_or(0, |it| it.at), last_peg.map_or(tokens.len(), |it| it.at));
    let is_task = match &tokens[tokens.iter().take_while(|it| it.kind == Kind::Mark).count()..] {
        // `Goal` alone may be a peg.
        [first, next, ..] => {
            first.sense() == Sense::Task && (!first.is_value() || next.is_mark(":"))
        }
        _ => false,
    };
    let is_tower =
        |pair: &[Token]| pair[0].text.eq_ignore_ascii_case("tower") && pair[1].is_wording();
    let is_plural = |token: &Token| matches!(token.sense(), Sense::Disks | Sense::Code);
    is_task || tokens[..start].windows(2).any(is_tower) || tokens[..end].iter().any(is_plural)
}

/// Whether the last operand is within brackets that are no call's, as in `[1, 2]` but not in `move(1, 2)`.
fn is_bracketed(tokens: &[Token], operands: &[Operand]) -> bool {
    let lead = &tokens[..operands.last().map_or(0, |last| last.at)];
    let Some(at) = lead.iter().rposition(|token| matches!(token.kind, Kind::Open | Kind::Close))
    else {
        return false;
    };
    let stands_alone = at == 0 || lead[at - 1].is_mark(":=,;") || lead[at - 1].kind == Kind::Open;
    let is_plain = lead[at].text == "{" || !lead[at..].iter().any(Token::is_wording);
    lead[at].kind == Kind::Open && (lead[at].text == "[" || (stands_alone && is_plain))
}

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

    /// Takes the tokens if they are a table's header or one of its rows.
    fn table(&mut self, tokens: &'a [Token<'a>]) -> bool {
        let last = self
            .records
            .iter()
            .rposition(|last| !last.tokens.is_empty() && last.form != Form::Silent);
        let headers = last.map_or(0, |last| {
            self.records[..=last].iter().rev().take_while(|it| it.form == Form::Header).count()
        });
        let is_rule = headers > 0
            && !tokens.is_empty()
            && tokens.iter().all(|token| token.kind == Kind::Mark);
        let header = Header::of(self.text, tokens, &self.rest[tokens.len()..]);
        if header.is_some() || is_rule {
            self.at.header = header.map(Rc::new).or(self.at.header.take());
            self.push(tokens.len(), Form::Header, Vec::new());
        } else if let Some(operands) =
            self.at.header.as_ref().and_then(|it| it.row(self.text, tokens))
        {
            self.push(tokens.len(), Form::Row, operands);
        } else {
            // What no row follows was a sentence.
            if let Some(last) = last.filter(|_| headers > 0 && !tokens.is_empty()) {
                self.records[last + 1 - headers..=last]
                    .iter_mut()
                    .for_each(|it| it.form = Form::Plain);
                self.at.header = None;
            }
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
        if let [Operand { text, sort: Sort::Number, cue: None, at }] = operands[..]
            && text.len() == 2
            && tokens.len() <= 2
        {
            operands = [&text[..1], &text[1..]]
                .map(|text| Operand { text, sort: Sort::Digit, cue: None, at })
                .into();
        }
        let is_bracketed = at.is_in_list || is_bracketed(tokens, &operands);
        let code = |it: &Operand| 4 * it.cue.map_or(1, |cue| 2 + cue as u64) + it.sort as u64 % 3;
        let shape = operands.iter().take(12).fold(0, |shape, it| shape << 5 | code(it));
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
            shape: shape << 2 | u64::from(form == Form::Row) << 1 | u64::from(is_bracketed),
            line,
            filled: first..=at.filled + u64::from(at.is_mid_line),
            is_first_on_line,
            after: at.clone(),
        });
    }
}

/// `#` and `//` begin a comment in a list or a table, or after a move. A planner's begins with `;`.
fn is_comment(tokens: &[Token], is_allowed: bool) -> bool {
    match tokens {
        [first, next, ..] if first.text == ";" => next.text == "(" && !is_allowed,
        [first, next, ..] if first.kind == Kind::Mark && is_allowed => {
            first.text == "//"
                || (first.text == "#" && next.kind != Kind::Number && !next.is_mark(",;|"))
        }
        _ => false,
    }
}

/// The length of the bracket at the start, if it closes soon and holds no blank line.
fn group(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let mut own = tokens
        .iter()
        .take(MAX_ITEM)
        .take_while(|token| token.kind != Kind::LineEnd { is_blank: true });
    let closes = |token: &Token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0
    };
    own.position(closes).map(|close| close + 1)
}

/// Whether the token closes the list that the tokens before it are in.
fn ends_item(tokens: &[Token], at: usize) -> bool {
    let nearest = || {
        tokens[..at]
            .iter()
            .rev()
            .take(32)
            .find(|token| matches!(token.kind, Kind::Open | Kind::Close))
    };
    let is_close = tokens[at].kind == Kind::Close
        && nearest().is_none_or(|bracket| bracket.kind == Kind::Close);
    is_close || (tokens[at].kind == Kind::Open && tokens[at - 1].is_mark(","))
}

/// Whether a bracket's first item is a move in brackets, as in `[[1,0,2], …`, or a move and a comma.
fn opens_list(tokens: &[Token]) -> bool {
    let [Token { kind: Kind::Open, text: bracket, .. }, rest @ ..] = tokens else { return false };
    let mut rest = rest;
    while rest.first().is_some_and(Token::ends_line) || is_comment(rest, true) {
        rest = &rest[rest.iter().position(Token::ends_line).map_or(rest.len(), |end| end + 1)..];
    }
    let name = usize::from(
        *bracket == "["
            && rest.first().is_some_and(|first| matches!(first.kind, Kind::Word(_)))
            && rest.get(1).is_some_and(|open| open.text == "(" && open.start == rest[0].end()),
    );
    if rest.get(name).is_some_and(|first| first.kind == Kind::Open) {
        let item = &rest[name + 1..rest.len().min(MAX_ITEM)];
        let item = item.iter().take_while(|token| !matches!(token.kind, Kind::Close | Kind::Stack));
        return item.filter(|token| token.is_value() || token.is_link()).nth(1).is_some()
            && rest[name + 1].kind != Kind::Open;
    }
    let end = rest
        .iter()
        .take(24)
        .position(|token| matches!(token.kind, Kind::Open | Kind::Close) || token.is_mark(","));
    let is_move = |item: &[Token]| {
        let is_pair =
            matches!(item, [a, b] if matches!(a.kind, Kind::Name(_)) && a.end() == b.start);
        is_pair
            || (item.iter().any(Token::is_link)
                && item.iter().filter(|token| token.is_value()).count() > 1)
    };
    *bracket == "[" && end.is_some_and(|end| rest[end].kind == Kind::Mark && is_move(&rest[..end]))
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
                (4, false, "} B C;"),
                (4, false, "A B")
            ]
        );
    }
}
