//! Cuts a line that has a prompt, or several moves.

use std::cmp::Reverse;

use super::operand::{Operand, Sort};
use super::record::is_commentary;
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
    let is_pair = |it: &Token| it.text.len() == 2 && small(it.text).is_some_and(|n| n != disks);
    ((values > 1 || tokens.get(end).is_some_and(is_pair))
        && !tokens[..plural].iter().any(Token::is_link))
    .then_some(end + usize::from(is_echo))
}

/// The indices of the tokens at which further moves begin.
pub fn cuts(tokens: &[Token], operands: &[Operand], lexer: &Lexer) -> Vec<usize> {
    let count = |cue| operands.iter().filter(|it| it.is(cue) && is_linked(it, tokens)).count();
    let mut cuts = match (count(Cue::From), count(Cue::To)) {
        (_, 0) => at_separators(tokens, operands, lexer)
            .or_else(|| at_equal_widths(tokens, operands, lexer))
            .unwrap_or_default(),
        (0 | 1, 1) => Vec::new(),
        _ => after_targets(tokens, operands),
    };
    if let Some(end) = lead_in(tokens, operands, &cuts) {
        cuts.insert(0, end);
    }
    cuts
}

/// How many more tokens the first piece has before its move than the second, as in `Moves: [A C, A B]`.
fn lead_in(tokens: &[Token], operands: &[Operand], cuts: &[usize]) -> Option<usize> {
    let (&second, third) = (cuts.first()?, cuts.get(1).copied().unwrap_or(tokens.len()));
    let last_before = |end| operands.iter().rfind(|it| it.at < end).map(|it| it.at);
    let length = last_before(second)?.checked_sub(last_before(third)?.checked_sub(second)?)?;
    let end = tokens[..length].last()?;
    let is_heading = end.is_mark(":=") || matches!(end.kind, Kind::Open | Kind::Close);
    (is_heading && !is_commentary(tokens, operands)).then_some(length)
}

