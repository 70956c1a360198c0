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
        let is_link = |it: &Token| it.kind == Kind::Word && it.is_link();
        let is_target = token.kind != Kind::Open && tokens[..kept].last().is_some_and(is_link);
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
    let style = |first: &Token| [Kind::Open, Kind::Number].map(|kind| first.kind == kind);
    let (mut rest, mut stacks, mut disks) = (tokens, Vec::<Stack>::new(), Vec::new());
    loop {
        let (own_style, (label, own)) = (style(rest.first()?), stack(&mut rest)?);
        if own_style.contains(&true) && own.iter().any(|&disk| disk > 0) {
            disks.extend_from_slice(&own);
            disks.sort_unstable();
        }
        let is_new = label.is_empty() || stacks.iter().all(|it| it.0 != label);
        if own_style != style(&tokens[0]) || !is_new || !disks.is_sorted_by(|a, b| a < b) {
            return None;
        }
        stacks.push((label, own));
        if stacks.len() == pegs {
            return Some((tokens.len() - rest.len(), stacks));
        }
        rest =
            &rest[rest.iter().position(|it| !matches!(it.kind, Kind::Mark | Kind::LineEnd))?..];
    }
}

/// Takes numbers after a peg's name and a colon, or in brackets, or both.
fn stack<'a>(tokens: &mut &[Token<'a>]) -> Option<Stack<'a>> {
    let own = &tokens[usize::from(tokens.first()?.sense == Sense::Peg)..];
    let (label, mut rest) = match own {
        [open, ..] if open.kind == Kind::Open => ("", own),
        [peg, colon, ..] if peg.is_value() && colon.is_mark(":=") => (peg.text, &own[2..]),
        [peg, open, ..] if peg.kind == Kind::Name && open.text == "[" => (peg.text, &own[1..]),
        _ => return None,
    };
    let is_open = rest.first().is_some_and(|it| it.kind == Kind::Open);
    let is_inside = |it: &&Token| match it.kind {
        Kind::LineEnd => is_open,
        kind => matches!(kind, Kind::Number | Kind::Ellipsis) || it.text == ",",
    };
    rest = &rest[usize::from(is_open)..];
    let disks = rest.split_off(..rest.iter().take_while(is_inside).count())?;
    if is_open && rest.split_off_first()?.kind != Kind::Close {
        return None;
    }
    *tokens = rest;
    Some((label, disks.iter().filter_map(|it| small(it.text)).collect()))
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
