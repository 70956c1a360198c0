//! Finds a list's dialect. The spelling proposes a few readings, and the rules choose among them.

use std::cmp::Reverse;

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::dialect::{Dialect, Rank, Spacing};
use super::naming::Naming;
use super::operand::Sort;
use super::reading::{MAX_OPERANDS, Reading, SEVERAL, readings};
use super::record::{Form, Record};
use super::replay::legal_run;
use super::words::{self, Cue, Sense};

/// The records of one shape, and the readings that it allows.
type Group<'r, 'a> = (Vec<&'r Record<'a>>, Vec<Reading>);

/// Whether a record could be a move, before any dialect is known.
pub fn is_likely(record: &Record, brief: &Brief) -> bool {
    let operands = &record.operands;
    let has_pegs = || operands.iter().filter(|it| brief.lexer.may_be_peg(it.text)).count() > 1;
    let is_known = || operands.iter().all(|it| it.sort != Sort::Unknown);
    let is_linked = record.has(Cue::To) && (record.has(Cue::From) || is_known());
    (2..=MAX_OPERANDS).contains(&operands.len())
        && record.may_be_move()
        && (is_linked || has_pegs())
}

/// The dialect of the list among these records, if there is one.
pub fn settle(records: &[&Record], brief: &Brief) -> Option<Dialect> {
    let groups = by_shape(records, brief);
    let (main, choices) = groups.iter().max_by_key(|group @ (own, readings)| {
        let words = if own[0].is_linked() { 0 } else { own[0].wording().count() };
        (weight(group), Reverse(words), readings[0].disk.is_some())
    })?;
    let model = model(main);
    let mut dialects =
        choices.iter().flat_map(|&reading| proposals(model, reading, &groups, records, brief));
    let mut best = dialects.next()?;
    let mut most = legal_moves(&best, records, brief);
    // Another reading must explain several moves, or else all of them with the same pegs.
    let is_doubted = most < best.moves;
    for other in std::iter::from_fn(|| is_doubted.then(|| dialects.next())?) {
        let (legal, [own, usual]) =
            (legal_moves(&other, records, brief), [&other, &best].map(|it| it.readings[0].1));
        let explains_all = legal == other.moves && own.to == usual.to && own.step != usual.step;
        if legal > most && (legal >= SEVERAL || explains_all) {
            (best, most) = (other, legal);
        }
    }

    let reading @ Reading { from, to, disk, .. } = best.readings[0].1;
    let (is_short, is_unlinked) = (main.len() < SEVERAL, !model.is_linked());
    // `Version 1.2` and `Move the largest disk to C` are prose, unless the puzzle is as small.
    let needs_several =
        brief.guides.first().is_none_or(|guide| *guide.shortest() >= SEVERAL.into());
    let is_prose = is_short
        && needs_several
        && best.usual.len() > 1
        && (from.is_none() || (is_unlinked && most == 0));
    // Only legal moves can show that the middle one of three bare numbers is the disk.
    let is_bare = is_unlinked && best.usual.is_empty() && model.operands[to].sort == Sort::Number;
    let is_far_fetched =
        is_bare && from.is_some() && from < disk && disk < Some(to) && most < SEVERAL;
    if is_prose || is_far_fetched {
        return None;
    }
    // `return [[1, source, target]]` is code, and three lines of statistics are no legal moves.
    let is_code =
        is_short && model.operands.iter().any(|it| it.sort != Sort::Number && it.text.len() > 1);
    let is_statistics = most == 0 && !best.usual.is_empty() && !model.is_item;
    let rank = match model {
        _ if best.naming.is_err() && best.moves < SEVERAL => Rank::Scrap,
        _ if is_unlinked && (is_code || is_statistics) => Rank::Scrap,
        Record { is_item: true, .. } | Record { form: Form::Row, .. } => Rank::Structure,
        _ if is_unlinked && is_short => Rank::Scrap,
        _ => Rank::Sentences,
    };
    Some(Dialect { rank, spelling: spelling(model, reading, brief), ..best })
}

