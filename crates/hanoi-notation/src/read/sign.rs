//! What each record means in a dialect. Whatever looks like part of a move is either read or doubted.

use super::brief::Brief;
use super::dialect::{Dialect, Spacing};
use super::operand::{Operand, Sort};
use super::reading::{Reading, SEVERAL, step_number};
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
    Aside(Aside),
    Doubt(Doubt),
    Ellipsis,
    /// A header, or the bracket that opens or closes a list.
    Frame,
    Prose,
    Blank,
}

/// A move in unusual words, which may be a remark. It counts if the list needs it.
#[derive(Clone, Debug)]
pub struct Aside {
    pub written: Written,
    pub step: Option<u64>,
    /// Whether it may only restate the task, as `So it went from A to C` does.
    pub is_task: bool,
    pub otherwise: Option<Doubt>,
}

/// A line that looks like part of a move, and cannot be read.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// Whether it has a link to a peg, and so is no row of a drawing.
    pub is_linked: bool,
    /// Whether it is so like the moves that it also counts just before the first and just after the last.
    pub is_alike: bool,
    /// Whether it ends in two pegs, and so may be the move that a list lacks at its start.
    pub has_pegs: bool,
}

impl Doubt {
    pub const STRONGEST: Self = Self { is_linked: true, is_alike: true, has_pegs: true };
}

pub type Signed<'r> = (Sign, &'r Record<'r>);

/// The signs of some records. A move or a doubt with an ellipsis has two.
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
                    Some(doubt) if doubt.is_alike || ellipsis.is_none() => Sign::Doubt(doubt),
                    _ if ellipsis.is_some() => Sign::Ellipsis,
                    _ => Sign::Prose,
                }
            }),
        };
        let beside = ellipsis
            .filter(|_| matches!(sign, Sign::Move { .. } | Sign::Aside(_) | Sign::Doubt(_)));
        let is_leading = |&at: &usize| record.tokens[..at].iter().all(|it| it.kind == Kind::Mark);
        let is_trailing = |&at: &usize| record.operands.last().is_some_and(|last| at > last.at);
        signs.extend(beside.filter(is_leading).map(|_| (Sign::Ellipsis, record)));
        signs.push((sign, record));
        signs.extend(beside.filter(is_trailing).map(|_| (Sign::Ellipsis, record)));
    }
    signs
}

