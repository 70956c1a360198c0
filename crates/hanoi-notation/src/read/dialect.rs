//! How one list spells its moves. The spelling proposes a few readings, and the rules choose among them.

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::naming::{Fields, Naming};
use super::operand::Sort;
use super::reading::{MAX_OPERANDS, Reading, SEVERAL, readings};
use super::record::{Form, Record};
use super::replay::{Written, legal_run};
use super::words::{self, Cue, Sense};

/// A list outranks every list before and after it that is lower here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A move or two that may be an example.
    Scrap,
    Positions,
    Sentences,
    /// A bracketed list or a table.
    Structure,
}

/// What stands between two moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spacing {
    pub lines: usize,
    pub blanks: usize,
    pub ellipses: usize,
}

#[derive(Clone, Debug)]
pub struct Dialect {
    /// The shapes that are moves, the main one first.
    pub readings: Vec<(u64, Reading)>,
    /// An error makes the list unreadable.
    pub naming: Result<Naming, String>,
    /// The wording of the main shape, and the words of any other wording that recurs.
    pub usual: Vec<String>,
    pub common: Vec<String>,
    pub operands: usize,
    pub is_linked: bool,
    pub spacing: Spacing,
    pub rank: Rank,
    pub moves: usize,
    /// The spelling, for the report.
    pub spelling: String,
}

/// Whether a record could be a move, before any dialect is known.
pub fn is_likely(record: &Record, brief: &Brief) -> bool {
    let pegs = record.operands.iter().filter(|it| brief.lexer.may_be_peg(it.text)).count();
    let is_pair = record.has(Cue::From) && record.has(Cue::To);
    let is_whole = (2..=MAX_OPERANDS).contains(&record.operands.len())
        && record.operands.iter().all(|it| !it.text.is_empty());
    is_whole
        && (pegs > 1
            || is_pair
            || (record.has(Cue::To) && record.operands.iter().all(|it| it.sort != Sort::Unknown)))
        && record.form != Form::Unclosed
        && !record.is_commentary
}

impl Dialect {
    /// The dialect of the list among these records, if there is one.
    pub fn settle(records: &[&Record], brief: &Brief) -> Option<Self> {
        let groups = by_shape(records, brief);
        // Links outweigh the rows of a drawing. A line that names the spare peg may be a call.
        let weight = |own: &[&Record], reading: &Reading| {
            own.len()
                * if own[0].is_linked() && reading.from.is_some() {
                    if own[0].has(Cue::Via) { 4 } else { 60 }
                } else {
                    3
                }
        };
        let (main, choices) = groups.iter().max_by_key(|(own, readings)| {
            (
                weight(own, &readings[0]).min(if own.len() < SEVERAL {
                    8 * own.len()
                } else {
                    usize::MAX
                }),
                readings[0].disk.is_some(),
            )
        })?;
        let model = model(main);
        let is_short = main.len() < SEVERAL;
        let rank = match model {
            // Code such as `return [[1, source, target]]`.
            _ if is_short
                && model.operands.iter().any(|it| it.sort != Sort::Number && it.text.len() > 1)
                && !model.is_linked() =>
            {
                Rank::Scrap
            }
            _ if model.is_item || model.form == Form::Row => Rank::Structure,
            _ if is_short && !model.is_linked() => Rank::Scrap,
            _ => Rank::Sentences,
        };
        let base = Self {
            readings: vec![(model.shape, choices[0])],
            naming: Err(String::new()),
            usual: model.wording().map(String::from).collect(),
            common: common_words(
                groups
                    .iter()
                    .filter(|(own, _)| own[0].is_linked() || own[0].shape == model.shape)
                    .flat_map(|(own, _)| own),
            ),
            operands: model.operands.len(),
            is_linked: model.is_linked(),
            spacing: Spacing::default(),
            rank,
            moves: 0,
            spelling: String::new(),
        };
        let mut dialects = choices.iter().flat_map(|&reading| {
            let mut dialect = base.clone();
            dialect.readings[0].1 = reading;
            dialect.admit(&groups);
            let plain = records
                .iter()
                .filter(|record| record.form != Form::Prompted && dialect.foreign(record) == 0);
            let mut moves = Vec::from_iter(plain.filter_map(|record| dialect.fields(record)));
            if moves.len() < SEVERAL {
                moves = records
                    .iter()
                    .filter(|record| dialect.foreign(record) < SEVERAL)
                    .filter_map(|record| dialect.fields(record))
                    .collect();
            }
            (dialect.moves, dialect.naming) =
                (moves.len(), Naming::settle(&moves, model.is_bracketed(), brief));
            let has_zero = moves.iter().any(|fields| fields.disk == Some("0"));
            let may_turn =
                brief.smallest.is_none() && moves.iter().any(|fields| fields.disk.is_some());
            let turned = move |dialect: &Self| {
                let mut turned = dialect.clone();
                let naming = turned.naming.as_mut().ok().filter(|_| may_turn)?;
                (naming.lowest, naming.from_largest) =
                    (u32::from(!has_zero), Some(brief.puzzle.disks()));
                Some(turned)
            };
            let turned = turned(&dialect);
            [dialect].into_iter().chain(turned)
        });
        let mut best = dialects.next()?;
        let mut most = best.legal_moves(records, brief);
        if most < best.moves {
            // Another reading must explain several moves more than the conventional one does, or all.
            for other in dialects {
                let legal = other.legal_moves(records, brief);
                if legal > most
                    && (legal >= SEVERAL
                        || (legal == other.moves
                            && other.readings[0].1.step != best.readings[0].1.step
                            && other.readings[0].1.to == best.readings[0].1.to))
                {
                    (best, most) = (other, legal);
                }
            }
        }
        // Three lines of statistics have no links, and are no legal moves either.
        if (best.naming.is_err() && best.moves < SEVERAL)
            || (most == 0 && !best.is_linked && !best.usual.is_empty() && !model.is_item)
        {
            best.rank = Rank::Scrap;
        }
        let is_prose = is_short
            && (!model.is_linked() || choices[0].from.is_none())
            && model.wording().count() > 1
            && (most == 0 || choices[0].from.is_none())
            && brief.guides.first().is_none_or(|guide| *guide.shortest() >= SEVERAL.into());
        // Only legal moves can show that the middle one of three bare numbers is the disk.
        let Reading { from, to, disk, .. } = best.readings[0].1;
        let is_far_fetched = from < disk
            && disk < Some(to)
            && from.is_some()
            && best.usual.is_empty()
            && model.operands[to].sort == Sort::Number
            && model.operands[to].cue.is_none()
            && most < SEVERAL;
        let spelling = spelling(model, best.readings[0].1, brief);
        (!is_prose && !is_far_fetched).then_some(Self { spelling, ..best })
    }

