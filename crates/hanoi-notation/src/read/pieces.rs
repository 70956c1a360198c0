//! Cuts a line of several moves, such as `1 3; 1 2; 3 2`, where its operands repeat their shape.

use std::cmp::Reverse;

use super::operand::{Operand, Sort, same_shape};
use super::token::{Kind, Token};

/// The most operands that each of several moves on a line may have, and that may stand before the first.
const WIDEST: usize = 5;

/// The indices of the tokens at which the pieces after the first begin.
pub fn cuts(tokens: &[Token], operands: &[Operand]) -> Vec<usize> {
    let starts = (0..WIDEST).filter_map(|start| operands.get(start..));
    let units =
        starts.flat_map(|rest| (2..=WIDEST.min(rest.len() / 2)).map(|width| &rest[..width]));
    let best = units.map(|unit| (cover(unit, operands), unit)).min_by_key(|it| Reverse(it.0));
    let Some((1.., unit)) = best else { return Vec::new() };

    // What fits no move becomes a piece of its own.
    let found = repeats(unit, operands);
    let cut_before = |at: usize| {
        let start = operands[at - 1].at + 1;
        let between = &tokens[start..operands[at].at];
        let is_end = |it: &Token| {
            it.is_mark(",;|") || matches!(it.kind, Kind::Close | Kind::Ellipsis) || it.ends_line()
        };
        start + between.iter().rposition(is_end).map_or(0, |end| end + 1)
    };
    let bounds = found.iter().flat_map(|&at| [at, at + unit.len()]);
    let mut cuts =
        Vec::from_iter(bounds.filter(|at| (1..operands.len()).contains(at)).map(cut_before));
    // What the first move has more of than the second is a heading, as in `Moves: A C, A B`.
    let heading = unit[0].at.saturating_sub(operands[found[1]].at - cut_before(found[1]));
    let end = tokens[..heading].iter().rposition(|it| it.text == "[" || it.is_mark(":=?"));
    cuts.extend(end.map(|end| end + 1));
    cuts.sort_unstable();
    cuts.dedup();
    cuts
}

/// How many operands the moves of this shape hold, if that is most of them. The first move does not count, or
/// each two moves would make a wider one that is as good.
fn cover(unit: &[Operand], operands: &[Operand]) -> usize {
    let pieces =
        Vec::from_iter(repeats(unit, operands).into_iter().map(|at| &operands[at..][..unit.len()]));
    let Some(second) = pieces.get(1) else { return 0 };
    let is_linked = unit.iter().any(Operand::is_linked);
    let is_set_off = is_linked
        || (b",;|)]}>\r\n".contains(&second[0].joint) && second[0].joint != second[1].joint);
    let is_move = |it: &&&[Operand]| {
        is_linked || (it[0].joint == second[0].joint && (is_set_off || has_pegs(it)))
    };
    let others = pieces[1..].iter().filter(is_move).count();
    // `3,1,3,2` is one move, but `3,1; 3,2` and `A C A B` are two.
    let is_clear = others > 1
        || is_set_off
        || (unit[1].sort != Sort::Number && operands.len() == 2 * unit.len());
    if is_clear && (is_set_off || has_pegs(unit)) && 2 * (others + 1) * unit.len() > operands.len()
    {
        others * unit.len()
    } else {
        0
    }
}

/// Where the operands have the unit's shape, from the unit on.
fn repeats(unit: &[Operand], operands: &[Operand]) -> Vec<usize> {
    let (mut at, mut found) = (operands.partition_point(|it| it.at < unit[0].at), Vec::new());
    while let Some(next) = operands.get(at..at + unit.len()) {
        let fits = same_shape(unit, next);
        found.extend(fits.then_some(at));
        at += if fits { unit.len() } else { 1 };
    }
    found
}

/// Whether it has two names side by side, or ends in two numbers that could be pegs.
fn has_pegs(piece: &[Operand]) -> bool {
    let are_pegs = |pair: &[Operand]| {
        pair[0].sort == pair[1].sort
            && pair[0].text != pair[1].text
            && pair.iter().all(|it| it.may_be_peg)
    };
    piece
        .windows(2)
        .rev()
        .enumerate()
        .any(|(nth, pair)| (nth == 0 || pair[0].sort == Sort::Name) && are_pegs(pair))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::operand::operands;
    use crate::read::testing::{brief, tokens};

    #[test]
    fn a_line_is_cut_where_a_move_begins() {
        for marked in [
            "1. A to C ^2. A to B",
            "A->C, disk 1; ^C->, ^A->B, disk 2; ^C->B, disk 1",
            "go(1,a,c,1) ^go(2,a,b,2)",
            "1 3 ^1 2 ^3 2",
            "3,1,3,2",
            "A,C ^A,B ^C,B ^A,C",
            "1 1 3 ^2 1 2 ^1 3 2",
            "Moves: [^1,3; ^1,2]",
        ] {
            let line = marked.replace('^', "");
            let (tokens, mut cut) = (tokens(&line), line.clone());
            let cuts = cuts(&tokens, &operands(&tokens, &brief().lexer));
            cuts.iter().rev().for_each(|&at| cut.insert(tokens[at].start, '^'));
            assert_eq!(cut, marked);
        }
    }
}
