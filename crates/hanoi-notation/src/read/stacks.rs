//! Finds drawn positions, such as `[3, 2] [] [1]` or `A: 3 2 | B: | C: 1`, whose numbers are no moves.

use super::token::{Kind, Token, small};
use super::words::Sense;

/// A peg's label, which may be empty, and its disks.
pub type Stack<'a> = (&'a str, Vec<u32>);

/// Makes one token of each position.
pub fn collapse<'a>(text: &'a str, mut tokens: Vec<Token<'a>>, pegs: usize) -> Vec<Token<'a>> {
    // Every position has one of these, and plain sentences have none.
    if !tokens.iter().any(|it| it.kind == Kind::Open || it.is_mark(":=")) {
        return tokens;
    }
    let (mut at, mut kept) = (0, 0);
    while let Some(&(mut token)) = tokens.get(at) {
        // In `from A to C: …` the target is no label.
        let is_target = token.kind != Kind::Open
            && kept > 0
            && tokens[kept - 1].is_link()
            && tokens[kept - 1].kind == Kind::Word;
        if !is_target && let Some((length, _)) = position(&tokens[at..], pegs) {
            at += length - 1;
            token = Token::new(Kind::Position, &text[token.start..tokens[at].end()], token.start);
        }
        tokens[kept] = token;
        (at, kept) = (at + 1, kept + 1);
    }
    tokens.truncate(kept);
    tokens
}

/// A stack for each peg, and how many tokens they take. Unless the labels show what they are, no disk may
/// come twice, as it does in the moves `[1,0,2] [2,0,1] [1,2,1]`. Zeros may fill empty places.
pub fn position<'a>(tokens: &[Token<'a>], pegs: usize) -> Option<(usize, Vec<Stack<'a>>)> {
    let (mut rest, mut stacks) = (tokens, Vec::<Stack>::new());
    let mut disks = Vec::new();
    while stacks.len() < pegs {
        let is_between =
            |it: &&Token| !stacks.is_empty() && matches!(it.kind, Kind::Mark | Kind::LineEnd);
        rest = &rest[rest.iter().take_while(is_between).count()..];
        let (label, own) = stack(&mut rest)?;
        if tokens[0].kind == Kind::Open || tokens[0].kind == Kind::Number {
            disks.extend(own.iter().copied().filter(|_| own.iter().any(|&disk| disk > 0)));
            disks.sort_unstable();
        }
        let fits = |(other, _): &Stack| {
            if label.is_empty() { other.is_empty() } else { !["", label].contains(other) }
        };
        if !stacks.iter().all(fits) || !disks.is_sorted_by(|a, b| a < b) {
            return None;
        }
        stacks.push((label, own));
    }
    Some((tokens.len() - rest.len(), stacks))
}

/// Takes numbers after a peg's name and a colon, or in brackets, or both.
fn stack<'a>(tokens: &mut &[Token<'a>]) -> Option<Stack<'a>> {
    let has_noun = tokens.first()?.sense == Sense::Peg;
    let (label, rest) = match &tokens[usize::from(has_noun)..] {
        rest @ [open, ..] if open.kind == Kind::Open => (None, rest),
        [peg, colon, rest @ ..] if peg.is_value() && colon.is_mark(":=") => (Some(peg), rest),
        [peg, open, ..] if peg.kind == Kind::Name && open.text == "[" => {
            (Some(peg), &tokens[1 + usize::from(has_noun)..])
        }
        _ => return None,
    };
    let is_open = rest.first().is_some_and(|it| it.kind == Kind::Open);
    let is_inside = |it: &&Token| {
        matches!(it.kind, Kind::Number | Kind::Ellipsis)
            || it.text == ","
            || (is_open && it.kind == Kind::LineEnd)
    };
    let (own, after) = rest.split_at(
        usize::from(is_open) + rest.iter().skip(is_open.into()).take_while(is_inside).count(),
    );
    let is_whole = if is_open {
        after.first()?.kind == Kind::Close
    } else {
        has_noun || label?.kind == Kind::Name
    };
    is_whole.then(|| {
        *tokens = &after[usize::from(is_open)..];
        (label.map_or("", |it| it.text), own.iter().filter_map(|it| small(it.text)).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::tokens;

    #[test]
    fn positions_are_told_from_moves() {
        for (line, positions) in [
            ("A -> C [[3, 2], [], [1]]", "[3, 2], [], [1]"),
            ("A to B: A: 3 2 | B: 1 | C:", "A: 3 2 | B: 1 | C:"),
            ("[[1,0,2],[2,0,1],[1,2,1]]", ""),
        ] {
            let found = tokens(line).into_iter().filter(|token| token.kind == Kind::Position);
            assert_eq!(String::from_iter(found.map(|token| token.text)), positions);
        }
    }
}
