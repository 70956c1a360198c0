//! Takes a text window by window, with a follower for each family of moves, and finds the list that counts.

use std::io::{self, Read};

use hanoi_solvers::BigUint;

use super::brief::Brief;
use super::cutter::records;
use super::dialect::Dialect;
use super::follower::Follower;
use super::reading::SEVERAL;
use super::record::{Form, Place, Record};
use super::report::{Fault, Judgement};
use super::run::{Rank, Run};
use super::sign::Sign;
use super::source::{Source, WINDOW};
use super::stride::stride_on;
use super::words::Sense;
use super::{positions::Positions, replay::Replay};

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
    /// The first and the last line that are not blank, and the first if it is only a number.
    first_line: Option<(u64, Option<usize>)>,
    last_line: u64,
    surveyed: u64,
    /// How many lines are a program's, and how many are JSON objects with a whole answer in them.
    code_lines: usize,
    responses: usize,
}

/// The input must be UTF-8.
pub fn read(input: impl Read, brief: &Brief) -> io::Result<Judgement> {
    let (mut source, mut reader) = (Source::new(input), Reader::default());
    // A picture or an archive starts with many bytes that no text has.
    let head = source.fill(4096)?.iter().take(4096);
    if 32 * head.clone().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count()
        > head.len()
    {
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
            records[..last].chunk_by(|a, b| a.line == b.line).for_each(|line| self.survey(line));
            (self.followers, self.positions, records) =
                (Vec::new(), Positions::default(), &records[last..]);
        }
        let signs = self.signs(records, brief);
        let mut count = records.len();
        if !is_last {
            let most = records[count - 1].after.offset / 4 * 3;
            count = records.partition_point(|it| it.after.offset <= most).max(1);
            // The tight loop starts from the end of a move.
            let leader = self.followers.iter().zip(&signs).max_by_key(|it| it.0.dialect.count);
            count -= leader
                .and_then(|it| it.1[count / 2..count].iter().rev().position(Sign::is_plain))
                .unwrap_or(0);
        }
        self.at = records[count - 1].after.clone();
        records[..count].chunk_by(|a, b| a.line == b.line).for_each(|line| self.survey(line));
        for (follower, signs) in self.followers.iter_mut().zip(&signs) {
            (0..count).for_each(|at| follower.take(&signs[at..], brief));
        }
        if !self
            .followers
            .iter()
            .flat_map(|it| &it.run)
            .any(|run| run.rank > Rank::Positions && run.replay.referee.moves() >= SEVERAL as u64)
        {
            records[..count].iter().for_each(|record| self.positions.take(record, brief));
        }
    }

    /// Gives each family among the records its follower, and returns the signs for each follower.
    fn signs<'r>(&mut self, records: &'r [Record], brief: &Brief) -> Vec<Vec<Sign<'r>>> {
        let mut families = Vec::from_iter(self.followers.iter().map(|it| it.dialect.family));
        for family in records.iter().filter_map(|it| it.family) {
            families.extend((!families.contains(&family)).then_some(family));
        }
        let mut all = Vec::new();
        for family in families {
            let old = self.followers.get_mut(all.len());
            let count = old.as_ref().map_or(0, |old| old.dialect.count);
            let new = (count < SETTLED).then(|| Dialect::settle(family, records, brief)).flatten();
            match (old, new.filter(|(dialect, _)| dialect.count > count)) {
                (None, None) => {}
                (None, Some((dialect, signs))) => {
                    self.followers.push(Follower::new(dialect));
                    all.push(signs);
                }
                (Some(old), Some((dialect, signs))) => {
                    old.adopt(dialect);
                    all.push(signs);
                }
                (Some(old), None) => {
                    old.dialect.learn(records, brief);
                    all.push(old.dialect.signs(records, brief));
                }
            }
        }
        all
    }

    /// Notes what a line seems to be.
    fn survey(&mut self, line: &[Record]) {
        let Some(first) = line.iter().find(|it| !it.tokens.is_empty()) else { return };
        self.first_line.get_or_insert((first.line, first.text.parse().ok()));
        self.last_line = first.line;
        self.code_lines +=
            usize::from(line.iter().flat_map(|it| it.tokens).any(|it| it.sense == Sense::Code));
        let is_answer = || match line.iter().filter(|it| it.family.is_some()).count() {
            0 => line.iter().map(|it| it.words.len()).sum::<usize>() > 12,
            moves => moves > 1 || first.opens,
        };
        let is_start = first.first_filled > self.surveyed;
        self.surveyed = first.after.filled;
        self.responses += usize::from(is_start && first.text.starts_with("{\"") && is_answer());
    }

    fn finish(self, brief: &Brief) -> Judgement {
        let filled = self.at.filled;
        let refusal = |reason: &str| Judgement::new(Err(Fault::new(reason)), filled);
        // The start and the goal alone only restate the task.
        let positions =
            self.positions.run.filter(|run| self.positions.count >= SEVERAL || run.lines == filled);
        let mut followers = self.followers;
        followers.sort_by_key(|it| !it.dialect.family.is_linked);
        let runs = followers.into_iter().filter_map(Follower::finish).chain(positions);
        let is_solution =
            |run: &Run| run.replay.stop.is_none() && brief.is_goal(&run.replay.referee.position());
        let may_be_code = |run: &Run| {
            run.moves() < SEVERAL
                && self.code_lines > usize::from(run.rank == Rank::Remark)
                && run.rank <= Rank::Remark
        };
        let runs =
            runs.filter(|run| (run.rank > Rank::Prose && !may_be_code(run)) || is_solution(run));
        let is_solved = brief.guides.iter().any(|guide| *guide.shortest() == BigUint::ZERO);
        let run = match runs.reduce(|best, run| if run.outranks(&best) { run } else { best }) {
            _ if self.responses > 1 => return refusal(RESPONSES),
            Some(run) => run,
            None if is_solved && (!brief.is_strict || filled <= 1) => {
                return Judgement::new(
                    Replay::new(brief, brief.names.clone()).finish(brief),
                    filled,
                );
            }
            None if self.code_lines > 0 => return refusal(SOURCE),
            None if filled == 0 => return refusal("it is empty"),
            None if brief.lexer.template.is_some() => return refusal("no line fits --template"),
            None => return refusal(NO_LIST),
        };

        // The count that `-f judge` begins with is part of the list.
        let (first, count) = self.first_line.unwrap_or_default();
        let has_count = count == Some(run.moves()) && first < run.first_line;
        let skipped_lines = filled.saturating_sub(run.lines);
        let stray = if first < run.first_line && !has_count {
            first
        } else {
            run.first_stray.unwrap_or(self.last_line)
        };
        let outcome = match run.replay.finish(brief) {
            Ok(_) if brief.is_strict && skipped_lines > has_count.into() => {
                Err(Fault::at(stray, STRAY))
            }
            outcome => outcome,
        };
        Judgement { outcome, read_as: Some(run.read_as), skipped_lines, skip_line: run.skip_line }
    }
}
