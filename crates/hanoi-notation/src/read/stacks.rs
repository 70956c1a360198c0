//! Finds drawn stacks of disks, such as `[3, 2] [] [1]` or `Peg A: 3 2`, whose numbers are no moves.

use super::token::{Kind, Token, small};
use super::words::Sense;

/// Makes one token of each stack.
pub fn collapse<'a>(text: &'a str, tokens: Vec<Token<'a>>, pegs: usize) -> Vec<Token<'a>> {
    // Every stack has one of these, and plain sentences have none.
    if !tokens.iter().any(|token| token.kind == Kind::Open || token.is_mark(":=|")) {
        return tokens;
    }
    let (mut collapsed, mut at, mut ahead) = (Vec::with_capacity(tokens.len()), 0, 0);
    let (mut is_after_value, mut disks) = (false, Vec::new());
    while let Some(&token) = tokens.get(at) {
        // In `from A to C:` the colon begins no stack.
        let is_target =
            |length| length == 2 && token.kind != Kind::Open && at > 0 && tokens[at - 1].is_link();
        let length = stack(&tokens[at..]).filter(|&length| !is_target(length)).filter(|&length| {
            if ahead == 0 && is_position(&tokens[at..], pegs, &mut disks) {
                ahead = pegs;
            }
            // A peg may have a line of its own.
            let is_alone = !is_after_value && tokens.get(at + length).is_none_or(Token::ends_line);
            ahead > 0
                || (is_alone && token.kind != Kind::Open && !matches!(token.sense(), Sense::Cue(_)))
        });
        let stack = length.map(|length| &text[token.start..tokens[at + length - 1].end()]);
        collapsed.push(stack.map_or(token, |text| Token { kind: Kind::Stack, text, ..token }));
        ahead = ahead.saturating_sub(length.is_some().into());
        is_after_value = !token.ends_line()
            && (is_after_value || token.is_link() || matches!(token.kind, Kind::Name(_)));
        at += length.unwrap_or(1);
    }
    collapsed
}

/// The length of the stack at the start: numbers after a peg's name and a colon, or in brackets, or both.
fn stack(tokens: &[Token]) -> Option<usize> {
    let label = match tokens {
        [first, ..] if first.kind == Kind::Open => 0,
        [noun, peg, colon, ..]
            if noun.sense() == Sense::Peg && peg.is_value() && colon.is_mark(":=|") =>
        {
            3
        }
        [peg, next, ..]
            if peg.is_value() && !peg.text.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            (next.is_mark(":=") || next.text == "[")
                .then_some(1 + usize::from(next.kind == Kind::Mark))?
        }
        _ => return None,
    };
    let is_open = tokens.get(label).is_some_and(|token| token.kind == Kind::Open);
    let start = label + usize::from(is_open);
    let is_inside =
        |token: &&Token| matches!(token.kind, Kind::Number | Kind::Ellipsis) || token.is_mark(",");
    let end = start + tokens[start..].iter().take_while(is_inside).count();
    match is_open {
        true => (tokens.get(end)?.kind == Kind::Close).then_some(end + 1),
        false => Some(end),
    }
}

/// Whether a stack for each peg follows, with no disk twice. Zeros may fill empty places.
fn is_position(mut tokens: &[Token], pegs: usize, disks: &mut Vec<u32>) -> bool {
    disks.clear();
    let is_labelled = tokens[0].kind != Kind::Open;
    (0..pegs).all(|_| {
        let is_between =
            |token: &&Token| matches!(token.kind, Kind::Mark | Kind::LineEnd { is_blank: false });
        tokens = &tokens[tokens.iter().take_while(is_between).count()..];
        let Some(length) = stack(tokens).filter(|_| is_labelled == (tokens[0].kind != Kind::Open))
        else {
            return false;
        };
        let (own, before) = (tokens.split_off(..length).unwrap_or_default(), disks.len());
        let numbers = own.iter().skip_while(|token| !matches!(token.kind, Kind::Open | Kind::Mark));
        disks.extend(numbers.filter_map(|token| small(token.text)));
        if disks[before..].iter().all(|&disk| disk == 0) {
            disks.truncate(before);
        }
        disks.sort_unstable();
        disks.is_sorted_by(|a, b| a < b)
    })
}

/// A stack's label, if it has one, and its disks.
pub fn parse(stack: &str) -> (Option<&str>, Vec<u32>) {
    let (label, disks) = stack.split_at(stack.find([':', '=', '|', '[', '(', '{']).unwrap_or(0));
    let label = label.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty());
    (label, disks.split(|c: char| !c.is_ascii_digit()).filter_map(small).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::token::tokens;

    #[test]
    fn stacks_are_told_from_moves() {
        for (line, stacks) in [
            ("A -> C [[3, 2], [], [1]]", "[3, 2];[];[1]"),
            ("A: 3 2 | B: | C: 1", "A: 3 2;B:;C: 1"),
            ("step 4 post2: 2 1", "post2: 2 1"),
            ("[[1,0,2],[2,0,1],[1,2,1]]", ""),
            ("from A to B: 1", ""),
        ] {
            let found = collapse(line, tokens(line), 3)
                .into_iter()
                .filter(|token| token.kind == Kind::Stack);
            assert_eq!(Vec::from_iter(found.map(|token| token.text)).join(";"), stacks);
        }
        assert_eq!(parse("Peg B: [2, 1]"), (Some("B"), vec![2, 1]));
    }
}
