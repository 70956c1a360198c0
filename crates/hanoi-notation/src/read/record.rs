//! A piece of text that holds one move at most.

use std::{iter::successors, ops::RangeInclusive, rc::Rc};

use super::header::Header;
use super::operand::Operand;
use super::token::{Kind, Token};
use super::words::{Cue, Sense};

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
    pub is_thinking: bool,
    pub header: Option<Rc<Header>>,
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
    /// See [`words`].
    pub words: u64,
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

    /// Whether it is whole, and no commentary.
    pub fn may_be_move(&self) -> bool {
        let has_all = self.operands.iter().all(|it| !it.text.is_empty());
        has_all && self.form != Form::Unclosed && !self.is_commentary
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
pub fn words(tokens: &[Token], operands: &[Operand]) -> u64 {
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

pub fn is_commentary(tokens: &[Token], operands: &[Operand]) -> bool {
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
    // The bracket of `[A C, A B]` is the whole list's.
    let is_own = tokens[lead.len()..].iter().any(|token| token.kind == Kind::Close);
    lead[at].kind == Kind::Open && is_own && (lead[at].text == "[" || (stands_alone && is_plain))
}

/// Five bits for each operand, and one each for a table's row and for brackets.
pub fn shape(tokens: &[Token], operands: &[Operand], is_row: bool, is_item: bool) -> u64 {
    let code = |it: &Operand| 4 * it.cue.map_or(1, |cue| 2 + cue as u64) + it.sort as u64 % 3;
    let codes = operands.iter().take(12).fold(0, |codes, it| codes << 5 | code(it));
    codes << 2 | u64::from(is_row) << 1 | u64::from(is_item || is_bracketed(tokens, operands))
}