    /// Takes in the shapes of more records of the same list.
    pub fn learn(&mut self, records: &[&Record], brief: &Brief) {
        let is_new = |record: &&&Record| self.reading(record).is_none();
        self.admit(&by_shape(&Vec::from_iter(records.iter().filter(is_new).copied()), brief));
    }

    /// Other shapes are moves too if links show their pegs, or if they are a base case without the disk.
    fn admit(&mut self, groups: &[(Vec<&Record>, Vec<Reading>)]) {
        let (main_shape, main) = self.readings[0];
        let has_via =
            groups.iter().any(|(own, _)| own[0].shape == main_shape && own[0].has(Cue::Via));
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
            let is_base_case = !self.is_linked
                && is_habit
                && 3 * own.len() > 2 * most
                && first.operands[reading.to].sort == Sort::Name
                && first.operands.len() + 1 >= self.operands;
            let is_call = first.has(Cue::Via) && !has_via && is_habit;
            if is_as_full && !is_call && (first.is_linked() || is_base_case) {
                self.readings.push((first.shape, reading));
            }
        }
    }

    pub fn reading(&self, record: &Record) -> Option<Reading> {
        self.readings.iter().find(|(shape, _)| *shape == record.shape).map(|&(_, reading)| reading)
    }

    /// The parts of a record that has the shape of a move.
    pub fn fields<'a>(&self, record: &Record<'a>) -> Option<Fields<'a>> {
        let is_whole =
            record.form != Form::Unclosed && record.operands.iter().all(|it| !it.text.is_empty());
        let reading = self.reading(record).filter(|_| is_whole && !record.is_commentary)?;
        let text = |at: usize| record.operands[at].text;
        Some(Fields {
            disk: reading.disk.map(text),
            from: reading.from.map(text),
            to: text(reading.to),
        })
    }

    /// The move of a record that has the shape of one, or why there is none such.
    pub fn written(&self, record: &Record) -> Option<Result<Written, String>> {
        let fields = self.fields(record)?;
        let written =
            self.naming.as_ref().map_err(String::clone).and_then(|naming| naming.resolve(fields));
        let is_smallest = fields.disk.is_none()
            && record.tokens.iter().any(|token| token.sense() == Sense::Smallest);
        Some(if is_smallest { written.map(Written::of_smallest) } else { written })
    }

    /// How many of a record's words the list does not otherwise use.
    pub fn foreign(&self, record: &Record) -> usize {
        let is_known = |word: &&str| {
            self.usual.iter().chain(&self.common).any(|known| words::same(known, word))
        };
        match record.wording().filter(|word| !is_known(word)).count() {
            0 => 0,
            unknown => unknown.max(record.wording().count().saturating_sub(self.usual.len())),
        }
    }

    /// How many of the usual words a record has.
    pub fn shared(&self, record: &Record) -> usize {
        self.usual
            .iter()
            .filter(|usual| record.wording().any(|word| words::same(usual, word)))
            .count()
    }

    /// The most legal moves in a row, from the first move or from one soon after a line that is none.
    fn legal_moves(&self, records: &[&Record], brief: &Brief) -> usize {
        let (mut moves, mut starts) = (Vec::new(), vec![0]);
        for record in records.iter().filter(|record| record.form != Form::Silent) {
            match self.written(record) {
                Some(written) if moves.is_empty() || self.foreign(record) == 0 => {
                    moves.push(written.ok())
                }
                Some(written) => moves.extend(written.ok().map(Some)),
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
        let starts = if 2 * starts.len() > moves.len() {
            &starts[..1]
        } else {
            &starts[..starts.len().min(32)]
        };
        starts.iter().map(|&start| run(start)).max().unwrap_or(0)
    }
}

/// The likely records of each shape that has a reading, with its readings.
fn by_shape<'r, 'a>(
    records: &[&'r Record<'a>],
    brief: &Brief,
) -> Vec<(Vec<&'r Record<'a>>, Vec<Reading>)> {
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
