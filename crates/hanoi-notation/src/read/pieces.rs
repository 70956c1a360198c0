//! Cuts a line that has a prompt, or several moves.

use super::operand::{Operand, Sort};
use super::token::{Kind, Lexer, Token, small};
use super::words::{Cue, Sense};

/// How many tokens a prompt has, such as `How many disks? 4`, if a move may follow it on its line.
pub fn prompt(tokens: &[Token], disks: u32) -> Option<usize> {
    let asks = |&at: &usize| {
        let is_n =
            tokens[at].text == "n" && tokens.get(at + 1).is_some_and(|next| next.is_mark(":"));
        tokens[at].sense() == Sense::Disks
            || tokens[at].is_mark("?")
            || (is_n && at > 0 && tokens[at - 1].is_wording())
    };
    let plural = (0..tokens.len()).find(asks)?;
    let is_end = |token: &Token| token.is_mark(":?") || token.sense() == Sense::Cue(Cue::Disk);
    let end = plural + tokens[plural..].iter().position(is_end)?;
    let end = end + usize::from(tokens[end].kind == Kind::Mark);
    let values = tokens[end..].iter().filter(|token| token.is_value()).count();
    let is_echo =
        values > 2 && small(tokens[end].text) == Some(disks) && tokens[end + 1].kind != Kind::Mark;
    (values > 1 && !tokens[..plural].iter().any(Token::is_link))
        .then_some(end + usize::from(is_echo))
}

/// The indices of the tokens at which further moves begin.
pub fn cuts(tokens: &[Token], operands: &[Operand], lexer: &Lexer) -> Vec<usize> {
    let count = |cue| operands.iter().filter(|it| it.is(cue) && is_linked(it, tokens)).count();
    match (count(Cue::From), count(Cue::To)) {
        (_, 0) => at_separators(tokens, operands, lexer),
        (0 | 1, 1) => Vec::new(),
        _ => after_targets(tokens, operands),
    }
}

/// Whether a link leads to the operand. `to make room` is none, but `-> null` is.
fn is_linked(operand: &Operand, tokens: &[Token]) -> bool {
    let has_arrow = || {
        tokens[operand.at.saturating_sub(1)..=operand.at].iter().any(|it| it.kind == Kind::Arrow)
    };
    (operand.is(Cue::From) || operand.is(Cue::To)) && (operand.sort != Sort::Unknown || has_arrow())
}

/// A move ends when it has both pegs, or at a separator soon after: `A to C, disk 1; A to B, disk 2`.
fn after_targets(tokens: &[Token], operands: &[Operand]) -> Vec<usize> {
    let is_linked = |it: &Operand| is_linked(it, tokens);
    let (mut cuts, mut first) = (Vec::new(), 0);
    for (index, last) in operands.iter().enumerate().filter(|(_, it)| is_linked(it)) {
        let own = &operands[first..=index];
        let Some(target) = own.iter().position(|it| it.is(Cue::To)) else { continue };
        let is_source =
            |it: &Operand| it.cue.is_none() && (it.sort == last.sort || last.sort == Sort::Unknown);
        let has_source =
            own.iter().any(|it| it.is(Cue::From)) || own[..target].iter().any(is_source);
        let Some(next) = operands[index + 1..].iter().find(|it| is_linked(it)) else { break };
        if has_source || next.is(Cue::To) {
            let between = &tokens[last.at + 1..next.at];
            let brackets = between.iter().take_while(|token| token.kind != Kind::Open);
            let is_enclosed = tokens[*cuts.last().unwrap_or(&0)..last.at]
                .iter()
                .any(|token| token.kind == Kind::Open);
            let end = (between.iter().position(|token| token.is_mark(";|")))
                .or(brackets.clone().position(|token| is_enclosed && token.kind == Kind::Close))
                .or(between
                    .iter()
                    .position(|token| token.kind == Kind::Close)
                    .filter(|_| between[0].text == "("));
            let end = end.map_or(0, |end| end + 1);
            let cut = last.at
                + 1
                + end
                + between[end..].iter().take_while(|token| token.is_mark(",;.|")).count();
            first = operands.partition_point(|it| it.at < cut);
            cuts.push(cut);
        }
    }
    cuts
}

/// Without links, a separator must leave two pegs in most pieces: `1 3; 1 2`. Spaces alone part pairs.
fn at_separators(tokens: &[Token], operands: &[Operand], lexer: &Lexer) -> Vec<usize> {
    if operands.len() < 4 {
        return Vec::new();
    }
    let has_pegs = |piece: &[Operand]| {
        piece.windows(2).any(|pair| {
            pair[0].text != pair[1].text && pair.iter().all(|it| lexer.may_be_peg(it.text))
        })
    };
    for separator in [")]}", ";", "|", ".。", ","] {
        let ends = (1..tokens.len())
            .filter(|&at| tokens[at - 1].text.starts_with(|c| separator.contains(c)));
        let cuts = Vec::from_iter(ends.filter(|&at| at <= operands[operands.len() - 1].at));
        let piece_of = |it: &Operand| cuts.partition_point(|&cut| cut <= it.at);
        let pieces = Vec::from_iter(operands.chunk_by(|a, b| piece_of(a) == piece_of(b)));
        let look = |piece: &[Operand]| {
            let length =
                if pieces.len() == 2 { piece[piece.len() - 1].at - piece[0].at } else { 0 };
            let lead = tokens[..piece[0].at].iter().rev().take_while(|token| token.is_wording());
            (Vec::from_iter(piece.iter().map(|it| it.sort)), length, lead.count(), piece[0].cue)
        };
        let usual = look(pieces[pieces.len() / 2]);
        if 3 * pieces.iter().filter(|piece| has_pegs(piece) && look(piece) == usual).count()
            > 2 * pieces.len()
            && pieces.len() > 1
        {
            return cuts;
        }
    }
    let fewest = if operands[0].sort == Sort::Name { 4 } else { 6 };
    let is_pair = |pair: &[Operand]| {
        pair.iter().all(|it| it.sort == operands[0].sort && it.cue.is_none()) && has_pegs(pair)
    };
    match operands.len() >= fewest
        && operands[0].cue.is_none()
        && (operands.len().is_multiple_of(2) || operands.len() > 8)
        && 4 * operands.chunks(2).filter(|pair| is_pair(pair)).count() > 3 * (operands.len() / 2)
    {
        true => operands.iter().step_by(2).skip(1).map(|it| it.at).collect(),
        false => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::{operand, token::tokens};

    #[test]
    fn a_line_is_cut_where_a_move_begins() {
        for (line, marked) in [
            ("1. A to C 2. to B from A", "1. A to C ^2. to B from A"),
            ("A->C, disk 1; C->, A->B", "A->C, disk 1; ^C->, ^A->B"),
            ("go(1,a,c,1) go(2,a,b,2)", "go(1,a,c,1) ^go(2,a,b,2)"),
            ("1 3 1 2 3 2", "1 3 ^1 2 ^3 2"),
            ("3,1,3,2", "3,1,3,2"),
        ] {
            let (tokens, mut line) = (tokens(line), line.to_owned());
            let cuts =
                cuts(&tokens, &operand::all(&tokens), &Lexer { labels: Vec::new(), pegs: 3 });
            cuts.iter().rev().for_each(|&cut| line.insert(tokens[cut].start, '^'));
            assert_eq!(line, marked);
        }
        assert_eq!(prompt(&tokens("How many disks? 4 1. A -> B"), 4), Some(5));
    }
}
