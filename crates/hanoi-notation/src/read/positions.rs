//! Reads a list of positions, where a text has no moves.

use hanoi_solvers::{Move, Peg, Position};

use super::replay::{Replay, Stop, Written};
use super::report::{Fault, read_as};
use super::run::{Rank, Run};
use super::{brief::Brief, reading::SEVERAL, record::Record, stacks, token::Kind};

#[derive(Default)]
pub struct Positions {
    run: Option<Run>,
    count: usize,
}

impl Positions {
    pub fn take(&mut self, record: &Record, brief: &Brief) {
        for token in record.tokens.iter().filter(|token| token.kind == Kind::Position) {
            let run = self.run.get_or_insert_with(|| {
                let replay = Replay::new(brief, brief.names.clone());
                Run::new(replay, Rank::Positions, read_as("positions", &brief.names), record)
            });
            run.lines.claim(record);
            self.count += 1;
            let before = run.replay.referee.position();
            let moved = |after: Position| {
                let all = (1..=after.disks())
                    .map(|it| Move::new(it, before.peg_of(it), after.peg_of(it)));
                Vec::from_iter(all.filter(|step| step.from() != step.to()))
            };
            let mut refuse = |reason| {
                let fault = Fault::at(
                    record.line,
                    format!("there are no moves, and this position {reason}"),
                );
                run.replay.stop.get_or_insert(Stop::Unreadable(fault));
            };
            match position(token.text, brief).map(moved).as_deref() {
                Some([]) => {}
                Some(&[step]) => run.replay.play(Written::Whole(step), record.line),
                Some(_) => refuse("is not one move from the one before"),
                None => refuse("does not hold each disk once"),
            }
        }
    }

    /// The start and the goal alone only restate the task, unless they are all the lines that there are.
    pub fn finish(self, lines: u64) -> Option<Run> {
        self.run.filter(|run| self.count >= SEVERAL || run.lines.count == lines)
    }
}

/// The disks may count from 0 or from 1, and zeros may fill empty places.
fn position(text: &str, brief: &Brief) -> Option<Position> {
    let (_, stacks) = stacks::position(&brief.lexer.tokens(text, usize::MAX), brief.puzzle.pegs())?;
    let named: Option<Vec<Peg>> =
        stacks.iter().map(|(label, _)| brief.names.parse_peg(label).ok()).collect();
    let pegs = named.unwrap_or_else(|| Peg::first(stacks.len()).collect());
    let mut disks = Vec::from_iter(
        stacks
            .iter()
            .zip(pegs)
            .flat_map(|((_, disks), peg)| disks.iter().map(move |&disk| (disk, peg))),
    );
    disks.sort_unstable();
    let (zeros, disks) = disks.split_at(disks.len().checked_sub(brief.puzzle.disks() as usize)?);
    let lowest = disks.first()?.0;
    let is_complete = lowest <= 1
        && zeros.iter().all(|it| it.0 == 0)
        && disks.iter().zip(lowest..).all(|(it, disk)| it.0 == disk);
    is_complete.then(|| Position::from_smallest_first(disks.iter().map(|&(_, peg)| peg)))
}
