//! Follows the signs of one family through a text, and plays each run of moves. The rules decide whether a
//! heading starts a new run, and whether a move in unusual words is one.

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::dialect::Dialect;
use super::reading::SEVERAL;
use super::replay::Stop;
use super::report::{Fault, excerpt};
use super::run::{Rank, Run};
use super::sign::{Look, Sign, Spacing, reach};

/// So many moves ahead decide whether the list needs one in unusual words. So many legal ones, up to the end
/// of the window, are as good as a solution.
const LOOKAHEAD: usize = 64;

pub struct Follower {
    pub dialect: Dialect,
    pub run: Option<Run>,
    gap: Gap,
    /// The run that counts among those that have ended.
    best: Option<Run>,
}

/// What has come since the last move.
#[derive(Default)]
struct Gap {
    size: Spacing,
    has_words: bool,
    /// The first ellipsis or doubt. It spoils a run that goes on, and one that ends here if it comes with `true`.
    stop: Option<(Stop, bool)>,
    /// The latest doubt that would spoil a new run, and the size of the gap with it.
    latest: Option<(Fault, usize)>,
}

impl Follower {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, run: None, gap: Gap::default(), best: None }
    }

    /// Goes on in a dialect that rests on more moves. In another wording, they are another list.
    pub fn adopt(&mut self, dialect: Dialect) {
        if dialect.habits.iter().all(|habit| habit.0 != self.dialect.habits[0].0) {
            self.end_run();
        }
        self.dialect = dialect;
    }

    /// Takes the first of the signs. The others are only looked at.
    pub fn take(&mut self, signs: &[Sign], brief: &Brief) {
        let (sign, record) = (&signs[0], signs[0].record);
        match self.weigh(signs, brief) {
            Look::Plain => self.play(signs, brief),
            look => self.pass(sign, look),
        }
        if sign.has_dots() {
            self.gap.size.dots += 1;
            if self.gap.size.dots > self.dialect.spacing.dots {
                self.gap.stop.get_or_insert((Stop::Cut { line: record.line }, true));
            }
        }
        if let Some(run) = self.run.as_mut().filter(|run| run.is_bracketed && record.closes) {
            run.claim(record);
            run.replay.stop = run.replay.stop.take().or(self.gap.stop.take().map(|it| it.0));
            // `The first move [[1, 0, 2]] is legal.`
            if !record.words.is_empty() && run.moves() < SEVERAL {
                run.rank = Rank::Scrap;
            }
            self.end_run();
            self.gap = Gap::default();
        }
    }

    /// Its run, if nothing has come since that run's last move.
    pub fn at_move(&mut self) -> Option<(&mut Run, &Dialect)> {
        self.run.as_mut().filter(|_| self.gap.size.records == 0).map(|run| (run, &self.dialect))
    }

    /// The last run of the highest rank.
    pub fn finish(mut self) -> Option<Run> {
        self.end_run();
        self.best
    }

    /// A move in unusual words is plain if the list needs it. To pass over one that it could use would be a guess.
    fn weigh(&mut self, signs: &[Sign], brief: &Brief) -> Look {
        let (sign, rest) = (&signs[0], &signs[1..]);
        let Some(Ok(written)) = sign.written else { return sign.look };
        let run = self.run.as_ref();
        if sign.is_plain() {
            // A move cannot follow itself, so in other words it may only be said again.
            let is_echo = run.is_some_and(|run| {
                run.wording.is_some_and(|it| it != sign.record.wording)
                    && run.replay.repeats(&written)
            });
            return if is_echo && self.gap.size.records == 0 { Look::Alike } else { Look::Plain };
        }
        let is_needed = |mut referee: Referee| {
            let without = reach(&mut referee.clone(), rest, LOOKAHEAD);
            sign.is_legal(&mut referee) && reach(&mut referee, rest, LOOKAHEAD) >= without
        };
        let start = || Referee::new(&brief.puzzle);
        let is_done = run.is_some_and(|run| brief.is_goal(&run.replay.referee.position()));
        if is_needed(run.map_or_else(start, |run| run.replay.referee.clone())) {
            if sign.may_join && !is_done {
                return Look::Plain;
            } else if sign.look > Look::Prose || (!is_done && sign.record.words.is_empty()) {
                return Look::Alike;
            }
        }
        let has_next = || rest.iter().any(Sign::is_move);
        if run.is_none()
            && sign.may_join
            && sign.look == Look::Alike
            && has_next()
            && reach(&mut start(), rest, SEVERAL) < 2
        {
            // The list fails with it and without it.
            return Look::Plain;
        } else if sign.may_join && has_next() && is_needed(start()) && self.restarts(signs, brief) {
            return Look::Plain;
        }
        sign.look
    }

    fn pass(&mut self, sign: &Sign, look: Look) {
        let (gap, record) = (&mut self.gap, sign.record);
        if look > Look::Prose && (look == Look::Alike || !sign.has_dots()) {
            let text = excerpt(record.text);
            let fault = Fault::at(
                record.line,
                format!("\"{text}\" looks like a move, but cannot be read as one of this list"),
            );
            // An item that does not close may have been cut off.
            let touches = look == Look::Alike
                && gap.size.records <= self.dialect.spacing.records
                && !record.opens;
            gap.stop.get_or_insert((Stop::Unreadable(fault.clone()), touches));
            if look == Look::Alike {
                gap.latest = Some((fault, gap.size.records + 1));
            }
        }
        gap.size.records += 1;
        // The lone count that `-f judge` begins with is a heading too.
        gap.has_words |=
            !record.words.is_empty() || record.tokens.len() == 1 && record.tokens[0].is_value();
        if let Some(run) = &mut self.run {
            run.pass(record);
        }
    }

    fn play(&mut self, signs: &[Sign], brief: &Brief) {
        if self.restarts(signs, brief) {
            self.end_run();
        }
        let (gap, dialect) = (std::mem::take(&mut self.gap), &self.dialect);
        let stop = match (&self.run, gap.latest.filter(|_| signs[0].record.frame.is_none())) {
            (Some(_), _) => gap.stop.map(|(stop, _)| stop),
            (None, Some((fault, size))) if gap.size.records - size <= dialect.spacing.records => {
                Some(Stop::Unreadable(fault))
            }
            (None, _) => None,
        };
        let run = self.run.get_or_insert_with(|| Run::in_dialect(dialect, signs[0].record, brief));
        run.replay.stop = run.replay.stop.take().or(stop);
        run.play(&signs[0]);
    }

    /// Whether a new run begins with the first of the signs.
    fn restarts(&self, signs: &[Sign], brief: &Brief) -> bool {
        let (Some(run), gap, sign) = (&self.run, &self.gap, &signs[0]) else { return false };
        let is_apart = gap.size.records > self.dialect.spacing.records || !sign.is_plain();
        let counts_anew = sign
            .step_number()
            .zip(run.steps)
            .is_some_and(|(step, (first, last))| step <= first && (step < last || is_apart));
        match sign.record.frame {
            Some(frame) if frame.is_bracket => return true,
            None if !is_apart && !counts_anew => return false,
            _ => {}
        }
        let mut referee = Referee::new(&brief.puzzle);
        let anew = reach(&mut referee, signs, usize::MAX);
        let going_on = if run.replay.stop.is_none() {
            reach(&mut run.replay.referee.clone(), signs, anew + 1)
        } else {
            0
        };
        if counts_anew || sign.record.frame.is_some() {
            return anew >= going_on;
        }
        // A heading alone may only begin a phase, so it takes a solution after it or a whole run before it.
        let solves = brief.is_goal(&referee.position())
            || (anew > LOOKAHEAD && anew == signs.iter().filter(|it| it.is_move()).count());
        let is_reworded = anew >= SEVERAL
            && signs
                .iter()
                .filter(|it| it.is_plain())
                .take(SEVERAL)
                .all(|it| run.wording.is_some_and(|old| old != it.record.wording));
        anew > going_on
            && (is_reworded
                || (solves && gap.has_words)
                || (anew >= SEVERAL && run.is_whole(brief)))
    }

    fn end_run(&mut self) {
        let Some(mut run) = self.run.take() else { return };
        let stop = self.gap.stop.take().filter(|(_, ends)| *ends);
        run.replay.stop = run.replay.stop.or(stop.map(|(stop, _)| stop));
        if self.best.as_ref().is_none_or(|best| best.rank <= run.rank) {
            self.best = Some(run);
        }
    }
}
