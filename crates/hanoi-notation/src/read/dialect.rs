//! How one list spells its moves. The spelling proposes a few readings, and the rules choose among them.

use std::cmp::Reverse;

use hanoi_solvers::Referee;

use super::brief::Brief;
use super::naming::{Fields, Naming};
use super::operand::{Operand, Sort};
use super::reading::{Reading, SEVERAL, readings};
use super::record::{Family, Form, Record, Wording};
use super::sign::{self, Sign, Spacing, reach};
use super::words::Cue;

#[derive(Clone, Debug)]
pub struct Dialect {
    pub family: Family,
    /// The wordings that recur, the commonest first.
    pub habits: Vec<(Wording, Reading)>,
    /// The operands and the words of the commonest, and how often it came.
    pub shape: Vec<Operand<'static>>,
    pub words: Vec<String>,
    pub count: usize,
    /// Whether any of its moves is legal at the start.
    pub starts_legally: bool,
    /// An error makes the list unreadable.
    pub naming: Result<Naming, String>,
    /// What usually stands between two moves.
    pub spacing: Spacing,
    /// The spelling, for the report.
    pub spelling: String,
}

impl Dialect {
    /// The dialect of a family among these records, and what they mean in it.
    pub fn settle<'r>(
        family: Family,
        records: &'r [Record],
        brief: &Brief,
    ) -> Option<(Self, Vec<Sign<'r>>)> {
        let groups = by_wording(family, records, brief);
        let (main, choices) = groups.first()?;
        let propose = |reading: Reading, from_largest: bool| {
            let mut dialect = Self::new(main, reading);
            dialect.admit(&groups);
            // Remarks may use other names, so they are left out unless there are few moves without them.
            let counts = |it: &&Record| main.len() < SEVERAL || dialect.habit(it).is_some();
            let fields =
                |it| Some(Fields::of(it, dialect.habit(it).or_else(|| dialect.suffix(it))?));
            let moves = Vec::from_iter(records.iter().filter(counts).filter_map(fields));
            dialect.naming = Naming::settle(&moves, counts_from_zero(main[0]), from_largest, brief);
            let signs = dialect.signs(records, brief);
            (legal_moves(&signs, brief), dialect, signs)
        };
        let mut best = propose(choices[0], false);
        let turned = choices.iter().filter(|it| it.disk.is_some() && brief.smallest.is_none());
        for (reading, from_largest) in
            choices[1..].iter().map(|it| (it, false)).chain(turned.map(|it| (it, true)))
        {
            if best.0 < main.len()
                && let other = propose(*reading, from_largest)
                && other.0 > best.0.max(SEVERAL - 1)
            {
                best = other;
            }
        }
        let (legal, dialect, signs) = best;
        // Only legal moves can show that the middle one of three bare numbers is the disk.
        let Reading { from, disk, .. } = dialect.habits[0].1;
        let is_far_fetched =
            family.numbers > 0 && dialect.words.is_empty() && from < disk && legal < SEVERAL;
        (!is_far_fetched).then(|| {
            (Self { starts_legally: legal > 0, spacing: sign::spacing(&signs), ..dialect }, signs)
        })
    }

    fn new(main: &[&Record], reading: Reading) -> Self {
        let model = main[0];
        Self {
            family: model.family.expect("the records are of one family"),
            habits: vec![(model.wording, reading)],
            shape: model.operands.iter().map(|it| Operand { text: "", ..*it }).collect(),
            words: model.words.iter().map(|&word| word.into()).collect(),
            count: main.len(),
            starts_legally: false,
            naming: Err(String::new()),
            spacing: Spacing::default(),
            spelling: spelling(model, reading),
        }
    }

    /// Takes in the wordings that recur further on in the list.
    pub fn learn(&mut self, records: &[Record], brief: &Brief) {
        let is_new = |it: &Record| it.family == Some(self.family) && self.habit(it).is_none();
        if records.iter().any(is_new) {
            self.admit(&by_wording(self.family, records, brief));
        }
    }

    /// Another wording that recurs is a base case, unless it is a call or only half a move.
    fn admit(&mut self, groups: &[Group]) {
        for (own, readings) in groups {
            let recurs = own.len() >= SEVERAL || (own.len() > 1 && self.count < 2 * SEVERAL);
            if recurs
                && self.habit(own[0]).is_none()
                && !self.is_call(own[0])
                && self.habits.len() < 64
            {
                self.habits.extend(self.as_full(readings).map(|reading| (own[0].wording, reading)));
            }
        }
    }

    pub fn habit(&self, record: &Record) -> Option<Reading> {
        let known = self.habits.iter().find(|(wording, _)| *wording == record.wording)?;
        (record.family == Some(self.family) && record.form != Form::Prompted).then_some(known.1)
    }

    /// The first reading that names the source, if the usual one does.
    pub fn as_full(&self, readings: &[Reading]) -> Option<Reading> {
        readings.iter().copied().find(|it| it.from.is_some() == self.habits[0].1.from.is_some())
    }

    /// Whether it names the spare peg, as `hanoi 2 from A to B via C` does, though the moves do not.
    pub fn is_call(&self, record: &Record) -> bool {
        record.column(Cue::Via).is_some() && self.shape.iter().all(|it| it.cue != Some(Cue::Via))
    }
}