/// Takes in the shapes of more records of the same list.
pub fn learn(dialect: &mut Dialect, records: &[&Record], brief: &Brief) {
    let new = records.iter().copied().filter(|record| dialect.reading(record).is_none());
    let groups = by_shape(&Vec::from_iter(new), brief);
    admit(dialect, &groups);
}

/// The heaviest shape is the list's main one.
fn weight((records, readings): &Group) -> usize {
    let first = records[0];
    let each = match first.is_linked() && readings[0].from.is_some() {
        false => 3,
        // A line that names the spare peg may be a call.
        true if first.has(Cue::Via) => 4,
        // One remark does not outweigh three bare moves, but moves outweigh all the rows of their drawings.
        true if records.len() < SEVERAL => 8,
        true => 60,
    };
    each * records.len()
}

/// The dialect with this reading, and the same with the disks counted from the largest.
fn proposals(
    model: &Record,
    reading: Reading,
    groups: &[Group],
    records: &[&Record],
    brief: &Brief,
) -> Vec<Dialect> {
    let worded = groups.iter().filter(|(own, _)| own[0].is_linked() || own[0].shape == model.shape);
    let mut dialect = Dialect {
        readings: vec![(model.shape, reading)],
        naming: Err(String::new()),
        usual: model.wording().map(String::from).collect(),
        common: common_words(worded.flat_map(|(own, _)| own)),
        operands: model.operands.len(),
        is_linked: model.is_linked(),
        is_bracketed: model.is_bracketed(),
        spacing: Spacing::default(),
        rank: Rank::Scrap,
        moves: 0,
        spelling: String::new(),
    };
    admit(&mut dialect, groups);
    // Remarks may use other names, so they are left out unless there are few moves without them.
    let plain = records.iter().filter(|it| it.form != Form::Prompted && dialect.foreign(it) == 0);
    let mut moves = Vec::from_iter(plain.filter_map(|record| dialect.fields(record)));
    if moves.len() < SEVERAL {
        let near = records.iter().filter(|record| dialect.foreign(record) < SEVERAL);
        moves = near.filter_map(|record| dialect.fields(record)).collect();
    }
    (dialect.moves, dialect.naming) =
        (moves.len(), Naming::settle(&moves, model.is_bracketed(), brief));

    let mut turned = dialect.clone();
    match &mut turned.naming {
        Ok(naming) if brief.smallest.is_none() && moves.iter().any(|it| it.disk.is_some()) => {
            naming.lowest = u32::from(moves.iter().all(|it| it.disk != Some("0")));
            naming.from_largest = Some(brief.puzzle.disks());
            vec![dialect, turned]
        }
        _ => vec![dialect],
    }
}

/// Other shapes are moves too if links show their pegs, or if they are a base case without the disk.
fn admit(dialect: &mut Dialect, groups: &[Group]) {
    let (main_shape, main) = dialect.readings[0];
    let has_via = groups.iter().any(|(own, _)| own[0].shape == main_shape && own[0].has(Cue::Via));
    let most = groups.iter().map(|(own, _)| own.len()).max().unwrap_or(0);
    for (own, readings) in groups.iter().filter(|(own, _)| own[0].shape != main_shape) {
        let (first, reading) = (own[0], readings[0]);
        let is_habit = own.len() >= SEVERAL || (own.len() > 1 && 2 * own.len() >= most);
        let says_which = first
            .tokens
            .iter()
            .any(|token| matches!(token.sense(), Sense::Smallest | Sense::Which));
        let is_as_full = (reading.from.is_some() || main.from.is_none())
            && (reading.disk.is_some() || main.disk.is_none() || is_habit || says_which);
        let is_base_case = !dialect.is_linked
            && is_habit
            && 3 * own.len() > 2 * most
            && first.operands[reading.to].sort == Sort::Name
            && first.operands.len() + 1 >= dialect.operands;
        let is_call = first.has(Cue::Via) && !has_via && is_habit;
        if is_as_full && !is_call && (first.is_linked() || is_base_case) {
            dialect.readings.push((first.shape, reading));
        }
    }
}

