//! A run of moves from the start of the puzzle, and the lines that it takes.

use super::brief::Brief;
use super::dialect::{Dialect, Rank};
use super::reading::STEP_MODULUS;
use super::record::Record;
use super::replay::{Replay, Stop};
use super::report::{Fault, read_as};

pub struct Run {
    pub replay: Replay,
    pub rank: Rank,
    pub read_as: String,
    pub first_line: u64,
    /// How many lines that are not blank belong to it, and the last of them.
    pub lines: u64,
    pub last_filled: u64,
    /// The first line between its moves that does not belong to it.
    pub first_stray: Option<u64>,
    /// Its first and its latest step number, and the line at which they first skip.
    pub steps: Option<(u64, u64)>,
    pub skip_line: Option<u64>,
    was_first_on_line: bool,
}

impl Run {
    pub fn new(replay: Replay, rank: Rank, read_as: String, first: &Record) -> Self {
        let (first_line, last_filled) = (first.line, first.filled.start() - 1);
        Self {
            replay,
            rank,
            read_as,
            first_line,
            lines: 0,
            last_filled,
            first_stray: None,
            steps: None,
            skip_line: None,
            was_first_on_line: true,
        }
    }

    /// A run of moves in this dialect. It is unreadable if the pegs' order is not known.
    pub fn in_dialect(dialect: &Dialect, first: &Record, brief: &Brief) -> Self {
        let naming = dialect.naming.as_ref();
        let names = naming.map_or(brief.names.clone(), |naming| naming.names());
        let mut read_as = read_as(&dialect.spelling, &names);
        if naming.is_ok_and(|naming| naming.from_largest.is_some()) {
            read_as += "; disks from the largest, renumbered here";
        }
        let mut replay = Replay::new(brief, names);
        replay.stop = naming.err().map(|reason| Stop::Unreadable(Fault::at(first.line, reason)));
        Self::new(replay, dialect.rank, read_as, first)
    }

    /// Takes note of a move's step number.
    pub fn number(&mut self, step: u64, record: &Record) {
        let (first, last) = self.steps.unwrap_or((step, step));
        // After `1) … 5) …` comes `2) …`.
        let goes_back = step < last && record.is_first_on_line && !self.was_first_on_line;
        if goes_back && last > first + self.replay.fingerprint.count {
            let reason = "the steps are set in columns: put them one below the other";
            self.replay.stop = Some(Stop::Unreadable(Fault::at(record.line, reason)));
        }
        if self.steps.is_some() && step != (last + 1) % STEP_MODULUS {
            self.skip_line.get_or_insert(record.line);
        }
        (self.steps, self.was_first_on_line) = (Some((first, step)), record.is_first_on_line);
    }

    /// Whether it has taken the smallest few disks to their goal, as a run for fewer disks does.
    pub fn is_whole(&self, brief: &Brief) -> bool {
        let position = self.replay.referee.position();
        let [now, start, goal] =
            [&position, brief.puzzle.start(), brief.puzzle.goal()].map(|it| it.smallest_first());
        let moved = now.iter().zip(goal).take_while(|(now, goal)| now == goal).count();
        self.replay.stop.is_none() && moved > 0 && now[moved..] == start[moved..]
    }

    /// Counts the lines of a record as the run's own. All that is within a list's brackets is.
    pub fn claim(&mut self, record: &Record) {
        let before = if record.is_item {
            self.last_filled
        } else {
            self.last_filled.max(record.filled.start() - 1)
        };
        self.lines += record.filled.end().saturating_sub(before);
        self.last_filled = self.last_filled.max(*record.filled.end());
    }
}
