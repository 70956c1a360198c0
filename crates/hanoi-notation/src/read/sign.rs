//! What each record means in a dialect. Whatever looks like part of a move is either read or doubted.

use super::brief::Brief;
use super::dialect::{Dialect, Spacing};
use super::operand::Sort;
use super::reading::{SEVERAL, step_number};
use super::record::{Form, Record};
use super::replay::Written;
use super::token::Kind;
use super::words::{Cue, Sense};

#[derive(Clone, Debug)]
pub enum Sign {
    Move {
        written: Result<Written, String>,
        step: Option<u64>,
    },
    /// A move in unusual words, which may be a remark. It counts if the list needs it.
    Aside {
        written: Written,
        step: Option<u64>,
        /// Whether it may only restate the task, as `The tower went from A to C` does.
        is_task: bool,
        otherwise: Option<Doubt>,
    },
    Doubt(Doubt),
    Ellipsis,
    /// A header, or the bracket that opens or closes a list.
    Frame,
    Prose,
    Blank,
}

/// A line that looks like part of a move, and cannot be read.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// Whether it has a link to a peg, and so is no row of a drawing.
    pub is_linked: bool,
    /// Whether it is so like the moves that it also counts just before the first and just after the last.
    pub is_alike: bool,
}

pub type Signed<'r> = (Sign, &'r Record<'r>);

/// The signs of some records. A move with an ellipsis has two.
pub fn signs<'r>(records: &[&'r Record<'r>], dialect: &Dialect, brief: &Brief) -> Vec<Signed<'r>> {
    let mut signs = Vec::with_capacity(records.len());
    for &record in records {
        let ellipsis = record.tokens.iter().position(|token| token.kind == Kind::Ellipsis);
        let sign = match record.form {
            Form::Silent | Form::Forget => continue,
            Form::Header | Form::Opening | Form::Closing { .. } => Sign::Frame,
            _ if record.filled.is_empty() => Sign::Blank,
            _ if record.is_item && record.tokens.is_empty() => continue,
            _ => moved(record, dialect, brief).unwrap_or_else(|| {
                match doubt(record, dialect, brief) {
                    _ if ellipsis.is_some() => Sign::Ellipsis,
                    Some(doubt) => Sign::Doubt(doubt),
                    None => Sign::Prose,
                }
            }),
        };
        let is_move = matches!(sign, Sign::Move { .. } | Sign::Aside { .. });
        let dots = |is_there: bool| (is_move && is_there).then_some((Sign::Ellipsis, record));
        signs.extend(dots(ellipsis.is_some_and(|at| {
            is_move
                && at < record.operands[0].at
                && record.tokens[..at].iter().all(|it| it.kind == Kind::Mark)
        })));
        signs.push((sign, record));
        signs.extend(dots(
            ellipsis.is_some_and(|at| record.operands.last().is_some_and(|last| at > last.at)),
        ));
    }
    signs
}

/// What usually stands between two moves: the median.
pub fn spacing(signs: &[Signed]) -> Spacing {
    let mut gaps = Vec::from_iter(
        signs
            .split(|(sign, _)| matches!(sign, Sign::Move { .. } | Sign::Aside { .. }))
            .skip(1)
            .map(measure),
    );
    gaps.pop();
    gaps.sort_unstable();
    // A single gap shows no habit.
    gaps.get((gaps.len().max(1) - 1) / 2).filter(|_| gaps.len() > 1).copied().unwrap_or_default()
}

pub fn measure(gap: &[Signed]) -> Spacing {
    let count = |test: fn(&Sign) -> bool| gap.iter().filter(|(sign, _)| test(sign)).count();
    Spacing {
        lines: count(|sign| matches!(sign, Sign::Prose | Sign::Doubt(_) | Sign::Ellipsis)),
        blanks: count(|sign| matches!(sign, Sign::Blank)),
        ellipses: count(|sign| matches!(sign, Sign::Ellipsis)),
    }
}