/// The records of one wording, and the readings that it allows.
type Group<'r> = (Vec<&'r Record<'r>>, Vec<Reading>);

/// The wordings that have a reading. The commonest comes first, or else the plainest.
fn by_wording<'r>(family: Family, records: &'r [Record], brief: &Brief) -> Vec<Group<'r>> {
    let mut own = Vec::from_iter(
        records.iter().filter(|it| it.family == Some(family) && it.form != Form::Prompted),
    );
    own.sort_by_key(|it| it.wording);
    let groups = own
        .chunk_by(|a, b| a.wording == b.wording)
        .map(|own| (own.to_vec(), readings(own, brief.puzzle.disks())));
    let mut groups = Vec::from_iter(groups.filter(|(_, readings)| !readings.is_empty()));
    groups.sort_by_key(|(own, readings)| {
        let weight = if own[0].column(Cue::Via).is_some() { 1 } else { 3 } * own.len();
        (
            Reverse(weight),
            readings[0].from.is_none(),
            readings[0].disk.is_none(),
            own[0].words.len(),
            own[0].line,
        )
    });
    groups
}

/// The most legal moves in a row, from the first move or from one soon after a line that is none.
fn legal_moves(signs: &[Sign], brief: &Brief) -> usize {
    let starts = (0..signs.len())
        .filter(|&at| signs[at].is_move() && (at == 0 || !signs[at - 1].is_plain()));
    starts
        .take(16)
        .map(|at| reach(&mut Referee::new(&brief.puzzle), &signs[at..], usize::MAX))
        .max()
        .unwrap_or(0)
}

/// Numbers in brackets are a program's data, as in `[1, 2]`, unless they are a call's, as in `move(1, 2)`.
fn counts_from_zero(model: &Record) -> bool {
    let is_call = model.text.contains('(') && !model.words.is_empty();
    model.is_bracketed && !is_call && model.operands.iter().any(|it| it.sort != Sort::Digit)
}

/// The model's text, with placeholders for its operands.
fn spelling(model: &Record, Reading { from, to, disk, step }: Reading) -> String {
    let fields = [(step, "{move}"), (disk, "{disk}"), (from, "{from}"), (Some(to), "{to}")];
    let mut fields = Vec::from_iter(fields.into_iter().filter_map(|(at, name)| Some((at?, name))));
    fields.sort_unstable();
    if model.form == Form::Row {
        return format!("a table of {}", Vec::from_iter(fields.iter().map(|it| it.1)).join(", "));
    }
    let mut text = model.text.to_owned();
    for &(at, name) in fields.iter().rev() {
        let it = model.operands[at];
        let start = model.tokens[it.at].start - model.tokens[0].start + usize::from(it.joint == 0);
        text.replace_range(start..start + it.text.len(), name);
    }
    let text = anstream::adapter::strip_str(&text).to_string();
    let words = Vec::from_iter(text.trim_end_matches([',', ';', '.']).split_whitespace());
    words.join(" ").chars().take(120).collect()
}