/// What usually stands between two moves: the median.
pub fn spacing(signs: &[Signed]) -> Spacing {
    let mut gaps = Vec::from_iter(
        signs
            .split(|(sign, _)| matches!(sign, Sign::Move { .. } | Sign::Aside(_)))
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

/// The sign of a record that has the shape of a move, unless it is prose after all.
fn moved(record: &Record, dialect: &Dialect, brief: &Brief) -> Option<Sign> {
    let (written, reading) = dialect.written(record).zip(dialect.reading(record))?;
    let step = reading.step.and_then(|at| step_number(record.operands[at].text));
    let Ok(naming) = &dialect.naming else { return Some(Sign::Move { written, step }) };
    let (is_main, foreign) = (record.shape == dialect.readings[0].0, dialect.foreign(record));
    let has_usual = || dialect.shared(record) == dialect.usual.len();
    let target = record.operands[reading.to];
    // Among moves such as `13`, a `31` may be their count.
    let is_count =
        || brief.guides.first().is_some_and(|guide| guide.shortest().to_string() == record.text);
    let is_optional = record.form == Form::Prompted || (target.sort == Sort::Digit && is_count());
    let is_longer = !is_main && foreign == 0 && record.operands.len() > dialect.operands;
    if is_longer && has_spare_peg(record, reading, naming.names().labels()) {
        return Some(Sign::Doubt(Doubt::STRONGEST));
    }
    let Ok(written) = written else {
        // The end of the input may have cut the last name short.
        let is_last = record.after.is_mid_line && target.at + 1 == record.tokens.len();
        let goes_on = |name: &String| name != target.text && name.starts_with(target.text);
        let is_cut_off = is_last && naming.names().labels().iter().any(goes_on);
        let is_usual = foreign == 0 && (is_main || (has_usual() && record.form != Form::Row));
        return (is_usual && !is_optional && !is_cut_off).then_some(Sign::Move { written, step });
    };
    if is_optional {
        return Some(Sign::Aside(Aside { written, step, is_task: false, otherwise: None }));
    } else if foreign == 0 && (dialect.is_linked || !record.is_linked()) {
        return Some(Sign::Move { written: Ok(written), step });
    }
    let [start, goal] = [brief.puzzle.start(), brief.puzzle.goal()].map(|end| end.tower_peg());
    let is_whole_way = match written {
        Written::Top { from, to } => goal == Some(to) && start.is_none_or(|start| start == from),
        _ => false,
    };
    let names_disk = record.tokens.iter().any(|it| it.sense() == Sense::Cue(Cue::Disk));
    let (is_usual, is_linked) = (is_main && has_usual(), record.is_linked());
    let may_be_task = is_whole_way && step.is_none() && !names_disk;
    let is_task = may_be_task && !is_usual;
    let is_alike = is_usual && is_linked && foreign < SEVERAL && !may_be_task;
    Some(Sign::Aside(Aside {
        written,
        step,
        is_task,
        otherwise: Some(Doubt { is_linked, is_alike, has_pegs: true }),
    }))
}

/// Whether a peg is left over, as in `A -> C B`.
fn has_spare_peg(record: &Record, reading: Reading, labels: &[String]) -> bool {
    let Reading { from, to, disk, step } = reading;
    let is_spare = |(at, it): (usize, &Operand)| {
        let is_read = it.cue.is_some() || [from, Some(to), disk, step].contains(&Some(at));
        let may_be_peg = it.sort == Sort::Name || at > from.unwrap_or(to);
        !is_read && may_be_peg && labels.iter().any(|label| label == it.text)
    };
    record.operands.iter().enumerate().any(is_spare)
}

/// How much a record that is no move looks like part of one.
fn doubt(record: &Record, dialect: &Dialect, brief: &Brief) -> Option<Doubt> {
    let Record { operands, tokens, form, .. } = record;
    if tokens.iter().any(|token| token.kind == Kind::Misfit) {
        return Some(Doubt::STRONGEST);
    } else if operands.is_empty() || record.is_commentary || *form == Form::Prompted {
        return None;
    }
    let is_peg = |text: &str| match &dialect.naming {
        Ok(naming) => naming.peg(text).is_some(),
        Err(_) => brief.lexer.may_be_peg(text),
    };
    let (foreign, shared, usual) =
        (dialect.foreign(record), dialect.shared(record), dialect.usual.len());
    let count = operands.len() - usize::from(operands[0].sort == Sort::Digit);
    let has_shape = dialect.reading(record).is_some();
    // `hanoi 2 from A to B via C`
    let is_call = record.has(Cue::Via) && record.has(Cue::To) && !has_shape;
    let is_bare = (record.is_item && tokens[0].kind == Kind::Open)
        || tokens
            .iter()
            .find(|it| it.is_value() || it.is_wording())
            .is_some_and(|it| it.is_value());

    let is_alike = foreign <= 1
        && if usual == 0 {
            // `3 x` among `1 3`
            let is_set_alike = record.is_bracketed() == dialect.is_bracketed && !record.is_linked();
            is_bare
                && (count > 1 || *form == Form::Unclosed)
                && (is_set_alike || *form == Form::Row)
        } else {
            // `Move disk 2 from` among `Move disk 1 from A to C`
            let is_nearly_whole =
                count + 1 >= dialect.operands || tokens.iter().any(|it| it.is_link());
            2 * shared > usual && is_nearly_whole && !is_call
        };
    let is_led_to = |it: &Operand| {
        (it.is(Cue::From) || it.is(Cue::To)) && (is_peg(it.text) || it.text.is_empty())
    };
    let has_link = foreign <= SEVERAL && !is_call && operands.iter().any(is_led_to);
    let is_linked =
        has_link || (is_alike && usual > 0) || (record.is_item && is_bare && foreign < SEVERAL);
    // `Mvoe disk 2 frm C too B`, and `Here: 13` before `12`
    let has_pegs = match operands[..] {
        [.., from, to] if is_peg(from.text) && is_peg(to.text) => count >= dialect.operands,
        [only] if usual == 0 && dialect.operands == 2 => {
            only.halves().is_some_and(|[a, b]| is_peg(a) && is_peg(b))
        }
        _ => false,
    };
    // `3 what what` among `1 1 3`, and `what C` among `A C`
    let has_name = operands.iter().any(|it| it.sort == Sort::Name && is_peg(it.text));
    let lacks_one = has_name && foreign == 1 && count + 1 == dialect.operands;
    let is_garbled = (has_pegs && foreign <= SEVERAL && (count <= dialect.operands || usual == 0))
        || (usual == 0 && (is_bare || lacks_one) && foreign < SEVERAL);

    // A last line that the end of the input cut off is no part of a move.
    let is_short = count < dialect.operands || shared < usual || has_shape;
    let is_cut_off =
        *form == Form::Unclosed || (record.after.is_mid_line && !record.is_item && is_short);
    (is_alike || is_linked || is_garbled).then_some(Doubt {
        is_linked,
        is_alike: is_alike && !is_cut_off,
        has_pegs,
    })
}