fn moved(record: &Record, dialect: &Dialect, brief: &Brief) -> Option<Sign> {
    let (written, reading) = dialect.written(record).zip(dialect.reading(record))?;
    let step = reading.step.and_then(|at| step_number(record.operands[at].text));
    let is_main = record.shape == dialect.readings[0].0;
    let (foreign, has_usual) =
        (dialect.foreign(record), || dialect.shared(record) == dialect.usual.len());
    let Ok(naming) = &dialect.naming else { return Some(Sign::Move { written, step }) };

    // The end of the input may have cut the last name short.
    let target = record.operands[reading.to];
    let is_last = record.tokens.last().is_some_and(|last| last.text == target.text)
        && record.after.is_mid_line;
    let begins_name =
        |name: &String| name.len() > target.text.len() && name.starts_with(target.text);
    if written.is_err() && is_last && naming.names().labels().iter().any(begins_name) {
        return None;
    }
    // `A -> C B` has a peg too many.
    let pegs = [reading.from.unwrap_or(reading.to), reading.to];
    let is_extra = |(at, it): (usize, &super::operand::Operand)| {
        let is_read = pegs.contains(&at)
            || [reading.disk, reading.step].contains(&Some(at))
            || it.cue.is_some();
        !is_read
            && (it.sort == Sort::Name || at > pegs[0])
            && naming.names().labels().iter().any(|label| label == it.text)
    };
    if !is_main
        && foreign == 0
        && record.operands.len() > dialect.operands
        && record.operands.iter().enumerate().any(is_extra)
    {
        return Some(Sign::Doubt(Doubt { is_linked: true, is_alike: true }));
    }
    let is_count = || {
        target.sort == Sort::Digit
            && brief.guides.first().is_some_and(|guide| guide.shortest().to_string() == record.text)
    };
    let [start, goal] = [brief.puzzle.start(), brief.puzzle.goal()];
    let states_task = |written: &Written| matches!(*written, Written::Top { from, to } if goal.tower_peg() == Some(to) && start.tower_peg().is_none_or(|start| start == from));
    let is_prompted = record.form == Form::Prompted || is_count();
    match written {
        Ok(written) if is_prompted => {
            Some(Sign::Aside { written, step, is_task: false, otherwise: None })
        }
        Ok(written) if foreign > 0 || (record.is_linked() && !dialect.is_linked) => {
            let names_disk = record.tokens.iter().any(|it| it.sense() == Sense::Cue(Cue::Disk));
            let is_task =
                states_task(&written) && !(has_usual() && is_main) && step.is_none() && !names_disk;
            let is_alike = foreign < SEVERAL && has_usual() && !states_task(&written) && is_main;
            let doubt =
                Doubt { is_linked: record.is_linked(), is_alike: is_alike && record.is_linked() };
            Some(Sign::Aside { written, step, is_task, otherwise: Some(doubt) })
        }
        Err(_)
            if foreign > 0
                || is_prompted
                || (!is_main && (!has_usual() || record.form == Form::Row)) =>
        {
            None
        }
        written => Some(Sign::Move { written, step }),
    }
}

fn doubt(record: &Record, dialect: &Dialect, brief: &Brief) -> Option<Doubt> {
    if record.tokens.iter().any(|token| token.kind == Kind::Misfit) {
        return Some(Doubt { is_linked: true, is_alike: true });
    } else if record.operands.is_empty() || record.is_commentary || record.form == Form::Prompted {
        return None;
    }
    let is_peg = |text: &str| {
        dialect
            .naming
            .as_ref()
            .map_or(brief.lexer.may_be_peg(text), |naming| naming.peg(text).is_some())
    };
    let (foreign, shared, usual) =
        (dialect.foreign(record), dialect.shared(record), dialect.usual.len());
    let count = record.operands.len() - usize::from(record.operands[0].sort == Sort::Digit);
    let is_call = record.has(Cue::Via) && record.has(Cue::To) && dialect.reading(record).is_none();
    let has_link = !is_call
        && record.operands.iter().any(|it| {
            (it.is(Cue::From) || it.is(Cue::To)) && (is_peg(it.text) || it.text.is_empty())
        });
    let is_bare = record
        .tokens
        .iter()
        .find(|token| token.is_value() || token.is_wording())
        .is_some_and(|first| first.is_value());
    let is_alike = match usual {
        0 => {
            is_bare
                && foreign <= 1
                && (count > 1 || record.form == Form::Unclosed)
                && (record.form == Form::Row
                    || record.is_bracketed() == (dialect.readings[0].0 & 1 == 1)
                        && !record.is_linked())
        }
        _ => {
            2 * shared > usual
                && foreign <= 1
                && !is_call
                && (record.tokens.iter().any(|it| it.is_link()) || count + 1 >= dialect.operands)
        }
    };
    let ends_in_pegs = count == dialect.operands
        && count > 1
        && record.operands.iter().rev().take(2).all(|it| is_peg(it.text));
    let is_linked = has_link && foreign <= SEVERAL
        || (is_alike && usual > 0)
        || record.is_item && (is_bare || is_alike);
    let is_suspect = is_alike
        || is_linked
        || (foreign <= SEVERAL && (ends_in_pegs || usual == 0 && is_bare && foreign < SEVERAL));
    // A last line that the end of the input cut off is no part of a move.
    let is_cut_off = record.form == Form::Unclosed
        || (record.after.is_mid_line
            && !record.is_item
            && (count < dialect.operands || shared < usual || dialect.reading(record).is_some()));
    is_suspect.then_some(Doubt { is_linked, is_alike: is_alike && !is_cut_off })
}
