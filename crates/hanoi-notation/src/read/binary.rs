//! The moves of `-f binary`.

use std::io::{self, Read};

use hanoi_solvers::{Move, Peg};

use super::brief::Brief;
use super::replay::{Replay, Written};
use super::report::{Judgement, read_as};
use super::source::{Source, WINDOW};

/// So many bytes tell the format.
pub const HEAD: usize = 3 * 64;

/// Whether two bytes in every three are too small to be text. Line ends are as small, so a few of them
/// count only if they fit the puzzle.
pub fn is_moves(head: &[u8], brief: &Brief) -> bool {
    let (moves, puzzle) = (head.as_chunks().0, &brief.puzzle);
    let is_move = |&[disk, from, to]: &[u8; 3]| {
        let fits = u32::from(disk) <= puzzle.disks() && usize::from(from.max(to)) < puzzle.pegs();
        from != to && (fits || !from.is_ascii_whitespace())
    };
    moves.iter().all(|&[_, from, to]| usize::from(from.max(to)) < Peg::MAX_COUNT)
        && moves.iter().any(is_move)
}

pub fn read(input: impl Read, brief: &Brief) -> io::Result<Judgement> {
    let mut source = Source::new(input);
    let has_zero = source.fill(6)?.iter().step_by(3).take(2).any(|&disk| disk == 0);
    let lowest = brief.smallest.unwrap_or(u32::from(!has_zero));
    let names =
        if lowest == 0 { brief.names.clone().with_disks_from_zero() } else { brief.names.clone() };
    let read_as = Some(read_as("three bytes a move", &names));
    let mut replay = Replay::new(brief, names);
    let pegs = Vec::from_iter(Peg::first(brief.puzzle.pegs()));
    let exists = |&&[disk, from, to]: &&[u8; 3]| {
        u32::from(disk) >= lowest && usize::from(from.max(to)) < pegs.len()
    };
    let written = |&[disk, from, to]: &[u8; 3]| {
        let [from, to] = [from, to].map(|peg| pegs[usize::from(peg)]);
        Written::Whole(Move::new(u32::from(disk) + 1 - lowest, from, to))
    };
    while let ([first, rest @ ..], None) = (source.fill(WINDOW / 4)?.as_chunks().0, &replay.stop) {
        match *first {
            _ if exists(&first) => replay.play(written(first), 0),
            [0, _, _] if lowest == 1 => replay.refuse("there is no disk 0".into(), 0),
            [_, from, to] => replay.refuse(format!("there is no peg {}", from.max(to)), 0),
        }
        let count = rest.iter().take(1024).take_while(exists).count();
        replay.play_all(rest[..count].iter().map(written), |_| 0);
        source.pass(3 * (1 + count));
    }
    let mut outcome = replay.finish(brief);
    if let Ok(standing) = &mut outcome {
        standing.fault.iter_mut().for_each(|fault| fault.line = None);
        standing.waste.iter_mut().for_each(|waste| waste.line = None);
    }
    Ok(Judgement { read_as, ..Judgement::new(outcome, 0) })
}
