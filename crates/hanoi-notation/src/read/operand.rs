//! Finds the values in a line, each with the cue that stands before it.

use super::token::{self, Kind, Token};
use super::words::{Cue, Sense};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Name,
    Number,
    /// Half of two pegs that are written together, as in `13`.
    Digit,
    /// An unknown word where a peg belongs, as in `from red to green`. After a last arrow it is empty.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    pub text: &'a str,
    pub sort: Sort,
    pub cue: Option<Cue>,
    /// The index of its token.
    pub at: usize,
}

impl<'a> Operand<'a> {
    pub fn is(&self, cue: Cue) -> bool {
        self.cue == Some(cue)
    }

    /// Whether it has this cue, and is a value and not an unknown word.
    pub fn is_known(&self, cue: Cue) -> bool {
        self.is(cue) && self.sort != Sort::Unknown
    }

    /// Its two characters, if it could be two pegs that are written together, as in `13`.
    pub fn halves(&self) -> Option<[&'a str; 2]> {
        self.text.split_at_checked(1).filter(|_| self.text.len() == 2).map(Into::into)
    }
}

/// Every value, in order. A line with several moves has several of each cue.
pub fn all<'a>(tokens: &[Token<'a>]) -> Vec<Operand<'a>> {
    let mut operands = Vec::<Operand>::with_capacity(4);
    // The cue that waits for its value, and where it stands.
    let mut pending: Option<(Cue, usize)> = None;
    for (at, token) in tokens.iter().enumerate() {
        if let Some((Cue::To, link)) = pending
            && begins_move(tokens, at, link)
            && let Some(word) = unknown(tokens, pending, at)
        {
            operands.push(word);
            pending = None;
        }
        let operand = |sort, cue| Operand { text: token.text, sort, cue, at };
        let waiting = pending.map(|(cue, _)| cue);
        let is_link_waiting = matches!(waiting, Some(Cue::From | Cue::To));
        match (token.kind, cue_at(tokens, at)) {
            (Kind::Field(cue), _) => operands.push(operand(Sort::Name, Some(cue))),
            // In the Dutch `naar de toren B`, `de` is an article.
            (Kind::Word(_), Some(Cue::From))
                if pending.is_some_and(|(cue, since)| cue == Cue::To && since + 1 == at) => {}
            (_, Some(cue)) => {
                operands.extend(unknown(tokens, pending, at));
                let last = operands.last_mut().filter(|last| last.at + 1 == at && token.is_link());
                match (token.kind, last) {
                    (Kind::BackArrow, Some(last)) => last.cue = Some(Cue::To),
                    // In the chain `A -> 1 -> C`, only the last arrow leads to the target.
                    (Kind::Arrow, Some(last)) if last.is_known(Cue::To) => last.cue = None,
                    _ => {}
                }
                // An arrow with nothing before it is a bullet.
                let is_bullet = token.kind == Kind::Arrow
                    && tokens[..at].iter().rev().take(2).all(|before| {
                        !before.is_value() && (before.kind == Kind::Mark || token.text == ">")
                    });
                pending = (!is_bullet).then_some((cue, at));
            }
            // A total, as in `move 1 of 7` and `1/7`, but not in the moves `1/3 1/2`.
            (Kind::Number, _)
                if at >= 2
                    && tokens[at - 2].kind == Kind::Number
                    && ["of", "/"].contains(&tokens[at - 1].text)
                    && tokens.iter().filter(|it| it.is_value()).nth(3).is_some()
                    && ![at.wrapping_sub(5), at.wrapping_sub(4), at + 2, at + 3]
                        .iter()
                        .any(|&near| tokens.get(near).is_some_and(|it| it.text == "/")) => {}
            (Kind::Number, _) => {
                let is_disk =
                    token::prefix(token.text) == Sense::Cue(Cue::Disk) && !is_link_waiting;
                let sort = if token.text.starts_with(char::is_alphabetic) {
                    Sort::Name
                } else {
                    Sort::Number
                };
                operands.push(operand(sort, if is_disk { Some(Cue::Disk) } else { waiting }));
                pending = None;
            }
            (Kind::Name(_), _) => {
                // `First, move disk 1` and `To begin, move disk 1` name no peg.
                let is_first =
                    token.text.len() > 1 && (at == 0 || (at == 1 && waiting == Some(Cue::To)));
                let goes_on = tokens.len() > at + 4
                    && tokens[at + 1].is_mark(",:")
                    && !tokens[at + 2].is_value()
                    && !tokens[at + 2].is_link();
                if !(is_first && goes_on) {
                    let cue = waiting.filter(|_| is_link_waiting || waiting == Some(Cue::Via));
                    operands.push(operand(Sort::Name, cue));
                }
                pending = None;
            }
            (Kind::Word(_), _) if token.is_wording() => {
                // A link reaches over a word or two, as in `de la tour A`, but not in `how to move 1`.
                let reaches = |&(cue, since): &(Cue, usize)| {
                    is_link_waiting
                        && at - since <= 3
                        && (cue == Cue::From
                            || !operands.is_empty()
                            || tokens[since].kind == Kind::Arrow)
                };
                pending = pending.filter(reaches);
            }
            (Kind::Mark, _) if token.is_mark(",;.|") => {
                operands.extend(unknown(tokens, pending.take(), at))
            }
            (Kind::Close | Kind::Stack, _) => pending = None,
            _ => {}
        }
    }
    operands.extend(unknown(tokens, pending, tokens.len()));
    operands
}

