//! A piece of text that holds one move at most.

use super::operand::{self, MAX_OPERANDS, Operand, Sort};
use super::place::{Frame, Place};
use super::token::{Kind, Token};
use super::words::{Cue, Sense};

#[derive(Debug)]
pub struct Record<'a> {
    pub form: Form,
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub operands: Vec<Operand<'a>>,
    /// Its words that are no operands. Every arrow is `->`.
    pub words: Vec<&'a str>,
    pub wording: Wording,
    /// What begins a list with this record.
    pub frame: Option<Frame>,
    /// Whether it has the bracket that opens or closes a list, and whether it has a move's own.
    pub opens: bool,
    pub closes: bool,
    pub is_bracketed: bool,
    /// The number of its first line, and the same without the blank lines.
    pub line: u64,
    pub first_filled: u64,
    /// Whether the text ends with it, in the middle of a line.
    pub is_last: bool,
    pub after: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// One of several on a line.
    Piece,
    /// What follows a prompt with a number. `3 disks: A -> C` may be the first move, or a call.
    Prompted,
    /// It speaks of several disks, of the task or of code, as `Move 3 disks from A to B` does.
    Commentary,
    Header,
    Row,
    /// A `</think>` without its start: all before it was a model's thinking.
    Forget,
}

/// Records of one wording differ only in their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wording {
    /// The cues and the sorts of the operands, packed, and a hash of the words.
    shape: u64,
    words: u64,
    pub family: Option<Family>,
}

/// What the moves of one list have in common, whatever their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Family {
    pub pegs: Sort,
    pub is_comment: bool,
    pub is_row: bool,
    /// Whether an arrow, `from`, `to` or a header shows the pegs.
    pub is_linked: bool,
    /// Failing that, brackets tell one list from another, and so does the count of bare numbers.
    pub is_bracketed: bool,
    pub numbers: usize,
}

impl<'a> Record<'a> {
    /// Moves the place to the record's end.
    pub fn new(
        text: &'a str,
        tokens: &'a [Token<'a>],
        operands: Vec<Operand<'a>>,
        form: Form,
        at: &mut Place,
    ) -> Self {
        let start = tokens.first().map_or(at.offset, |it| it.start);
        at.advance(text, start);
        let (line, first_filled) = (at.line_ends + 1, at.filled + u64::from(!at.is_mid_line));
        at.advance(text, tokens.last().map_or(start, Token::end));

        let operands = operand::of_one_move(tokens, operands);
        let is_table = matches!(form, Form::Header | Form::Row);
        let form =
            if !is_table && is_commentary(tokens, &operands) { Form::Commentary } else { form };
        let words = if form == Form::Row { Vec::new() } else { words(tokens, &operands) };
        let (opens, closes, is_bracketed) = brackets(tokens, &operands);
        let family = family(&operands, form, is_bracketed, at.is_in_comment);
        let mut record = Self {
            form,
            text: &text[start..at.offset],
            tokens,
            wording: wording(&operands, &words, family),
            operands,
            words,
            frame: None,
            opens,
            closes,
            is_bracketed,
            line,
            first_filled,
            is_last: text[at.offset..].bytes().all(|byte| byte == b' '),
            after: Place::default(),
        };
        (record.frame, record.after) = (at.frame_for(&record), at.clone());
        record
    }

    /// None if it cannot be a move.
    pub fn family(&self) -> Option<Family> {
        self.wording.family
    }

    pub fn column(&self, cue: Cue) -> Option<usize> {
        self.operands.iter().position(|it| it.cue == Some(cue))
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|it| it.kind == kind)
    }

    /// The token that stands so far from an operand.
    pub fn beside(&self, operand: &Operand, distance: isize) -> Option<&Token<'a>> {
        self.tokens.get(operand.at.wrapping_add_signed(distance))
    }
}

fn words<'a>(tokens: &[Token<'a>], operands: &[Operand]) -> Vec<&'a str> {
    let is_operand = |at| operands.binary_search_by_key(&at, |it| it.at).is_ok();
    let words = tokens.iter().enumerate().filter(|&(at, it)| it.is_wording() && !is_operand(at));
    words.map(|(_, it)| if it.kind == Kind::Word { it.text } else { "->" }).collect()
}

fn wording(operands: &[Operand], words: &[&str], family: Option<Family>) -> Wording {
    let code = |it: &Operand| it.cue.map_or(7, |cue| cue as u64) << 2 | it.sort as u64;
    let add = |hash: u64, byte: u8| hash.rotate_left(7) ^ u64::from(byte.to_ascii_lowercase());
    let words = words.iter().flat_map(|word| word.bytes()).fold(0, add);
    Wording { shape: operands.iter().fold(1, |shape, it| shape << 5 | code(it)), words, family }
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
    has_brackets: bool,
    is_comment: bool,
) -> Option<Family> {
    let link = operands.iter().rfind(|it| it.is_linked());
    let second_name = operands.iter().filter(|it| it.sort == Sort::Name).nth(1);
    let (pegs, is_linked) = (link.or(second_name).or(operands.last())?.sort, link.is_some());
    let has_pegs = is_linked || operands.iter().filter(|it| it.may_be_peg).count() > 1;
    let numbers = if !is_linked && pegs == Sort::Number { operands.len() } else { 0 };
    let (is_row, is_bracketed) = (form == Form::Row, has_brackets && !is_linked);
    (has_pegs && form != Form::Commentary && (2..=MAX_OPERANDS).contains(&operands.len()))
        .then_some(Family { pegs, is_comment, is_row, is_linked, is_bracketed, numbers })
}

fn is_commentary(tokens: &[Token], operands: &[Operand]) -> bool {
    let start = operands.first().map_or(0, |it| it.at);
    let end = operands.iter().rfind(|it| it.is_linked()).map_or(tokens.len(), |it| it.at);
    let is_task = match &tokens[tokens.iter().take_while(|it| it.kind == Kind::Mark).count()..] {
        // `Goal` alone may be a peg.
        [first, next, ..] => first.sense == Sense::Task && (!first.is_value() || next.is_mark(":")),
        _ => false,
    };
    // `The tower went from A to C` is about all the disks.
    let is_tower = |it: &[Token]| it[0].text.eq_ignore_ascii_case("tower") && it[1].is_wording();
    is_task
        || tokens[..start].windows(2).any(is_tower)
        || tokens[..end].iter().any(|it| matches!(it.sense, Sense::Disks | Sense::Code))
}
