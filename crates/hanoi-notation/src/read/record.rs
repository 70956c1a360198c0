//! A piece of text that holds one move at most.

use std::rc::Rc;

use super::header::Header;
use super::operand::{Operand, Sort};
use super::token::{Kind, Token};
use super::words::{Cue, Sense};

/// A line with more operands is no move.
const MAX_OPERANDS: usize = 8;

/// A point of the input, with all that is needed to read on from there.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// Where it is in the window.
    pub offset: usize,
    pub line_ends: u64,
    /// How many lines that are not blank have begun.
    pub filled: u64,
    pub is_mid_line: bool,
    pub is_in_comment: bool,
    pub is_thinking: bool,
    pub header: Option<Rc<Header>>,
    /// It waits for the next record that could be a move.
    pub frame: Option<Frame>,
}

/// A header or an opening bracket, whose lines belong to the list that follows.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub is_bracket: bool,
    pub line: u64,
    pub filled: u64,
}

impl Place {
    pub fn advance(&mut self, text: &str, offset: usize) {
        for (at, byte) in (self.offset..).zip(&text.as_bytes()[self.offset..offset]) {
            if *byte == b'\n' || (*byte == b'\r' && text.as_bytes().get(at + 1) != Some(&b'\n')) {
                (self.line_ends, self.is_mid_line) = (self.line_ends + 1, false);
            } else if !self.is_mid_line && *byte > b' ' {
                (self.filled, self.is_mid_line) = (self.filled + 1, true);
            }
        }
        self.offset = offset;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// It speaks of several disks, of the task or of code, as `Move 3 disks from A to B` does.
    Commentary,
    /// What follows a prompt with a number. `3 disks: A -> C` may be the first move, or a call.
    Prompted,
    /// One of several on a line.
    Piece,
    Header,
    Row,
    /// A `</think>` without its start: all before it was a model's thinking.
    Forget,
}

/// A record's cues and sorts, packed, and a hash of its words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wording(u64, u64);

/// What the moves of one list have in common, whatever their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub is_comment: bool,
    pub is_row: bool,
    pub is_linked: bool,
    /// Where no link shows the pegs, brackets tell one list from another, and so does the count of bare numbers.
    pub is_bracketed: bool,
    pub numbers: usize,
    pub pegs: Sort,
}

#[derive(Debug)]
pub struct Record<'a> {
    pub form: Form,
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub operands: Vec<Operand<'a>>,
    pub words: Vec<&'a str>,
    pub wording: Wording,
    /// None if it cannot be a move.
    pub family: Option<Family>,
    /// What begins a list with this record.
    pub frame: Option<Frame>,
    /// Whether it has the bracket that opens or closes a list, and whether it has a move's own brackets.
    pub opens: bool,
    pub closes: bool,
    pub is_bracketed: bool,
    /// The number of its first line, and the same without the blank lines.
    pub line: u64,
    pub first_filled: u64,
    /// Whether the text ends with it.
    pub is_last: bool,
    pub after: Place,
}

