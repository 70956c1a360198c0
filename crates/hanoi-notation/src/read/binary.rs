//! Input that is not text: the moves of `-f binary`, or junk.

use std::io::{self, Read};

use hanoi_solvers::{Move, Peg};

use super::Judge;
use super::naming::Naming;
use super::replay::{Replay, Written};
use super::report::{self, Judgement};
use super::source::{MAX_LINE, Source};

/// So many moves tell the format.
const HEAD_MOVES: usize = 64;

/// Whether two bytes in every three are too small to be text. Line ends are as small, so a few of them
/// count only if they fit the puzzle.
pub fn is_moves(head: &[u8], judge: &Judge) -> bool {
    let moves = head[..head.len().min(3 * HEAD_MOVES)].as_chunks().0;
    let puzzle = judge.puzzle();
    let is_move = |&[disk, from, to]: &[u8; 3]| {
        let fits = u32::from(disk) <= puzzle.disks() && usize::from(from.max(to)) < puzzle.pegs();
        from != to && (fits || !from.is_ascii_whitespace())
    };
    moves.iter().all(|&[_, from, to]| usize::from(from.max(to)) < Peg::MAX_COUNT)
        && moves.iter().any(is_move)
}

/// Whether the input starts as a picture or an archive does, with many bytes that no text has.
pub fn is_junk(head: &[u8]) -> bool {
    let head = &head[..head.len().min(MAX_LINE)];
    32 * head.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count() > head.len()
}

pub fn read(mut source: Source<impl Read>, judge: &Judge) -> io::Result<Judgement> {
    let first_disks: Vec<u8> = source.window().iter().step_by(3).take(2).copied().collect();
    let naming = Naming::of_bytes(judge, &first_disks);
    let mut replay = Replay::new(judge, naming.names());
    let (disks, pegs) = (judge.puzzle().disks(), judge.puzzle().pegs());
    let peg = |byte: u8| Peg::new(byte.into()).filter(|peg| peg.index() < pegs);
    while source.window().len() >= 3 && replay.stop.is_none() {
        for &[disk, from, to] in source.take(source.window().len() / 3 * 3).as_chunks().0 {
            match (naming.disk(disk.into(), disks), peg(from).zip(peg(to))) {
                (None, _) => replay.refuse(format!("there is no disk {disk}"), 0),
                (_, None) => replay.refuse(format!("there is no peg {}", from.max(to)), 0),
                (Some(disk), Some((from, to))) => {
                    replay.play(&Written::Whole(Move::new(disk, from, to)), 0)
                }
            }
        }
        source.fill(3)?;
    }
    let read_as = Some(report::read_as("three bytes a move", &replay.names));
    let mut outcome = replay.finish();
    if let Ok(standing) = &mut outcome {
        standing.fault.iter_mut().for_each(|fault| fault.line = None);
        standing.waste.iter_mut().for_each(|waste| waste.line = None);
    }
    Ok(Judgement { outcome, read_as, skipped_lines: 0 })
}
