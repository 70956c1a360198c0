//! Takes a text window by window, and finds the list that counts.

use std::io::{self, Read};

use hanoi_solvers::{BigUint, Verdict};

use super::brief::Brief;
use super::cutter::records;
use super::dialect::Rank;
use super::reading::SEVERAL;
use super::record::{Form, Record, Waypoint};
use super::report::{Fault, Judgement};
use super::settle::is_likely;
use super::source::{Source, WINDOW};
use super::words::Sense;
use super::{lists::Lists, positions::Positions, replay::Replay, stride::Gait};

/// A window has so many tokens. Its last quarter is only looked at, and is read with the next window.
const WINDOW_TOKENS: usize = 4096;
/// The tight loop leaves so many bytes to the last window, which needs several moves to cut a line rightly.
const TAIL: usize = 128;

const NO_LIST: &str = "no list of moves was found; if there is one, name its pegs with --labels or give its \
                       spelling with --template";
const RESPONSES: &str =
    "it seems to be JSON Lines with many responses: give each a file, or use the Python module";
const SOURCE: &str =
    "it seems to be a program's source: verify what it prints, or run it with `hanoi grade`";
const STRAY: &str = "this line is no part of the list, and --strict allows no others";

#[derive(Default)]
struct Reader {
    at: Waypoint,
    lines: Lists,
    items: Lists,
    positions: Positions,
    /// The first and the last line that are not blank, and the first if it is only a number.
    first_line: Option<(u64, Option<u64>)>,
    last_line: u64,
    /// How many lines are a program's, and how many are JSON objects with a whole answer in them.
    code_lines: usize,
    responses: usize,
}

/// The input must be UTF-8.
pub fn read(input: impl Read, brief: &Brief) -> io::Result<Judgement> {
    let (mut source, mut reader) = (Source::new(input), Reader::default());
    loop {
        let has_ended = source.fill(WINDOW + 1)?.len() <= WINDOW;
        let bytes = source.fill(0)?;
        let bytes = &bytes[..bytes.len().min(WINDOW)];
        let text = str::from_utf8(bytes)
            .or_else(|cut| str::from_utf8(&bytes[..cut.valid_up_to()]))
            .map_err(io::Error::other)?;
        if reader.at.line_ends == 0 && is_junk(text) {
            return Ok(Judgement::unreadable(
                "it is neither text nor `-f binary`: save it as plain text".into(),
            ));
        }
        let Some(gait) = reader.window(text, has_ended, brief) else {
            return Ok(reader.finish(brief));
        };
        source.pass(reader.at.offset);
        let Reader { at, lines, items, .. } = &mut reader;
        let Lists { follower, dialect, memo, .. } = if at.is_in_list { items } else { lines };
        if let (Some(mut gait), Some(run), Some(dialect)) = (gait, &mut follower.run, dialect) {
            loop {
                let bytes = source.fill(WINDOW / 4)?;
                let bytes = &bytes[..bytes.len().saturating_sub(TAIL)];
                match gait.walk(bytes, at, memo, run, dialect, brief) {
                    0 => break,
                    length => source.pass(length),
                }
            }
        }
    }
}

impl Reader {
    /// Reads most of a window, and returns the gait to go on with. `None` is the end of the input.
    fn window(&mut self, text: &str, has_ended: bool, brief: &Brief) -> Option<Option<Gait>> {
        let tokens = brief.tokens(text, self.at.is_mid_line, WINDOW_TOKENS);
        let records = records(text, &tokens, &self.at, brief);
        let end = records.last()?.after.offset;
        let is_last = has_ended && end == text.len();
        let mut count = if is_last {
            records.len()
        } else {
            records.partition_point(|it| it.after.offset <= end / 4 * 3).max(1)
        };
        // The tight loop starts from the end of a move.
        let is_move = |record: &Record| {
            [&self.lines, &self.items]
                .iter()
                .flat_map(|lists| &lists.dialect)
                .any(|it| it.reading(record).is_some())
        };
        let is_first = self.lines.dialect.is_none() && self.items.dialect.is_none();
        if !is_last {
            count -= records[..count]
                .iter()
                .rev()
                .take(100)
                .position(|it| is_move(it) || (is_first && is_likely(it, brief)))
                .unwrap_or(0);
        }
        self.at = records[count - 1].after.clone();
        self.survey(&records[..count], text, brief);

        let mut rest = &records[..];
        if let Some(last) = records[..count].iter().rposition(|record| record.form == Form::Forget)
        {
            (self.lines, self.items, self.positions) = Default::default();
            rest = &records[last..];
        }
        let (items, lines): (Vec<_>, Vec<_>) = rest.iter().partition(|record| record.is_item);
        self.lines.read(&lines, self.at.offset, brief);
        self.items.read(&items, self.at.offset, brief);
        let is_read = |record: &&Record| record.after.offset <= self.at.offset;
        if !self.lines.has_sentences() {
            rest.iter().take_while(is_read).for_each(|record| self.positions.take(record, brief));
        }
        let (lists, own) =
            if self.at.is_in_list { (&self.items, items) } else { (&self.lines, lines) };
        let dialect = lists.dialect.as_ref().filter(|_| lists.follower.gap.is_calm() && !is_last);
        (!is_last).then(|| Gait::of(text, &own[..own.partition_point(is_read)], dialect?))
    }