impl<'a> Record<'a> {
    /// Moves the place to the record's end.
    pub fn new(
        text: &'a str,
        tokens: &'a [Token<'a>],
        mut operands: Vec<Operand<'a>>,
        mut form: Form,
        at: &mut Place,
    ) -> Self {
        let start = tokens.first().map_or(at.offset, |it| it.start);
        at.advance(text, start);
        let (line, first_filled) = (at.line_ends + 1, at.filled + u64::from(!at.is_mid_line));
        at.advance(text, tokens.last().map_or(start, Token::end));

        // What stands before a list's bracket is no move, as in `{"from": "A", "to": "C", "moves": [`.
        operands.retain(|_| tokens[tokens.len() - 1].kind != Kind::Open);
        // In `A -> 1 -> C` the last arrow leads to the target. In `(move d1 d2 d3)` the first disk moves.
        for at in 0..operands.len().min(MAX_OPERANDS) {
            let others =
                if operands[at].is_linked() { &operands[at + 1..] } else { &operands[..at] };
            if others.iter().any(|it| it.cue == operands[at].cue) {
                operands[at].cue = None;
            }
        }
        if matches!(form, Form::Plain | Form::Piece | Form::Prompted)
            && is_commentary(tokens, &operands)
        {
            form = Form::Commentary;
        }
        let is_word = |at: usize| {
            form != Form::Row
                && tokens[at].is_wording()
                && operands.binary_search_by_key(&at, |it| it.at).is_err()
        };
        let word = |at: usize| if tokens[at].kind == Kind::Word { tokens[at].text } else { "->" };
        let words = Vec::from_iter((0..tokens.len()).filter(|&at| is_word(at)).map(word));
        let (opens, closes, is_bracketed) = brackets(tokens, &operands);
        let family = family(&operands, form, is_bracketed, at.is_in_comment);

        let own = Frame { is_bracket: opens, line, filled: first_filled };
        if (opens && !tokens.iter().any(|it| it.sense == Sense::Code))
            || (form == Form::Header && at.frame.is_none())
        {
            at.frame = Some(own);
        } else if family.is_none()
            && form != Form::Header
            && !at.is_in_comment
            && (closes || !words.is_empty())
        {
            at.frame = None;
        }
        let code = |it: &Operand| it.cue.map_or(7, |cue| cue as u64) << 2 | it.sort as u64;
        let shape = operands.iter().fold(1, |shape, it| shape << 5 | code(it));
        let letters = words.iter().flat_map(|word| word.bytes());
        let hash = letters
            .fold(0, |hash: u64, it| hash.rotate_left(7) ^ u64::from(it.to_ascii_lowercase()));
        Self {
            form,
            text: &text[start..at.offset],
            tokens,
            operands,
            words,
            wording: Wording(shape, hash),
            family,
            frame: at
                .frame
                .take_if(|_| family.is_some_and(|it| !it.is_comment))
                .filter(|it| it.is_bracket || form == Form::Row),
            opens,
            closes,
            is_bracketed,
            line,
            first_filled,
            is_last: text[at.offset..].bytes().all(|byte| byte == b' '),
            after: at.clone(),
        }
    }

    pub fn column(&self, cue: Cue) -> Option<usize> {
        self.operands.iter().position(|it| it.cue == Some(cue))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|it| it.kind == kind)
    }
}

/// Whether the tokens open a list, whether they close one, and whether a bracket holds the last two operands.
fn brackets(tokens: &[Token], operands: &[Operand]) -> (bool, bool, bool) {
    let (mut open, mut closes, mut is_bracketed) = (Vec::new(), false, false);
    for (at, token) in tokens.iter().enumerate() {
        match (token.kind, operands) {
            (Kind::Open, _) => open.push(at),
            (Kind::Close, _) if open.is_empty() => closes |= at == 0 || token.text == "]",
            (Kind::Close, [.., a, b]) => is_bracketed |= open.pop() < Some(a.at) && b.at < at,
            (Kind::Close, _) => _ = open.pop(),
            _ => {}
        }
    }
    (open.iter().any(|&at| tokens[at].text == "[" || at + 1 == tokens.len()), closes, is_bracketed)
}

fn family(
    operands: &[Operand],
    form: Form,
    is_bracketed: bool,
    is_comment: bool,
) -> Option<Family> {
    let link = operands.iter().rfind(|it| it.is_linked());
    let mut names = operands.iter().filter(|it| it.sort == Sort::Name);
    let pegs = link.or(names.nth(1)).or(operands.last())?.sort;
    let has_pegs = link.is_some() || operands.iter().filter(|it| it.may_be_peg).count() > 1;
    (has_pegs && form != Form::Commentary && (2..=MAX_OPERANDS).contains(&operands.len()))
        .then_some(Family {
            is_comment,
            is_row: form == Form::Row,
            is_linked: link.is_some(),
            is_bracketed: link.is_none() && is_bracketed,
            numbers: if link.is_none() && pegs == Sort::Number { operands.len() } else { 0 },
            pegs,
        })
}

fn is_commentary(tokens: &[Token], operands: &[Operand]) -> bool {
    let start = operands.first().map_or(0, |it| it.at);
    let end = operands.iter().rfind(|it| it.is_linked()).map_or(tokens.len(), |it| it.at);
    let is_task = match &tokens[tokens.iter().take_while(|it| it.kind == Kind::Mark).count()..] {
        // `Goal` alone may be a peg.
        [first, next, ..] => first.sense == Sense::Task && (!first.is_value() || next.is_mark(":")),
        _ => false,
    };
    // `The tower went from A to C`
    let is_tower =
        |pair: &[Token]| pair[0].text.eq_ignore_ascii_case("tower") && pair[1].is_wording();
    is_task
        || tokens[..start].windows(2).any(is_tower)
        || tokens[..end].iter().any(|it| matches!(it.sense, Sense::Disks | Sense::Code))
}
