//! Follows the signs of a text, and plays each run of moves. The rules decide whether a heading starts a new
//! run, and whether a move in unusual words is one.

use hanoi_solvers::{Position, Referee};

use super::brief::Brief;
use super::dialect::{Dialect, Rank, Spacing};
use super::reading::{SEVERAL, STEP_MODULUS};
use super::record::{Form, Record};
use super::replay::{Replay, Stop, Written, legal_run};
use super::report::{Fault, excerpt, read_as};
use super::sign::{Doubt, Sign, Signed, measure};

/// A run of moves from the start of the puzzle.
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
        }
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

/// What has come since the last move.
#[derive(Default)]
pub struct Gap {
    size: Spacing,
    has_words: bool,
    /// Whether a header or another spelling came, so that a new run is the likelier reading.
    pub is_fresh: bool,
    /// The line and the lines of a header or an opening bracket, which belong to the next run.
    frame: Option<(u64, u64, u64)>,
    first_stray: Option<u64>,
    cut: Option<u64>,
    /// The first doubt of any kind, the first with a link, and those that touch the moves before and after.
    doubt: Option<Fault>,
    linked: Option<Fault>,
    after_last: Option<Fault>,
    before_next: Option<Fault>,
}

impl Gap {
    pub fn is_calm(&self) -> bool {
        !self.is_fresh && self.linked.is_none()
    }

    fn doubt(&mut self, doubt: Doubt, record: &Record, usual: Spacing) {
        let reason = format!(
            "\"{}\" looks like a move, but cannot be read as one of this list",
            excerpt(record.text)
        );
        let fault = || Some(Fault { step: None, line: Some(record.line), reason: reason.clone() });
        let touches = doubt.is_alike && (doubt.is_linked || usual.lines == 0);
        self.doubt = self.doubt.take().or_else(fault);
        self.linked = self.linked.take().or_else(|| fault().filter(|_| doubt.is_linked));
        self.after_last = self.after_last.take().or_else(|| {
            fault().filter(|_| touches && self.size.lines <= usual.lines && !self.is_fresh)
        });
        self.before_next = fault().filter(|_| touches);
    }
}

/// Follows the lines of a text, or the items of its bracketed lists.
#[derive(Default)]
pub struct Follower {
    pub run: Option<Run>,
    pub gap: Gap,
    /// The run that counts among those that have ended.
    best: Option<Run>,
    was_first_on_line: bool,
    last_shape: u64,
}

impl Follower {
    /// Takes the first of the signs. The others are only looked at.
    pub fn take(&mut self, signs: &[Signed], dialect: &Dialect, brief: &Brief) {
        let (sign, record) = &signs[0];
        let doubt = match sign {
            // A move cannot follow itself, so in another shape it is only said again.
            Sign::Move { written: Ok(written), .. }
                if record.shape != self.last_shape
                    && self.run.as_ref().is_some_and(|run| run.replay.repeats(written))
                    && self.gap.size.lines == 0
                    && !self.gap.is_fresh =>
            {
                None
            }
            Sign::Move { written, step } => {
                return self.play(written, *step, signs, dialect, brief);
            }
            Sign::Aside { written, step, is_task, otherwise } => {
                let referee = self
                    .run
                    .as_ref()
                    .map_or_else(|| Referee::new(&brief.puzzle), |run| run.replay.referee.clone());
                let is_done = self.run.is_some() && is_goal(&referee.position(), brief);
                let reach = |signs| legal_run(&mut referee.clone(), moves(signs).take(64));
                let is_needed =
                    legal_run(&mut referee.clone(), [(Some(*written), false)].into_iter()) == 1
                        && reach(signs) > reach(&signs[1..]);
                let begins_run =
                    || moves(signs).nth(1).is_some() && self.restarts(None, signs, dialect, brief);
                if !is_task && ((is_needed && !is_done) || begins_run()) {
                    return self.play(&Ok(*written), *step, signs, dialect, brief);
                }
                // A heading may announce the next move, and a remark repeat the last.
                let is_next = moves(&signs[1..])
                    .next()
                    .and_then(|next| next.0)
                    .is_some_and(|next| next.pegs() == written.pegs());
                let is_last = self.run.as_ref().is_some_and(|run| run.replay.repeats(written));
                // Where it could be a move, to pass over it would be a guess.
                let is_possible = is_needed && (is_done || *is_task);
                let doubt = otherwise
                    .filter(|doubt| doubt.is_alike || is_possible || !(is_next || is_last));
                doubt.map(|it| Doubt {
                    is_alike: it.is_alike || (is_possible && it.is_linked),
                    ..it
                })
            }
            Sign::Doubt(doubt) => Some(*doubt),
            Sign::Frame => return self.frame(record),
            Sign::Blank => {
                self.gap
                    .before_next
                    .take_if(|_| dialect.spacing.blanks == 0 || dialect.spacing.lines > 0);
                return self.gap.size.blanks += 1;
            }
            Sign::Ellipsis | Sign::Prose => None,
        };
        let gap = &mut self.gap;
        match doubt {
            Some(doubt) => gap.doubt(doubt, record, dialect.spacing),
            None => gap.before_next = None,
        }
        gap.size.lines += 1;
        gap.size.ellipses += measure(&signs[..1]).ellipses;
        gap.cut = gap.cut.or((gap.size.ellipses > dialect.spacing.ellipses).then_some(record.line));
        gap.has_words |= record.wording().next().is_some() || record.tokens.len() == 1;
        let is_own = self.run.as_ref().is_some_and(|run| run.last_filled >= *record.filled.end());
        gap.first_stray = gap.first_stray.or((!is_own && !record.is_item).then_some(record.line));
    }