/// Whether a link leads to the operand. `to make room` is none, but `-> what` and `; A to what` are.
fn is_linked(operand: &Operand, tokens: &[Token]) -> bool {
    let is_garbled = || match &tokens[..=operand.at] {
        [.., a, b] if a.kind == Kind::Arrow || b.kind == Kind::Arrow => true,
        [.., before, source, _, _] => source.is_value() && before.kind == Kind::Mark,
        _ => false,
    };
    (operand.is(Cue::From) || operand.is(Cue::To))
        && (operand.sort != Sort::Unknown || is_garbled())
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
            let lead = &tokens[*cuts.last().unwrap_or(&0)..last.at];
            let closes = |token: &Token| {
                let pair = ["()", "[]", "{}"].into_iter().find(|pair| &pair[1..] == token.text);
                pair.is_some_and(|pair| lead.iter().any(|open| open.text == &pair[..1]))
            };
            let disk = Some(operands[index + 1]).filter(|disk| {
                let is_next = disk.at == last.at + 3 && tokens[last.at + 1].is_mark(":");
                disk.is(Cue::Disk) && is_next && !own.iter().any(|it| it.is(Cue::Disk))
            });
            let end = (between.iter().position(|token| token.is_mark(";|")))
                .or(disk.map(|disk| disk.at - last.at - 1))
                .or(brackets.clone().position(closes))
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

fn has_pegs(piece: &[Operand], lexer: &Lexer) -> bool {
    piece
        .windows(2)
        .any(|pair| pair[0].text != pair[1].text && pair.iter().all(|it| lexer.may_be_peg(it.text)))
}

/// Without links, a separator must leave two pegs in most pieces: `1 3; 1 2`.
fn at_separators(tokens: &[Token], operands: &[Operand], lexer: &Lexer) -> Option<Vec<usize>> {
    let last = operands.get(3..)?.last()?.at;
    [")]}>⟩", ";", "|", ".。", ","].into_iter().find_map(|separator| {
        let ends =
            (1..=last).filter(|&at| tokens[at - 1].text.starts_with(|c| separator.contains(c)));
        let past_marks = |at: usize| at + usize::from(tokens[at].is_mark(",;|"));
        let mut cuts = Vec::from_iter(ends.map(past_marks));
        cuts.dedup();
        let piece_of = |it: &Operand| cuts.partition_point(|&cut| cut <= it.at);
        let pieces = Vec::from_iter(operands.chunk_by(|a, b| piece_of(a) == piece_of(b)));
        let look = |piece: &[Operand]| {
            let length =
                if pieces.len() == 2 { piece[piece.len() - 1].at - piece[0].at } else { 0 };
            let lead = tokens[..piece[0].at].iter().rev().take_while(|token| token.is_wording());
            (Vec::from_iter(piece.iter().map(|it| it.sort)), length, lead.count(), piece[0].cue)
        };
        let (second, usual) = (pieces.get(1)?, pieces[pieces.len() / 2]);
        // The commas of `A,C A,B` are within the moves.
        let is_glued = tokens[second[0].at - 1].end() == tokens[second[0].at].start;
        let is_within = separator == "," && is_glued && pieces[0].len() < usual.len();
        let usual_look = look(usual);
        let is_move = |piece: &&&[Operand]| has_pegs(piece, lexer) && look(piece) == usual_look;
        (!is_within && 3 * pieces.iter().filter(is_move).count() > 2 * pieces.len()).then_some(cuts)
    })
}

/// Where only spaces part the moves, each has as many operands as the next: `1 3 1 2`, `1 A C 2 A B` or `13 12`.
fn at_equal_widths(tokens: &[Token], operands: &[Operand], lexer: &Lexer) -> Option<Vec<usize>> {
    // R begins a line with the index of its first item, as in `[1] 13 12`.
    let has_index = matches!(tokens, [open, _, close, ..] if open.text == "[" && close.text == "]");
    let start = |it: &Operand| it.at - usize::from(it.at > 0 && tokens[it.at - 1].is_wording());
    let cut = |(skipped, width): (usize, usize)| {
        let operands = operands.get(skipped..)?;
        let fewest = if width == 2 && operands.first()?.sort == Sort::Name { 2 } else { 3 };
        let count = operands.len() / width;
        let is_even = operands.len().is_multiple_of(width);
        if count < fewest || (!is_even && count < 4) {
            return None;
        }
        let is_move = |piece: &&[Operand]| {
            let is_alike = piece
                .iter()
                .zip(operands)
                .all(|(it, first)| (it.sort, it.cue) == (first.sort, first.cue));
            let ends_in_pegs = match piece {
                [only] => {
                    only.sort == Sort::Number
                        && only
                            .halves()
                            .is_some_and(|[a, b]| lexer.may_be_peg(a) && lexer.may_be_peg(b))
                }
                _ => has_pegs(&piece[width - 2..], lexer),
            };
            is_alike && ends_in_pegs && piece.iter().rev().take(2).all(|it| it.cue.is_none())
        };
        let percent = 100 * operands.chunks_exact(width).filter(is_move).count() / count;
        let starts = operands.iter().step_by(width).skip(1 - skipped).map(start);
        // The end of the window may cut a long line anywhere.
        (percent > 75).then(|| ((percent, is_even || count > 100), Vec::from_iter(starts)))
    };
    let ways = (0..=usize::from(has_index))
        .rev()
        .flat_map(|skipped| (1..=4).map(move |width| (skipped, width)));
    Some(ways.filter_map(cut).min_by_key(|(fit, _)| Reverse(*fit))?.1)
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
            ("1) 1 -> what 2) 1 -> 2", "1) 1 -> what ^2) 1 -> 2"),
            ("1 3 1 2 3 2", "1 3 ^1 2 ^3 2"),
            ("3,1,3,2", "3,1,3,2"),
            ("A,C A,B C,B A,C", "A,C ^A,B ^C,B ^A,C"),
            ("1 1 3 2 1 2 1 3 2", "1 1 3 ^2 1 2 ^1 3 2"),
            ("Moves: [1,3; 1,2]", "Moves: [^1,3; ^1,2]"),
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
