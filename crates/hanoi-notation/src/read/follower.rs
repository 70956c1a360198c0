//! Follows the signs of a text, and plays each run of moves. The rules decide whether a heading starts a new
//! run, and whether a move in unusual words is one.

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::dialect::{Dialect, Rank};
use super::gap::{Frame, Gap};
use super::reading::SEVERAL;
use super::record::{Form, Record};
use super::replay::{Written, legal_run};
use super::run::Run;
use super::sign::{Aside, Doubt, Sign, Signed};

/// So many moves ahead decide whether the list needs an aside.
const LOOKAHEAD: usize = 64;
/// So many legal moves, up to the end of the window, are as good as a solution.
const LONG_RUN: usize = 100;

/// Follows the lines of a text, or the items of its bracketed lists.
#[derive(Default)]
pub struct Follower {
    pub run: Option<Run>,
    pub gap: Gap,
    /// The run that counts among those that have ended.
    best: Option<Run>,
    last_shape: u64,
}

impl Follower {
    /// Takes the first of the signs. The others are only looked at.
    pub fn take(&mut self, signs: &[Signed], dialect: &Dialect, brief: &Brief) {
        let (sign, record) = &signs[0];
        let doubt = match sign {
            Sign::Move { written: Ok(written), .. } if self.is_echo(written, record) => None,
            Sign::Move { written, step } => {
                return self.play(written, *step, signs, dialect, brief);
            }
            Sign::Aside(aside) => match self.weigh(aside, signs, dialect, brief) {
                Ok(written) => return self.play(&Ok(written), aside.step, signs, dialect, brief),
                Err(doubt) => doubt,
            },
            Sign::Frame => return self.frame(record),
            Sign::Blank => return self.gap.size.blanks += 1,
            Sign::Doubt(doubt) => Some(*doubt),
            Sign::Ellipsis | Sign::Prose => None,
        };
        self.gap.add_line(record, doubt, matches!(sign, Sign::Ellipsis), dialect.spacing);
        if !record.is_item
            && self.run.as_ref().is_none_or(|run| run.last_filled < *record.filled.end())
        {
            self.gap.first_stray.get_or_insert(record.line);
        }
    }

    /// The last run of the highest rank.
    pub fn finish(mut self) -> Option<Run> {
        self.end_run();
        self.best
    }

    /// A move cannot follow itself, so in another shape it is only said again.
    fn is_echo(&self, written: &Written, record: &Record) -> bool {
        let is_next_line = self.gap.size.lines == 0 && !self.gap.is_fresh;
        is_next_line && record.shape != self.last_shape && self.repeats(written)
    }

    fn repeats(&self, written: &Written) -> bool {
        self.run.as_ref().is_some_and(|run| run.replay.repeats(written))
    }

    /// An aside's move if the list needs it, and else what doubt is left.
    fn weigh(
        &self,
        aside: &Aside,
        signs: &[Signed],
        dialect: &Dialect,
        brief: &Brief,
    ) -> Result<Written, Option<Doubt>> {
        let start = || Referee::new(&brief.puzzle);
        let referee = self.run.as_ref().map_or_else(start, |run| run.replay.referee.clone());
        let reach = |signs| legal_run(&mut referee.clone(), moves(signs).take(LOOKAHEAD));
        let is_needed = reach(&signs[..1]) == 1 && reach(signs) > reach(&signs[1..]);
        let is_done = self.run.is_some() && brief.is_goal(&referee.position());
        let next = moves(&signs[1..]).next();
        let begins_run = || next.is_some() && self.restarts(None, signs, dialect, brief);
        if !aside.is_task && ((is_needed && !is_done) || begins_run()) {
            return Ok(aside.written);
        }
        // A heading may announce the next move, and a remark repeat the last.
        let announces =
            next.and_then(|next| next.0).is_some_and(|next| next.pegs() == aside.written.pegs());
        let is_said_twice = announces || self.repeats(&aside.written);
        // Where it could be a move after all, to pass over it would be a guess.
        Err(aside.otherwise.and_then(|doubt| match is_needed {
            // `Moves: 1 3` before another `1 3`
            _ if announces && self.run.is_none() && !doubt.is_linked => Some(Doubt::STRONGEST),
            true => Some(Doubt { is_alike: doubt.is_alike || doubt.is_linked, ..doubt }),
            false => (doubt.is_alike || !is_said_twice).then_some(doubt),
        }))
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
        self.gap.add_frame(record);
    }

    fn play(
        &mut self,
        written: &Result<Written, String>,
        step: Option<u64>,
        signs: &[Signed],
        dialect: &Dialect,
        brief: &Brief,
    ) {
        if self.restarts(step, signs, dialect, brief) {
            self.end_run();
        }
        let (record, gap, is_first) =
            (signs[0].1, std::mem::take(&mut self.gap), self.run.is_none());
        let run = self.run.get_or_insert_with(|| Run::in_dialect(dialect, record, brief));
        if let Some(Frame { line, first_filled, last_filled }) = gap.frame {
            run.lines += last_filled + 1 - first_filled;
            (run.first_line, run.last_filled) = (run.first_line.min(line), last_filled);
        }
        let stop = if is_first {
            let first = || moves(signs).take(SEVERAL);
            gap.before_run(record.line, dialect.spacing, || {
                legal_run(&mut Referee::new(&brief.puzzle), first()) < first().count()
            })
        } else {
            run.first_stray = run.first_stray.or(gap.first_stray);
            gap.within_run(dialect.spacing)
        };
        run.replay.stop = run.replay.stop.take().or(stop);
        if let Some(step) = step {
            run.number(step, record);
        }
        run.claim(record);
        self.last_shape = record.shape;
        match written {
            Ok(written) => run.replay.play(*written, record.line),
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
        let going_on = match run.replay.stop {
            None => legal_run(&mut run.replay.referee.clone(), moves(signs)),
            Some(_) => 0,
        };
        let mut referee = Referee::new(&brief.puzzle);
        let anew = legal_run(&mut referee, moves(signs));
        if counts_anew || gap.is_fresh {
            return anew >= going_on;
        }
        // A heading alone may only begin a phase, so it takes a solution after it or a whole run before it.
        let solves =
            brief.is_goal(&referee.position()) || (anew > LONG_RUN && anew == moves(signs).count());
        anew > going_on
            && ((solves && is_heading && gap.has_words)
                || (run.is_whole(brief) && (solves || anew >= SEVERAL)))
    }

    fn end_run(&mut self) {
        let Some(mut run) = self.run.take() else { return };
        run.replay.stop = run.replay.stop.or(self.gap.after_run());
        if self.best.as_ref().is_none_or(|best| best.rank <= run.rank) {
            self.best = Some(run);
        }
    }
}

/// The moves ahead, each with whether it may be left out.
fn moves(signs: &[Signed]) -> impl Iterator<Item = (Option<Written>, bool)> {
    signs.iter().filter_map(|(sign, _)| match sign {
        Sign::Move { written, .. } => Some((written.as_ref().ok().copied(), false)),
        Sign::Aside(aside) => Some((Some(aside.written), true)),
        _ => None,
    })
}
