//! Finds the values in a line, each with the cue that stands before it.

use super::lexer::Lexer;
use super::token::{Kind, Token};
use super::words::{Cue, Sense};

/// A record with more operands is no move.
pub const MAX_OPERANDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Name,
    Number,
    /// Half of two pegs that are written together, as in `13`.
    Digit,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    pub text: &'a str,
    pub sort: Sort,
    pub cue: Option<Cue>,
    /// What follows the operand before it: a mark, `w` for a word, or a space.
    pub joint: u8,
    pub may_be_peg: bool,
    /// The index of its token.
    pub at: usize,
}

impl<'a> Operand<'a> {
    pub fn new(tokens: &[Token<'a>], at: usize, cue: Option<Cue>, lexer: &Lexer) -> Self {
        let Token { kind, text, .. } = tokens[at];
        let sort = if kind == Kind::Number { Sort::Number } else { Sort::Name };
        let may_be_peg = sort == Sort::Name || lexer.may_be_peg(text);
        Self { text, sort, cue, joint: b' ', may_be_peg, at }
    }

    pub fn is_linked(&self) -> bool {
        matches!(self.cue, Some(Cue::From | Cue::To))
    }
}

/// Whether these operands are spelled alike, whatever their values and whatever stands before them.
pub fn same_shape(a: &[Operand], b: &[Operand]) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| (a.cue, a.sort) == (b.cue, b.sort))
        && a.iter().zip(b).skip(1).all(|(a, b)| a.joint == b.joint)
}

pub fn operands<'a>(tokens: &[Token<'a>], lexer: &Lexer) -> Vec<Operand<'a>> {
    let mut found = Vec::<Operand>::with_capacity(4);
    // The cue that waits for its value, and how many other words have come since.
    let mut waiting: Option<(Cue, usize)> = None;
    for (at, token) in tokens.iter().enumerate() {
        let link = waiting.filter(|(cue, _)| matches!(cue, Cue::From | Cue::To));
        if let Some(cue) = cue_at(tokens, at) {
            match (token.kind, found.last_mut()) {
                // An arrow with nothing before it is a bullet.
                (Kind::Arrow, None) => continue,
                (Kind::BackArrow, Some(last)) => last.cue = Some(Cue::To),
                // In the Dutch `naar de toren B`, `de` is an article.
                _ if token.text == "de" && link == Some((Cue::To, 0)) => continue,
                _ => {}
            }
            waiting = Some((cue, 0));
        } else if link.is_some() && is_article(&tokens[at..]) {
            continue;
        } else if token.is_value()
            || (link.is_some_and(|(_, words)| words == 0) && is_unknown_peg(tokens, at))
        {
            let cue = match (token.kind, token.sense, waiting.take()) {
                (Kind::Field, Sense::Cue(cue), _) => Some(cue),
                (Kind::DiskName, ..) if link.is_none() => Some(Cue::Disk),
                (.., waiting) => waiting.map(|(cue, _)| cue),
            };
            let joint = match found.last().map(|last| &tokens[last.at + 1]) {
                Some(next) if next.start == token.start => b' ',
                Some(next) if !matches!(next.kind, Kind::Word | Kind::Name) => {
                    next.text.as_bytes()[0]
                }
                _ => b'w',
            };
            found.push(Operand { joint, ..Operand::new(tokens, at, cue, lexer) });
        } else if token.is_wording() {
            // A link reaches over a word or two, as in `de la tour A`.
            waiting = link.map(|(cue, words)| (cue, words + 1)).filter(|&(_, words)| words <= 2);
        } else if token.is_mark(",;.|<") || matches!(token.kind, Kind::Close | Kind::Position) {
            waiting = None;
        }
    }
    // Two pegs may be written together, as in `13`.
    let is_pair = |it: &Operand| {
        it.cue.is_none() && it.text.len() == 2 && it.text.bytes().all(|it| it.is_ascii_digit())
    };
    let start = found.first().map_or(0, |it| it.at);
    let has_digits = lexer.pegs < 10 && lexer.labels.iter().all(|label| label.len() == 1);
    if has_digits && found.iter().all(is_pair) && !tokens[start..].iter().any(Token::is_wording) {
        return found.into_iter().flat_map(halves).collect();
    }
    found
}