    fn frame(&mut self, record: &Record) {
        if let (Form::Closing { is_mid_sentence }, Some(run)) = (record.form, &mut self.run) {
            run.claim(record);
            // `The first move [[1, 0, 2]] is legal.`
            if is_mid_sentence && run.replay.fingerprint.count < SEVERAL as u64 {
                run.rank = Rank::Scrap;
            }
        }
        if record.form != Form::Header {
            self.end_run();
            self.gap = Gap::default();
        }
        let (line, before, _) = self.gap.frame.filter(|_| self.gap.is_fresh).unwrap_or((
            record.line,
            record.filled.start() - 1,
            0,
        ));
        (self.gap.frame, self.gap.is_fresh, self.gap.before_next) =
            (Some((line, before, *record.filled.end())), true, None);
    }

    fn play(
        &mut self,
        written: &Result<Written, String>,
        step: Option<u64>,
        signs: &[Signed],
        dialect: &Dialect,
        brief: &Brief,
    ) {
        let record = signs[0].1;
        if self.run.is_some() && self.restarts(step, signs, dialect, brief) {
            self.end_run();
        }
        let (gap, is_first) = (std::mem::take(&mut self.gap), self.run.is_none());
        let run = self.run.get_or_insert_with(|| {
            let names =
                dialect.naming.as_ref().map_or(brief.names.clone(), |naming| naming.names());
            let is_turned =
                dialect.naming.as_ref().is_ok_and(|naming| naming.from_largest.is_some());
            let read_as = read_as(&dialect.spelling, &names)
                + if is_turned { "; disks from the largest, renumbered here" } else { "" };
            Run::new(Replay::new(brief, names), dialect.rank, read_as, record)
        });
        if let Some((line, before, last)) = gap.frame {
            (run.first_line, run.lines, run.last_filled) =
                (run.first_line.min(line), run.lines + last - before, last);
        }
        let is_unusual = gap.size.lines > dialect.spacing.lines;
        // A list that fails at once may lack its first move.
        let fails_at_once = || {
            legal_run(&mut Referee::new(&brief.puzzle), moves(signs).take(SEVERAL))
                < moves(signs).take(SEVERAL).count()
        };
        let is_adjacent = |doubt: &Fault| doubt.line >= Some(record.line - 1) && fails_at_once();
        let doubt = if is_first {
            gap.before_next.or(gap.linked.filter(is_adjacent))
        } else {
            gap.linked.or(gap.doubt.filter(|_| is_unusual))
        };
        let cut = gap
            .cut
            .filter(|&cut| !is_first && doubt.as_ref().is_none_or(|doubt| doubt.line >= Some(cut)));
        let unknown = dialect
            .naming
            .as_ref()
            .err()
            .map(|reason| Fault { line: Some(record.line), ..Fault::new(reason) });
        run.replay.stop = run
            .replay
            .stop
            .take()
            .or(cut.map(|line| Stop::Cut { line }))
            .or(unknown.or(doubt).map(Stop::Unreadable));
        run.first_stray = run.first_stray.or(gap.first_stray.filter(|_| !is_first));
        if let Some(step) = step {
            let (first, last) = run.steps.unwrap_or((step, step));
            if step < last
                && !self.was_first_on_line
                && record.is_first_on_line
                && last > first + run.replay.fingerprint.count
            {
                let fault = Fault {
                    line: Some(record.line),
                    ..Fault::new("the steps are set in columns: put them one below the other")
                };
                run.replay.stop = Some(Stop::Unreadable(fault));
            }
            let skips = run.steps.is_some() && step != (last + 1) % STEP_MODULUS;
            (run.steps, run.skip_line) =
                (Some((first, step)), run.skip_line.or(skips.then_some(record.line)));
        }
        (self.was_first_on_line, self.last_shape) = (record.is_first_on_line, record.shape);
        run.claim(record);
        match written {
            Ok(written) => run.replay.play(written, record.line),
            Err(reason) => run.replay.refuse(reason.clone(), record.line),
        }
    }

