//! Follows the signs of one family through a text, and plays each run of moves. The rules decide whether a
//! heading starts a new run, and whether a move in unusual words is one.

use hanoi_solvers::Referee;

use super::run::{Rank, Run};
use super::sign::{Look, Sign, reach};
use super::{brief::Brief, dialect::Dialect, gap::Gap, reading::SEVERAL};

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
        let (sign, record, usual) = (&signs[0], signs[0].record, self.dialect.spacing);
        match self.weigh(signs, brief) {
            Look::Plain => self.play(signs, brief),
            look => self.gap.add(sign, look, usual),
        }
        if sign.has_dots() {
            self.gap.add_dots(record.line, usual);
        }
        let Some(run) = &mut self.run else { return };
        run.lines.pass(record);
        if run.lines.is_bracketed && record.closes {
            run.lines.claim(record);
            run.replay.halt(std::mem::take(&mut self.gap).stop);
            // `The first move [[1, 0, 2]] is legal` is a remark.
            if !record.words.is_empty() && run.moves() < SEVERAL {
                run.rank = run.rank.min(Rank::Remark);
            }
            self.end_run();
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
    fn weigh(&self, signs: &[Sign], brief: &Brief) -> Look {
        let (sign, rest, run) = (&signs[0], &signs[1..], self.run.as_ref());
        let Some(Ok(written)) = &sign.written else { return sign.look };
        if sign.is_plain() {
            // A move cannot follow itself, so in other words it may only be said again.
            let is_echo =
                run.is_some_and(|run| is_reworded(run, sign) && run.replay.repeats(written));
            return if is_echo && self.gap.size.records == 0 { Look::Alike } else { Look::Plain };
        }
        let start = Referee::new(&brief.puzzle);
        let helps = |referee: &Referee| {
            let (mut with, without) =
                (referee.clone(), reach(&mut referee.clone(), rest, LOOKAHEAD));
            sign.is_legal(&mut with) && reach(&mut with, rest, LOOKAHEAD) >= without
        };
        let fits = helps(run.map_or(&start, |run| &run.replay.referee));
        let is_needed = fits && !run.is_some_and(|run| run.is_done(brief));
        let begins_run = || match run {
            Some(_) => helps(&start) && self.restarts(signs, brief),
            // The list fails with it and without it.
            None => sign.look == Look::Alike && reach(&mut start.clone(), rest, SEVERAL) < 2,
        };
        if sign.may_join && (is_needed || (rest.iter().any(Sign::is_move) && begins_run())) {
            Look::Plain
        } else if (fits && sign.look > Look::Prose) || (is_needed && sign.record.words.is_empty()) {
            Look::Alike
        } else {
            sign.look
        }
    }

    fn play(&mut self, signs: &[Sign], brief: &Brief) {
        if self.restarts(signs, brief) {
            self.end_run();
        }
        let (gap, record) = (std::mem::take(&mut self.gap), signs[0].record);
        let stop = match self.run {
            Some(_) => gap.stop,
            None => gap.before_run().filter(|_| record.frame.is_none()),
        };
        let run = self.run.get_or_insert_with(|| Run::in_dialect(&self.dialect, record, brief));
        run.replay.halt(stop);
        run.play(&signs[0]);
    }

    /// Whether a new run begins with the first of the signs.
    fn restarts(&self, signs: &[Sign], brief: &Brief) -> bool {
        let (Some(run), sign) = (&self.run, &signs[0]) else { return false };
        let is_apart = self.gap.size.records > self.dialect.spacing.records || !sign.is_plain();
        let counts_anew = |(step, (first, last))| step <= first && (step < last || is_apart);
        let is_fresh = match sign.record.frame {
            Some(frame) if frame.is_bracket => return true,
            frame => frame.is_some() || sign.step_number().zip(run.steps).is_some_and(counts_anew),
        };
        if !is_fresh && !is_apart {
            return false;
        }
        let mut referee = Referee::new(&brief.puzzle);
        let anew = reach(&mut referee, signs, usize::MAX);
        let most = if run.replay.stop.is_none() { anew + 1 } else { 0 };
        let going_on = reach(&mut run.replay.referee.clone(), signs, most);
        if is_fresh || anew <= going_on {
            return is_fresh && anew >= going_on;
        }
        // A heading may only begin a phase. It takes a solution after it, a whole run before it, or new words.
        let mut moves = signs.iter().filter(|it| it.is_move());
        let solves = brief.is_goal(&referee.position())
            || (anew > LOOKAHEAD && anew == moves.clone().count());
        let has_new_words = moves.by_ref().take(SEVERAL).all(|it| is_reworded(run, it));
        (solves && (self.gap.has_heading || !sign.is_plain()))
            || (anew >= SEVERAL && (has_new_words || run.is_whole(brief)))
    }

    fn end_run(&mut self) {
        let Some(mut run) = self.run.take() else { return };
        run.replay.halt(self.gap.stop.take().filter(|_| self.gap.touches_last));
        if self.best.as_ref().is_none_or(|best| best.rank <= run.rank) {
            self.best = Some(run);
        }
    }
}

fn is_reworded(run: &Run, sign: &Sign) -> bool {
    sign.is_plain() && run.wording.is_some_and(|last| last != sign.record.wording)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::testing::{brief, with_dialect};

    #[test]
    fn the_rules_tell_a_new_run_from_a_new_phase() {
        for (text, moves) in [
            ("A to C\nA to B\nC to B\nPhase two\nA to C\nB to A", 5),
            ("A to B\nA to C\nB to C\n\nA to C\nA to B\nC to B\nA to C", 4),
            ("1. A to C\n2. A to C\n3. A to B\n4. A to B\n1. A to B", 1),
            ("First: A to C\nA to B\nC to B\nA to C", 4),
        ] {
            with_dialect(text, |dialect, signs| {
                let mut follower = Follower::new(dialect);
                (0..signs.len()).for_each(|at| follower.take(&signs[at..], &brief()));
                assert_eq!(follower.finish().unwrap().moves(), moves, "{text}");
            });
        }
    }
}