/// Whether the value after a link belongs to the next move, as B does in `A -> what B -> C`, and 2 in
/// `1. 1 -> what 2. 1 -> 2`.
fn begins_move(tokens: &[Token], at: usize, link: usize) -> bool {
    let [value, next, rest @ ..] = &tokens[at..] else { return false };
    let is_source = next.is_link() && cue_at(tokens, at + 1) == Some(Cue::To);
    let is_step = value.kind == Kind::Number && ".):/".contains(next.text) && !rest.is_empty();
    value.is_value() && (is_source || (is_step && tokens[link].kind == Kind::Arrow))
}

/// The operands of one move. What follows the move, and cues that belong to other words, are left out.
pub fn of_move<'a>(tokens: &[Token<'a>], mut operands: Vec<Operand<'a>>) -> Vec<Operand<'a>> {
    for cue in [Cue::From, Cue::To] {
        // `to B, to make room`
        if operands.iter().any(|it| it.is_known(cue)) {
            operands.retain(|it| !it.is(cue) || it.sort != Sort::Unknown || it.text.is_empty());
        }
    }
    // `disco de tamaño 1 de A a B`
    if let Some(last) = operands.iter().rposition(|it| it.is(Cue::From)) {
        operands[..last]
            .iter_mut()
            .filter(|it| it.is(Cue::From) && it.sort == Sort::Number)
            .for_each(|it| it.cue = None);
    }
    // A planner's `(move d1 d2 peg3)` names a disk, and what it lies on before and after.
    let is_planned = |it: &Operand| it.sort == Sort::Name && !it.is(Cue::From) && !it.is(Cue::To);
    if let Some(disk) = operands.iter().position(is_planned)
        && operands[disk].is(Cue::Disk)
        && operands.iter().filter(|it| it.sort == Sort::Name).count() == 3
        && let Some([from, to]) =
            operands.get_mut(disk + 1..disk + 3).filter(|pair| pair.iter().all(is_planned))
    {
        (from.cue, to.cue) = (Some(Cue::From), Some(Cue::To));
    }
    let link = operands.iter().rposition(|it| it.is(Cue::From) || it.is(Cue::To));
    let is_whole = operands.iter().any(|it| it.is(Cue::To));
    let Some(end) = link.filter(|_| is_whole).or((operands.len() > 2).then_some(1)) else {
        return operands;
    };
    let since = operands[end].at;
    let drawing = tokens[since..]
        .iter()
        .position(|token| token.text == "[")
        .map_or(tokens.len(), |open| since + open);
    let is_list = is_whole && operands[end..].iter().filter(|it| it.cue.is_none()).count() > 2;
    let mut has_disk = operands[..=end].iter().any(|it| it.is(Cue::Disk));
    operands.retain(|it| match it.cue {
        _ if it.at <= since => true,
        // `A to C, onto disk 2`
        Some(Cue::Disk) if is_whole => {
            !tokens[it.at - 2].is_wording() && !std::mem::replace(&mut has_disk, true)
        }
        Some(_) => true,
        // A number before a word is a measure, as in `(3 ms)`.
        None => {
            it.at < drawing
                && !is_list
                && !(is_whole && tokens.get(it.at + 1).is_some_and(Token::is_wording))
        }
    });
    operands
}

