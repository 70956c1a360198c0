//! Plays a list's moves before the referee, with a guide beside it for each goal.

use hanoi_solvers::{Guide, Move, Names, Peg, Referee, Verdict};

use super::Judge;
use super::report::{Fault, Standing, Waste};

const BATCH: usize = 1024;

/// A move with its names resolved. What it leaves unsaid depends on the position.
#[derive(Clone, Copy, Debug)]
pub enum Written {
    Whole(Move),
    /// Whichever disk is on top.
    Top {
        from: Peg,
        to: Peg,
    },
    /// A disk, and what it lies on before and after.
    Placed {
        disk: u32,
        from: Place,
        to: Place,
    },
}

impl Written {
    pub fn new(disk: Option<u32>, from: Place, to: Place) -> Option<Self> {
        match (disk, from, to) {
            (Some(disk), Place::Peg(from), Place::Peg(to)) => {
                Some(Self::Whole(Move::new(disk, from, to)))
            }
            (None, Place::Peg(from), Place::Peg(to)) => Some(Self::Top { from, to }),
            _ => Some(Self::Placed { disk: disk?, from, to }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Peg(Peg),
    /// Straight on the base of a peg.
    BottomOf(Peg),
    /// Straight on a disk.
    OnDisk(u32),
    Unsaid,
}

/// Why the rest of a list does not count.
pub enum Stop {
    Cut { line: u64 },
    Illegal(Fault),
    Unreadable(Fault),
}

pub struct Replay {
    referee: Referee,
    /// A guide for each goal, and the line of the first move that it found wasted.
    guides: Vec<(Guide, Option<u64>)>,
    /// The legal moves that the guides have yet to see, and their lines.
    batch: Vec<(Move, u64)>,
    pub names: Names,
    pub stop: Option<Stop>,
}

impl Replay {
    pub fn new(judge: &Judge, names: Names) -> Self {
        let guides = judge.guides.iter().map(|guide| (guide.clone(), None)).collect();
        let referee = Referee::new(judge.puzzle());
        Self { referee, guides, batch: Vec::new(), names, stop: None }
    }

    #[inline(always)]
    pub fn play(&mut self, written: &Written, line: u64) {
        if self.stop.is_some() {
            return;
        }
        let step = match *written {
            Written::Whole(step) => step,
            Written::Top { from, to } => Move::new(self.referee.top(from).unwrap_or(0), from, to),
            Written::Placed { disk, from, to } => match self.locate(disk, from, to) {
                Ok((from, to)) => Move::new(disk, from, to),
                Err(reason) => return self.refuse(reason, line),
            },
        };
        if let Err(foul) = self.referee.play(step) {
            return self.refuse(foul.describe(&self.names), line);
        }
        self.batch.push((step, line));
        if self.batch.len() == BATCH {
            self.catch_up();
        }
    }

    /// The next move is illegal.
    #[cold]
    pub fn refuse(&mut self, reason: String, line: u64) {
        let step = Some(self.referee.moves() + 1);
        self.stop.get_or_insert(Stop::Illegal(Fault { step, line: Some(line), reason }));
    }

    /// The pegs of a move that names its disk, and what that lies on.
    #[inline(never)]
    fn locate(&self, disk: u32, before: Place, after: Place) -> Result<(Peg, Peg), String> {
        let number = |disk| self.names.disk(disk);
        let under = |disk: u32| {
            let mut pegs = Peg::first(self.names.labels().len());
            let peg = pegs.find(|&peg| self.referee.top(peg) == Some(disk));
            peg.ok_or_else(|| format!("disk {} is not on top of a peg", number(disk)))
        };
        let from = under(disk)?;
        let support = self.referee.stack(from).nth(1);
        match before {
            Place::OnDisk(other) if support != Some(other) => {
                return Err(format!(
                    "disk {} does not lie on disk {}",
                    number(disk),
                    number(other)
                ));
            }
            Place::BottomOf(peg) if peg != from || support.is_some() => {
                let peg = self.names.peg(peg);
                return Err(format!("disk {} is not at the bottom of peg {peg}", number(disk)));
            }
            _ => {}
        }
        match after {
            Place::OnDisk(other) => Ok((from, under(other)?)),
            Place::BottomOf(peg) if self.referee.top(peg).is_some() => {
                Err(format!("peg {} is not empty", self.names.peg(peg)))
            }
            Place::BottomOf(peg) | Place::Peg(peg) => Ok((from, peg)),
            Place::Unsaid => Err("the move does not say where it goes".into()),
        }
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        let before = self.referee.moves() - self.batch.len() as u64;
        let moves: Vec<Move> = self.batch.iter().map(|(step, _)| *step).collect();
        for (guide, line) in self.guides.iter_mut().filter(|(_, line)| line.is_none()) {
            guide.follow(&moves);
            *line = guide.first_wasted().map(|step| self.batch[(step - before - 1) as usize].1);
        }
        self.batch.clear();
    }

    /// Where the legal moves have led, measured against the nearest goal.
    pub fn finish(mut self) -> Result<Standing, Fault> {
        self.catch_up();
        let (position, legal_moves) = (self.referee.position(), self.referee.moves());
        let measured =
            self.guides.iter().map(|(guide, line)| (guide.remaining(&position), guide, line));
        let nearest =
            measured.min_by_key(|(remaining, ..)| (remaining.is_none(), remaining.clone()));
        let (remaining, guide, line) = nearest.expect("there is a goal");
        let shortest = guide.shortest().clone();
        let verdict = self.referee.verdict_for(guide.puzzle().goal(), &shortest);
        let (verdict, fault, cut_at) = match self.stop {
            Some(Stop::Unreadable(fault)) => return Err(fault),
            Some(Stop::Illegal(fault)) => (Verdict::Illegal, Some(fault), None),
            Some(Stop::Cut { line }) => (verdict, None, Some(line)),
            None => (verdict, None, None),
        };
        let waste = guide.first_wasted().map(|step| Waste {
            step,
            line: *line,
            better: guide.better_move(),
        });
        let (next, names) = (guide.next_move(&position), self.names);
        Ok(Standing {
            verdict,
            legal_moves,
            shortest,
            remaining,
            stacks: names.stacks(&position),
            hint: None,
            position,
            waste,
            next,
            fault,
            cut_at,
            names,
        })
    }
}
