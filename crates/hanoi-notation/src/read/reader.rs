//! Takes a text window by window, with a follower for each family of moves, and finds the list that counts.

use std::io::{self, Read};

use hanoi_solvers::BigUint;

use super::record::{Form, Record};
use super::report::{Fault, Judgement};
use super::run::{Rank, Run};
use super::source::{Source, WINDOW};
use super::survey::{Survey, is_junk};
use super::{brief::Brief, cutter::records, dialect::Dialect, follower::Follower, place::Place};
use super::{
    positions::Positions, reading::SEVERAL, replay::Replay, sign::Sign, stride::stride_on,
};

/// A window has so many tokens. Its last quarter is only looked at, and is read with the next window.
const WINDOW_TOKENS: usize = 4096;
/// A dialect is settled anew until it rests on so many moves.
const SETTLED: usize = 16;

const JUNK: &str = "it is neither text nor `-f binary`: save it as plain text";
const NO_LIST: &str = "no list of moves was found; if there is one, name its pegs with --labels or give its \
                       spelling with --template";
const RESPONSES: &str =
    "it seems to be JSON Lines with many responses: give each a file, or use the Python module";
const SOURCE: &str =
    "it seems to be a program's source: verify what it prints, or run it with `hanoi grade`";
const STRAY: &str = "this line is no part of the list, and --strict allows no others";

#[derive(Default)]
struct Reader {
    at: Place,
    followers: Vec<Follower>,
    positions: Positions,
    survey: Survey,
}

/// The input must be UTF-8.
pub fn read(input: impl Read, brief: &Brief) -> io::Result<Judgement> {
    let (mut source, mut reader) = (Source::new(input), Reader::default());
    if is_junk(source.fill(WINDOW)?) {
        return Ok(Judgement::unreadable(JUNK.into()));
    }
    loop {
        let length = source.fill(WINDOW + 1)?.len();
        let (text, tokens) = brief.lexer.window(source.text(WINDOW)?, WINDOW_TOKENS);
        let is_last = text.len() == length;
        reader.window(&records(text, &tokens, &reader.at, &brief.lexer), is_last, brief);
        if is_last {
            return Ok(reader.finish(brief));
        }
        source.pass(reader.at.offset);
        if let Some((run, dialect)) = reader.followers.iter_mut().find_map(Follower::at_move) {
            stride_on(&mut source, &mut reader.at, run, dialect, brief)?;
        }
    }
}

impl Reader {
    /// Reads most of a window, or all of the last one.
    fn window(&mut self, mut records: &[Record], is_last: bool, brief: &Brief) {
        if let Some(last) = records.iter().rposition(|record| record.form == Form::Forget) {
            self.survey.take(records.split_off(..last).unwrap_or_default());
            (self.followers, self.positions) = Default::default();
        }
        let signs = self.signs(records, brief);
        let mut count = records.len();
        if !is_last {
            let most = records[count - 1].after.offset / 4 * 3;
            count = records.partition_point(|it| it.after.offset <= most).max(1);
            // The tight loop starts from the end of a move.
            let leader = self.followers.iter().zip(&signs).max_by_key(|it| it.0.dialect.count);
            let latest = leader.map_or(&[][..], |(_, signs)| &signs[count / 2..count]);
            count -= latest.iter().rev().position(Sign::is_plain).unwrap_or(0);
        }
        self.at = records[count - 1].after.clone();
        self.survey.take(&records[..count]);
        for (follower, signs) in self.followers.iter_mut().zip(&signs) {
            (0..count).for_each(|at| follower.take(&signs[at..], brief));
        }
        if self.followers.iter().flat_map(|it| &it.run).all(|run| run.rank < Rank::Positions) {
            records[..count].iter().for_each(|record| self.positions.take(record, brief));
        }
    }

    /// Returns the signs for each follower, after giving one to each new family among the records.
    fn signs<'r>(&mut self, records: &'r [Record], brief: &Brief) -> Vec<Vec<Sign<'r>>> {
        let (mut families, mut all) = (Vec::new(), Vec::new());
        for follower in &mut self.followers {
            let Dialect { family, count, .. } = follower.dialect;
            let new = (count < SETTLED).then(|| Dialect::settle(family, records, brief)).flatten();
            match new.filter(|(dialect, _)| dialect.count > count) {
                Some((dialect, _)) => follower.adopt(dialect),
                None => follower.dialect.learn(records, brief),
            }
            families.extend(follower.dialect.families());
            all.push(follower.dialect.signs(records, brief));
        }
        for family in records.iter().filter_map(Record::family) {
            if !families.contains(&family) {
                families.push(family);
                let Some((dialect, signs)) = Dialect::settle(family, records, brief) else {
                    continue;
                };
                families.extend(dialect.families());
                self.followers.push(Follower::new(dialect));
                all.push(signs);
            }
        }
        all
    }

    fn finish(mut self, brief: &Brief) -> Judgement {
        let (filled, survey) = (self.at.filled, self.survey);
        let refusal = |reason: &str| Judgement::new(Err(Fault::new(reason)), filled);
        self.followers.sort_by_key(|it| !it.dialect.family.is_linked);
        let runs = self.followers.into_iter().filter_map(Follower::finish);
        // A `move(a, c)` or two among code are code too.
        let counts = |run: &Run| match run.rank {
            Rank::Remark if run.moves() >= SEVERAL || !survey.has_code => true,
            Rank::Prose | Rank::Remark => run.replay.stop.is_none() && run.is_done(brief),
            _ => true,
        };
        let runs = runs.chain(self.positions.finish(filled)).filter(counts);
        let is_solved = brief.guides.iter().any(|guide| *guide.shortest() == BigUint::ZERO);
        match runs.reduce(|best, run| if run.outranks(&best) { run } else { best }) {
            _ if survey.responses > 1 => refusal(RESPONSES),
            Some(run) => judge(run, filled, &survey, brief),
            None if is_solved && (!brief.is_strict || filled <= 1) => {
                Judgement::new(Replay::new(brief, brief.names.clone()).finish(brief), filled)
            }
            None if survey.has_code => refusal(SOURCE),
            None if filled == 0 => refusal("it is empty"),
            None if brief.lexer.template.is_some() => refusal("no line fits --template"),
            None => refusal(NO_LIST),
        }
    }
}

/// The report on the run that counts, in a text with so many lines that are not blank.
fn judge(run: Run, filled: u64, survey: &Survey, brief: &Brief) -> Judgement {
    // The count that `-f judge` begins with is part of the list.
    let has_count = survey.first_number == Some(run.moves()) && run.lines.first_filled == 2;
    let skipped_lines = filled.saturating_sub(run.lines.count);
    let stray = match run.lines.first_filled > 1 && !has_count {
        true => survey.first_line,
        false => run.lines.stray.unwrap_or(survey.last_line),
    };
    let has_strays = brief.is_strict && skipped_lines > has_count.into();
    let outcome = run.replay.finish(brief);
    let outcome = if has_strays { outcome.and(Err(Fault::at(stray, STRAY))) } else { outcome };
    Judgement { outcome, read_as: Some(run.read_as), skipped_lines, skip_line: run.lines.skip }
}