    /// Whether a new run begins with the first of the signs.
    fn restarts(
        &self,
        step: Option<u64>,
        signs: &[Signed],
        dialect: &Dialect,
        brief: &Brief,
    ) -> bool {
        let (Some(run), gap) = (&self.run, &self.gap) else { return false };
        let is_heading = gap.size.lines > dialect.spacing.lines;
        let is_apart = is_heading || gap.size.blanks > dialect.spacing.blanks;
        let counts_anew = step
            .zip(run.steps)
            .is_some_and(|(step, (first, last))| step <= first && (step < last || is_apart));
        if !(is_apart || counts_anew || gap.is_fresh) {
            return false;
        }
        let is_legal = run.replay.stop.is_none();
        let going_on =
            if is_legal { legal_run(&mut run.replay.referee.clone(), moves(signs)) } else { 0 };
        let mut referee = Referee::new(&brief.puzzle);
        let (anew, left) = (legal_run(&mut referee, moves(signs)), || moves(signs).count());
        // An earlier run may have been for fewer disks.
        let was_whole = || {
            let (now, goal) = (run.replay.referee.position(), brief.puzzle.goal().smallest_first());
            let moved =
                now.smallest_first().iter().zip(goal).take_while(|(now, goal)| now == goal).count();
            is_legal
                && moved > 0
                && now.smallest_first()[moved..] == brief.puzzle.start().smallest_first()[moved..]
        };
        let solves = || {
            gap.has_words
                && is_heading
                && (is_goal(&referee.position(), brief) || (anew > 100 && anew == left()))
        };
        match counts_anew || gap.is_fresh {
            true => anew >= going_on,
            false => {
                anew > going_on
                    && (solves()
                        || (was_whole()
                            && (anew >= SEVERAL
                                || anew == left() && is_goal(&referee.position(), brief))))
            }
        }
    }

    fn end_run(&mut self) {
        let Some(mut run) = self.run.take() else { return };
        let stop = self.gap.cut.map(|line| Stop::Cut { line }).or(self
            .gap
            .after_last
            .take()
            .map(Stop::Unreadable));
        run.replay.stop = run.replay.stop.or(stop);
        if self.best.as_ref().is_none_or(|best| best.rank <= run.rank) {
            self.best = Some(run);
        }
    }

    /// The last run of the highest rank.
    pub fn finish(mut self) -> Option<Run> {
        self.end_run();
        self.best
    }
}

/// The moves ahead, each with whether it may be left out.
fn moves(signs: &[Signed]) -> impl Iterator<Item = (Option<Written>, bool)> {
    signs.iter().filter_map(|(sign, _)| match sign {
        Sign::Move { written, .. } => Some((written.as_ref().ok().copied(), false)),
        Sign::Aside { written, .. } => Some((Some(*written), true)),
        _ => None,
    })
}

fn is_goal(position: &Position, brief: &Brief) -> bool {
    position == brief.puzzle.goal()
        || brief.guides.iter().any(|guide| guide.puzzle().goal() == position)
}