/// The most legal moves in a row, from the first move or from one soon after a line that is none.
fn legal_moves(dialect: &Dialect, records: &[&Record], brief: &Brief) -> usize {
    let (mut moves, mut starts) = (Vec::new(), vec![0]);
    for record in records.iter().filter(|record| record.form != Form::Silent) {
        match dialect.written(record) {
            Some(Ok(written)) => moves.push(Some(written)),
            Some(Err(_)) if moves.is_empty() || dialect.foreign(record) == 0 => moves.push(None),
            Some(Err(_)) => {}
            None if starts.last() != Some(&moves.len()) => starts.push(moves.len()),
            None => {}
        }
    }
    let run = |start: usize| {
        legal_run(
            &mut Referee::new(&brief.puzzle),
            moves[start.min(moves.len())..].iter().map(|&written| (written, false)),
        )
    };
    // Where nearly every move is set apart, a later start would be chance.
    let starts =
        if 2 * starts.len() > moves.len() { &starts[..1] } else { &starts[..starts.len().min(32)] };
    starts.iter().map(|&start| run(start)).max().unwrap_or(0)
}

/// The likely records of each shape that has a reading, with its readings.
fn by_shape<'r, 'a>(records: &[&'r Record<'a>], brief: &Brief) -> Vec<Group<'r, 'a>> {
    let mut likely =
        Vec::from_iter(records.iter().copied().filter(|record| is_likely(record, brief)));
    likely.sort_by_key(|record| record.shape);
    let groups =
        likely.chunk_by(|a, b| a.shape == b.shape).map(|own| (own.to_vec(), readings(own, brief)));
    groups.filter(|(_, readings)| !readings.is_empty()).collect()
}

/// A record with the commonest number of words, or the fewer of two as common.
fn model<'r, 'a>(records: &[&'r Record<'a>]) -> &'r Record<'a> {
    let lengths = Vec::from_iter(records.iter().take(16).map(|record| record.wording().count()));
    let rarity =
        |&at: &usize| (lengths.iter().filter(|&&other| other != lengths[at]).count(), lengths[at]);
    records[(0..lengths.len()).min_by_key(rarity).unwrap_or(0)]
}

fn common_words<'r>(records: impl Iterator<Item = &'r &'r Record<'r>>) -> Vec<String> {
    let mut counts = Vec::<(&str, usize)>::new();
    for record in records.take(1000) {
        for word in record.wording() {
            match counts.iter().position(|(known, _)| words::same(known, word)) {
                Some(at) => counts[at].1 += 1,
                None if counts.len() < 200 => counts.push((word, 1)),
                None => {}
            }
        }
    }
    counts.into_iter().filter(|&(_, count)| count >= SEVERAL).map(|(word, _)| word.into()).collect()
}

/// The model's text, with placeholders for its operands.
fn spelling(model: &Record, reading: Reading, brief: &Brief) -> String {
    let fields = [
        (reading.step, "{move}"),
        (reading.disk, "{disk}"),
        (reading.from, "{from}"),
        (Some(reading.to), "{to}"),
    ];
    let mut fields = Vec::from_iter(fields.into_iter().filter_map(|(at, name)| Some((at?, name))));
    fields.sort_unstable();
    if model.form == Form::Row {
        return format!(
            "a table of {}",
            Vec::from_iter(fields.iter().map(|&(_, name)| name)).join(", ")
        );
    } else if model.text.starts_with('{') && model.has(Cue::To) && brief.template.is_none() {
        return "objects with keys for {from} and {to}".into();
    }
    let (mut text, mut rest) = (String::new(), model.text);
    for (at, name) in fields {
        let (own, start) = (
            model.operands[at].text,
            model.tokens[model.operands[at].at].start - model.tokens[0].start,
        );
        let (before, after) = rest.split_at(start.saturating_sub(model.text.len() - rest.len()));
        (text, rest) = (text + before + name, after.strip_prefix(own).unwrap_or(after));
    }
    let text = anstream::adapter::strip_str(&(text + rest)).to_string();
    text.trim().trim_end_matches([',', ';', '.']).chars().take(120).collect()
}
