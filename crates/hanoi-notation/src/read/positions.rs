//! Reads a list of positions, where a text has no moves.

use hanoi_solvers::{Move, Peg, Position};

use super::brief::Brief;
use super::dialect::Rank;
use super::record::{Form, Record};
use super::replay::{Replay, Stop, Written};
use super::report::{Fault, read_as};
use super::run::Run;
use super::{stacks, token::Kind};

#[derive(Default)]
pub struct Positions {
    pub run: Option<Run>,
    pub count: usize,
    /// The stacks of the next position so far, each with the peg that its label names.
    stacks: Vec<(Option<Peg>, Vec<u32>)>,
}

impl Positions {
    pub fn take(&mut self, record: &Record, brief: &Brief) {
        for token in record
            .tokens
            .iter()
            .filter(|token| token.kind == Kind::Stack && record.form != Form::Silent)
        {
            let run = self.run.get_or_insert_with(|| {
                Run::new(
                    Replay::new(brief, brief.names.clone()),
                    Rank::Positions,
                    read_as("positions", &brief.names),
                    record,
                )
            });
            run.claim(record);
            let (label, disks) = stacks::parse(token.text);
            self.stacks.push((label.and_then(|label| brief.names.parse_peg(label).ok()), disks));
            if self.stacks.len() < brief.puzzle.pegs() {
                continue;
            }
            self.count += 1;
            let (before, after) =
                (run.replay.referee.position(), position(&std::mem::take(&mut self.stacks), brief));
            let moved = |after: &Position| {
                Vec::from_iter(
                    (1..=after.disks())
                        .map(|disk| Move::new(disk, before.peg_of(disk), after.peg_of(disk)))
                        .filter(|step| step.from() != step.to()),
                )
            };
            let reason = match after.as_ref().map(moved).as_deref() {
                Some([]) => continue,
                Some(&[step]) => {
                    run.replay.play(Written::Whole(step), record.line);
                    continue;
                }
                Some(_) => {
                    "there are no moves, and this position is not one move from the one before"
                }
                None => "there are no moves, and this position does not hold each disk once",
            };
            run.replay.stop.get_or_insert(Stop::Unreadable(Fault::at(record.line, reason)));
        }
    }
}

/// The disks may count from 0 or from 1, and zeros may fill empty places.
fn position(stacks: &[(Option<Peg>, Vec<u32>)], brief: &Brief) -> Option<Position> {
    let is_labelled = stacks.iter().all(|(peg, _)| peg.is_some());
    let pegs = Peg::first(stacks.len())
        .zip(stacks)
        .map(|(nth, (peg, disks))| (peg.filter(|_| is_labelled).unwrap_or(nth), disks));
    let mut disks =
        Vec::from_iter(pegs.flat_map(|(peg, disks)| disks.iter().map(move |&disk| (disk, peg))));
    disks.sort_unstable();
    let (zeros, disks) = disks.split_at(disks.len().checked_sub(brief.puzzle.disks() as usize)?);
    let lowest = disks.first()?.0;
    let is_complete = lowest <= 1
        && zeros.iter().all(|it| it.0 == 0)
        && disks.iter().zip(lowest..).all(|(it, disk)| it.0 == disk);
    is_complete.then(|| Position::from_smallest_first(disks.iter().map(|&(_, peg)| peg)))
}