/// Leaves one operand to each cue. In `A -> 1 -> C` the last arrow leads to the target, and in `(move d1 d2 d3)`
/// the first disk moves. What stands before a list, as in `{"from": "A", "to": "C", "moves": [`, is no move.
pub fn of_one_move<'a>(tokens: &[Token], mut operands: Vec<Operand<'a>>) -> Vec<Operand<'a>> {
    operands.retain(|_| tokens[tokens.len() - 1].kind != Kind::Open);
    for at in 0..operands.len().min(MAX_OPERANDS) {
        let others = if operands[at].is_linked() { &operands[at + 1..] } else { &operands[..at] };
        if others.iter().any(|it| it.cue == operands[at].cue) {
            operands[at].cue = None;
        }
    }
    operands
}

fn halves(pair: Operand) -> [Operand; 2] {
    let half = Operand { sort: Sort::Digit, may_be_peg: true, ..pair };
    [Operand { text: &pair.text[..1], ..half }, Operand { text: &pair.text[1..], joint: 0, ..half }]
}

/// A name such as `source` is a cue in `source: A` and in `from source A`, and a peg in `from source to spare`.
fn cue_at(tokens: &[Token], at: usize) -> Option<Cue> {
    let Sense::Cue(cue) = tokens[at].sense else { return None };
    if tokens[at].kind != Kind::Name {
        return (tokens[at].kind != Kind::Field).then_some(cue);
    }
    let is_linked = at > 0 && tokens[at - 1].is_link();
    let mut after =
        tokens[at + 1..].iter().filter(|it| !matches!(it.sense, Sense::Peg | Sense::Filler));
    let (next, third) = (after.next()?, after.next());
    // Neither the Spanish `de origen a destino` nor the next step in `source to target 2.` is its value.
    let is_role = |it: &Token| it.kind == Kind::Name && it.text.len() > 1;
    let is_after_role =
        tokens[..at].iter().rev().take(2).find(|it| it.is_value()).is_some_and(is_role);
    let is_other = if next.text == "a" {
        third.is_some_and(Token::is_value)
    } else {
        is_after_role && next.kind == Kind::Number
    };
    let is_plain = next.kind == Kind::Number || next.text.len() == 1 || tokens[at].text == "via";
    let has_value =
        next.is_value() && !is_other && (is_plain || (is_linked && next.sense == Sense::Other));
    (has_value || (next.is_mark(":=") && !is_linked)).then_some(cue)
}

/// The `a` of the Portuguese `para a torre B` is no peg.
fn is_article(tokens: &[Token]) -> bool {
    matches!(tokens, [a, noun, peg, ..] if a.text == "a" && noun.sense == Sense::Peg && peg.is_value())
}

/// Whether a word after a link is all that it leads to, as in `from red to green` but not in `to make room`.
fn is_unknown_peg(tokens: &[Token], at: usize) -> bool {
    let ends = |next: &Token| next.is_link() || next.kind == Kind::Close || next.is_mark(",;.|");
    tokens[at].is_wording() && tokens.get(at + 1).is_none_or(ends)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::{brief, tokens};

    #[test]
    fn values_get_their_cues() {
        for (line, expected) in [
            ("Move 3: disk 1 to C from A", "3 Disk=1 To=C From=A"),
            ("from source to aux, to make room", "From=source To=aux"),
            ("source=0 target=2", "From=0 To=2"),
            ("B <- C", "To=B From=C"),
            ("from here to there", "From=here To=there"),
            ("13", "1 3"),
        ] {
            let show =
                |it: Operand| it.cue.map_or(String::new(), |cue| format!("{cue:?}=")) + it.text;
            let found = operands(&tokens(line), &brief().lexer).into_iter().map(show);
            assert_eq!(Vec::from_iter(found).join(" "), expected);
        }
    }
}
