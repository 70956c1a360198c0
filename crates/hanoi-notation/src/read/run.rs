//! A run of moves from the start of the puzzle, and the lines that it takes.

use super::reading::{SEVERAL, STEP_MODULUS};
use super::record::{Record, Wording};
use super::replay::{Replay, Stop};
use super::report::{Fault, read_as};
use super::{brief::Brief, dialect::Dialect, sign::Sign};

const COLUMNS: &str = "the steps are out of order, or set in columns: put them one below the other";

/// A list outranks every list before and after it that is lower here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// What need not be a move at all. It counts only if it solves the puzzle.
    Prose,
    /// A move or two that may be an example, or lines that may be statistics.
    Remark,
    Positions,
    Lines,
    /// A bracketed list or a table.
    Structure,
}

pub struct Run {
    pub replay: Replay,
    pub rank: Rank,
    pub read_as: String,
    pub lines: Lines,
    /// The wording of its latest move, if that is a habit.
    pub wording: Option<Wording>,
    /// Its first and its latest step number.
    pub steps: Option<(u64, u64)>,
}

#[derive(Default)]
pub struct Lines {
    pub is_bracketed: bool,
    /// How many lines that are not blank belong to the run, and which of those lines it begins and ends on.
    pub count: u64,
    pub first_filled: u64,
    pub last_filled: u64,
    /// The first line after its start that does not belong to it, and the line at which its steps first skip.
    pub stray: Option<u64>,
    pub skip: Option<u64>,
}

impl Lines {
    /// Counts the lines of a record as the run's own. All that is within a list's brackets is.
    pub fn claim(&mut self, record: &Record) {
        let before = if self.is_bracketed { 0 } else { record.first_filled - 1 };
        self.count += record.after.filled - self.last_filled.max(before);
        self.last_filled = record.after.filled;
    }

    pub fn pass(&mut self, record: &Record) {
        if !self.is_bracketed && !record.tokens.is_empty() && record.after.filled > self.last_filled
        {
            self.stray.get_or_insert(record.line);
        }
    }
}

impl Run {
    pub fn new(replay: Replay, rank: Rank, read_as: String, first: &Record) -> Self {
        let (first_filled, last_filled) = (first.first_filled, first.first_filled - 1);
        let lines = Lines { first_filled, last_filled, ..Lines::default() };
        Self { replay, rank, read_as, lines, wording: None, steps: None }
    }

    /// A run of moves in this dialect. It is unreadable if the pegs' order is not known.
    pub fn in_dialect(dialect: &Dialect, first: &Record, brief: &Brief) -> Self {
        let naming = dialect.naming.as_ref();
        let names = naming.map_or_else(|_| brief.names.clone(), |naming| naming.names());
        let mut read_as = read_as(&dialect.spelling, &names);
        if naming.is_ok_and(|naming| naming.from_largest.is_some()) {
            read_as += "; disks from the largest, renumbered here";
        }
        let mut run = Self::new(Replay::new(brief, names), dialect.rank, read_as, first);
        run.replay.halt(naming.err().map(|reason| Stop::Unreadable(Fault::at(first.line, reason))));
        // The bracket of an item that was cut off, as `[2, 0` was, opens no list.
        if let Some(frame) = first.frame.filter(|_| dialect.count >= SEVERAL || !first.opens) {
            run.rank = if run.rank == Rank::Prose { run.rank } else { Rank::Structure };
            (run.lines.is_bracketed, run.lines.first_filled) = (frame.is_bracket, frame.filled);
            run.lines.count = first.first_filled - frame.filled;
        }
        run
    }

    pub fn play(&mut self, sign: &Sign) {
        let record = sign.record;
        if let Some(step) = sign.step_number() {
            let (first, last) = self.steps.unwrap_or((step, step));
            // `1) … 5) …` and then `2) …` are no illegal moves.
            if let (Some(Stop::Illegal(_)), Some(_), true) =
                (&self.replay.stop, self.lines.skip, step < last)
            {
                self.replay.stop = Some(Stop::Unreadable(Fault::at(record.line, COLUMNS)));
            } else if self.next_step().is_some_and(|next| next != step) {
                self.lines.skip.get_or_insert(record.line);
            }
            self.steps = Some((first, step));
        }
        self.lines.claim(record);
        self.wording = sign.is_plain().then_some(record.wording);
        match &sign.written {
            Some(Ok(written)) => self.replay.play(*written, record.line),
            Some(Err(reason)) => self.replay.refuse(reason.clone(), record.line),
            None => {}
        }
    }

    pub fn moves(&self) -> usize {
        self.replay.fingerprint.count as usize
    }

    pub fn next_step(&self) -> Option<u64> {
        self.steps.map(|(_, last)| (last + 1) % STEP_MODULUS)
    }

    /// Of two lists of one rank the later counts, unless it lies among the other's lines, as drawn towers do.
    pub fn outranks(&self, other: &Self) -> bool {
        (self.rank, self.lines.first_filled) >= (other.rank, other.lines.last_filled)
    }

    pub fn is_done(&self, brief: &Brief) -> bool {
        brief.is_goal(&self.replay.referee.position())
    }

    /// Whether it has taken the smallest few disks to their goal, as a run for fewer disks does.
    pub fn is_whole(&self, brief: &Brief) -> bool {
        let position = self.replay.referee.position();
        let [now, start, goal] =
            [&position, brief.puzzle.start(), brief.puzzle.goal()].map(|it| it.smallest_first());
        let moved = now.iter().zip(goal).take_while(|(now, goal)| now == goal).count();
        self.replay.stop.is_none() && moved > 0 && now[moved..] == start[moved..]
    }
}
