//! A run of moves from the start of the puzzle, and the lines that it takes.

use super::brief::Brief;
use super::dialect::Dialect;
use super::operand::Sort;
use super::reading::{SEVERAL, STEP_MODULUS};
use super::record::{Record, Wording};
use super::replay::{Replay, Stop};
use super::report::{Fault, read_as};
use super::sign::Sign;

/// A list outranks every list before and after it that is lower here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// What may be no move at all, such as `Version 1.2`. It counts only if it solves the puzzle.
    Prose,
    /// A move or two that may be an example.
    Scrap,
    /// A sentence or two.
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
    pub is_bracketed: bool,
    pub first_line: u64,
    /// How many lines that are not blank belong to it, and the last of them.
    pub lines: u64,
    first_filled: u64,
    pub last_filled: u64,
    /// The first line after its start that does not belong to it.
    pub first_stray: Option<u64>,
    /// The wording of its latest move, if that is a usual one.
    pub wording: Option<Wording>,
    /// Its first and its latest step number, and the line at which they first skip.
    pub steps: Option<(u64, u64)>,
    pub skip_line: Option<u64>,
}

impl Run {
    pub fn new(replay: Replay, rank: Rank, read_as: String, first: &Record) -> Self {
        let (first_line, last_filled) = (first.line, first.first_filled - 1);
        let (is_bracketed, lines, first_stray, wording, steps, skip_line) = Default::default();
        Self {
            replay,
            rank,
            read_as,
            is_bracketed,
            first_line,
            lines,
            first_filled: first.first_filled,
            last_filled,
            first_stray,
            wording,
            steps,
            skip_line,
        }
    }

    /// A run of moves in this dialect. It is unreadable if the pegs' order is not known.
    pub fn in_dialect(dialect: &Dialect, first: &Record, brief: &Brief) -> Self {
        let (naming, family) = (dialect.naming.as_ref(), dialect.family);
        let names = naming.map_or_else(|_| brief.names.clone(), |naming| naming.names());
        let mut read_as = read_as(&dialect.spelling, &names);
        if naming.is_ok_and(|naming| naming.from_largest.is_some()) {
            read_as += "; disks from the largest, renumbered here";
        }
        let is_short = dialect.count < SEVERAL;
        // The bracket of an item that was cut off, as `[2, 0` was, opens no list.
        let frame = first.frame.filter(|_| !(is_short && first.opens));
        // `[[1, source, target]]` is code.
        let is_code = !family.is_linked
            && first.operands.iter().any(|it| it.sort == Sort::Name && it.text.len() > 1);
        let is_wordy =
            !dialect.words.is_empty() && (!family.is_linked || dialect.habits[0].1.from.is_none());
        let rank = match () {
            _ if is_short
                && (is_code || is_wordy && frame.is_none() || family.pegs == Sort::Digit) =>
            {
                Rank::Prose
            }
            _ if is_short && naming.is_err() => Rank::Scrap,
            _ if frame.is_some() => Rank::Structure,
            _ if is_short && family.is_linked => Rank::Remark,
            // Three lines of statistics are no list.
            _ if is_short || (is_wordy && !dialect.starts_legally) => Rank::Scrap,
            _ => Rank::Lines,
        };
        let mut run = Self::new(Replay::new(brief, names), rank, read_as, first);
        run.replay.stop =
            naming.err().map(|reason| Stop::Unreadable(Fault::at(first.line, reason)));
        if let Some(frame) = frame {
            (run.is_bracketed, run.first_line) = (frame.is_bracket, frame.line);
            run.lines = first.first_filled - frame.filled;
        }
        run
    }

    /// Of two lists of one rank the later counts, unless it lies among the other's lines, as drawn towers do.
    pub fn outranks(&self, other: &Self) -> bool {
        let is_later = self.first_filled >= other.last_filled;
        self.rank > other.rank || (self.rank == other.rank && is_later)
    }

    pub fn moves(&self) -> usize {
        self.replay.fingerprint.count as usize
    }

    pub fn next_step(&self) -> Option<u64> {
        self.steps.map(|(_, last)| (last + 1) % STEP_MODULUS)
    }

    pub fn play(&mut self, sign: &Sign) {
        let record = sign.record;
        if let Some(step) = sign.step_number() {
            let (first, last) = self.steps.unwrap_or((step, step));
            // After `1) … 5) …` comes `2) …`.
            if step < last
                && self.skip_line.is_some()
                && matches!(self.replay.stop, Some(Stop::Illegal(_)))
            {
                let reason =
                    "the steps are out of order, or set in columns: put them one below the other";
                self.replay.stop = Some(Stop::Unreadable(Fault::at(record.line, reason)));
            } else if self.next_step().is_some_and(|next| next != step) {
                self.skip_line.get_or_insert(record.line);
            }
            self.steps = Some((first, step));
        }
        self.claim(record);
        self.wording = sign.is_plain().then_some(record.wording);
        match &sign.written {
            Some(Ok(written)) => self.replay.play(*written, record.line),
            Some(Err(reason)) => self.replay.refuse(reason.clone(), record.line),
            None => {}
        }
    }

    /// Counts the lines of a record as the run's own. All that is within a list's brackets is.
    pub fn claim(&mut self, record: &Record) {
        let before = if self.is_bracketed {
            self.last_filled
        } else {
            self.last_filled.max(record.first_filled - 1)
        };
        (self.lines, self.last_filled) =
            (self.lines + record.after.filled - before, record.after.filled);
    }

    pub fn pass(&mut self, record: &Record) {
        if !self.is_bracketed && !record.tokens.is_empty() && record.after.filled > self.last_filled
        {
            self.first_stray.get_or_insert(record.line);
        }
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