    /// Notes what the text seems to be.
    fn survey(&mut self, records: &[Record], text: &str, brief: &Brief) {
        for line in records
            .chunk_by(|_, next| !next.is_first_on_line)
            .filter(|line| !line[0].filled.is_empty())
        {
            let first = &line[0];
            self.first_line.get_or_insert((first.line, first.text.parse().ok()));
            self.last_line = first.line;
            let tokens = || {
                line.iter()
                    .filter(|record| record.form != Form::Silent)
                    .flat_map(|record| record.tokens)
            };
            self.code_lines += usize::from(tokens().any(|token| token.sense() == Sense::Code));
            let is_object = first.is_first_on_line
                && first.tokens.first().is_some_and(|open| text[open.start..].starts_with("{\""));
            let is_answer = || match line.iter().filter(|record| is_likely(record, brief)).count() {
                _ if line.iter().any(|record| record.form == Form::Opening) => true,
                0 => tokens().filter(|token| token.is_wording()).count() > 12,
                moves => moves > 1,
            };
            self.responses += usize::from(is_object && is_answer());
        }
    }

    fn finish(self, brief: &Brief) -> Judgement {
        let filled = self.at.filled + u64::from(self.at.is_mid_line);
        let refusal = |reason: &str| Judgement::new(Err(Fault::new(reason)), filled);
        // The start and the goal alone only restate the task.
        let positions =
            self.positions.run.filter(|run| self.positions.count >= SEVERAL || run.lines == filled);
        let runs = [positions, self.lines.follower.finish(), self.items.follower.finish()];
        let run = runs.into_iter().flatten().max_by_key(|run| (run.rank, run.first_line));
        let is_solved = brief.guides.iter().any(|guide| *guide.shortest() == BigUint::ZERO);
        let run = match run {
            _ if self.responses > 1 => return refusal(RESPONSES),
            Some(run) => run,
            None if is_solved && (!brief.is_strict || filled <= 1) => {
                let replay = Replay::new(brief, brief.names.clone());
                return Judgement::new(replay.finish(brief), filled);
            }
            None if self.code_lines > 0 => return refusal(SOURCE),
            None if filled == 0 => return refusal("it is empty"),
            None if brief.template.is_some() => return refusal("no line fits --template"),
            None => return refusal(NO_LIST),
        };

        // A `move(a, c)` or two among code are code too.
        let moves = run.replay.fingerprint.count;
        let is_among_code = match run.rank {
            Rank::Scrap => self.code_lines > 0,
            Rank::Sentences => self.code_lines > 1,
            Rank::Positions | Rank::Structure => false,
        };
        let may_be_code = is_among_code && moves < SEVERAL as u64;
        // The count that `-f judge` begins with is part of the list.
        let (first, count) = self.first_line.unwrap_or_default();
        let has_count = count == Some(moves) && first < run.first_line;
        let skipped_lines = filled.saturating_sub(run.lines);
        let stray = match first < run.first_line && !has_count {
            true => first,
            false => run.first_stray.unwrap_or(self.last_line),
        };
        let outcome = match run.replay.finish(brief) {
            Ok(standing) if may_be_code && standing.verdict > Verdict::Solved => {
                return refusal(SOURCE);
            }
            Ok(_) if brief.is_strict && skipped_lines > has_count.into() => {
                Err(Fault::at(stray, STRAY))
            }
            outcome => outcome,
        };
        Judgement { outcome, read_as: Some(run.read_as), skipped_lines, skip_line: run.skip_line }
    }
}

/// Whether the input starts as a picture or an archive does, with many bytes that no text has.
fn is_junk(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    32 * head.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count() > head.len()
}