/// A name such as `source` is a cue before a colon, or before a value that is no such name.
fn cue_at(tokens: &[Token], at: usize) -> Option<Cue> {
    match tokens[at].kind {
        Kind::Arrow => Some(Cue::To),
        Kind::BackArrow => Some(Cue::From),
        // `the top disk: 1 -> 3` and `No. 2 disk: 1 -> 3`
        Kind::Word(Sense::Cue(Cue::Disk))
            if at > 0
                && (tokens[at - 1].sense() == Sense::Which
                    || tokens[at - 1].kind == Kind::Number)
                && tokens.get(at + 1).is_some_and(|next| next.is_mark(":")) =>
        {
            None
        }
        Kind::Word(Sense::Cue(cue)) => Some(cue),
        Kind::Name(Sense::Cue(cue)) => {
            let mut after = tokens[at + 1..]
                .iter()
                .filter(|next| !matches!(next.sense(), Sense::Peg | Sense::Filler));
            let (next, is_linked) = (after.next()?, at > 0 && tokens[at - 1].is_link());
            let third = after.next();
            // The Spanish `de origen a destino`.
            let is_word = next.text == "a" && third.is_some_and(Token::is_value);
            // A move may end here, as in `source to target source to spare` and `source to target 2. …`.
            let is_role = |token: &Token| matches!(token.kind, Kind::Name(Sense::Cue(_)));
            let is_next_move = next.kind == Kind::Number || third.is_some_and(Token::is_link);
            let is_after_role = match &tokens[..at] {
                [.., role, joint] => is_role(role) && !joint.is_value(),
                _ => false,
            };
            let ends_move = is_next_move && is_after_role;
            let is_plain = next.kind == Kind::Number
                || next.text.len() == 1
                || tokens[at].text == "via"
                || (is_linked && tokens[at - 1].kind != Kind::Arrow);
            ((next.is_value() && is_plain && !is_word && !ends_move)
                || (next.is_mark(":=") && !is_linked))
                .then_some(cue)
        }
        _ => None,
    }
}

/// What a link leads to where no value follows it: the one word after it, or nothing after an arrow.
fn unknown<'a>(
    tokens: &[Token<'a>],
    pending: Option<(Cue, usize)>,
    end: usize,
) -> Option<Operand<'a>> {
    let (cue, since) = pending.filter(|(cue, _)| matches!(cue, Cue::From | Cue::To))?;
    let mut words = (since + 1..end).filter(|&at| tokens[at].is_wording());
    let is_arrow =
        matches!(tokens[since].kind, Kind::Arrow | Kind::BackArrow) && tokens[since].text != ">";
    let (text, at) = match (words.next(), words.next()) {
        (Some(at), None) => (tokens[at].text, at),
        (None, _)
            if is_arrow
                && since > 0
                && tokens[since - 1].is_value()
                && tokens.get(end).is_none_or(|next| next.kind == Kind::Mark) =>
        {
            ("", since)
        }
        _ => return None,
    };
    Some(Operand { text, sort: Sort::Unknown, cue: Some(cue), at })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::token::tokens;

    #[test]
    fn values_get_their_cues() {
        for (line, expected) in [
            ("Move 3 of 7: disk 1 to C from A (2 ms)", "3 Disk=1 To=C From=A"),
            ("from source to aux, to make room", "From=source To=aux"),
            ("source=0 target=2", "From=0 To=2"),
            ("a->1->b", "a 1 To=b"),
            ("B <- C", "To=B From=C"),
            ("from here to there", "From=here To=there"),
            ("(move d1 d2 peg3)", "Disk=d1 From=d2 To=peg3"),
            ("C ->", "C To="),
        ] {
            let tokens = tokens(line);
            let show =
                |it: Operand| it.cue.map_or(String::new(), |cue| format!("{cue:?}=")) + it.text;
            assert_eq!(
                Vec::from_iter(of_move(&tokens, all(&tokens)).into_iter().map(show)).join(" "),
                expected
            );
        }
    }
}
