//! How one list spells its moves. The spelling proposes a few readings, and the rules choose among them.

use std::cmp::Reverse;

use hanoi_solvers::Referee;

use super::naming::{Fields, Naming};
use super::operand::{Operand, Sort};
use super::reading::{Reading, SEVERAL, readings};
use super::record::{Family, Form, Record, Wording};
use super::sign::{Sign, reach};
use super::{brief::Brief, gap::Spacing, run::Rank, words::Cue};

const MAX_HABITS: usize = 64;

#[derive(Clone, Debug)]
pub struct Dialect {
    pub family: Family,
    /// The wordings that recur. The first is the usual one.
    pub habits: Vec<(Wording, Reading)>,
    /// The operands and the words of the usual wording.
    pub shape: Vec<Operand<'static>>,
    pub words: Vec<String>,
    /// How many moves the dialect rests on.
    pub count: usize,
    /// An error makes the list unreadable.
    pub naming: Result<Naming, String>,
    /// What usually stands between two moves.
    pub spacing: Spacing,
    pub rank: Rank,
    /// The spelling, for the report.
    pub spelling: String,
}

/// The records of one wording, and the readings that it allows.
type Group<'r> = (Vec<&'r Record<'r>>, Vec<Reading>);

impl Dialect {
    /// The dialect of a family among these records, and what they mean in it.
    pub fn settle<'r>(
        family: Family,
        records: &'r [Record],
        brief: &Brief,
    ) -> Option<(Self, Vec<Sign<'r>>)> {
        let groups = by_wording(family, records, brief);
        let (usual, choices) = groups.first()?;
        let partner = partner(family, usual.len(), records, brief);
        let propose = |(reading, from_largest, partner): (&Reading, bool, Option<&Group>)| {
            let mut dialect = Self::new(family, &groups, *reading);
            if let Some((own, readings)) = partner {
                dialect.habits.extend(dialect.as_full(readings).map(|it| (own[0].wording, it)));
                dialect.count += own.len();
            }
            dialect.naming = dialect.name(usual[0], records, from_largest, brief);
            let signs = dialect.signs(records, brief);
            (legal_moves(&signs, brief), dialect, signs)
        };
        // The conventional proposal comes first. Another must make more moves legal.
        let may_turn = |it: &&Reading| it.disk.is_some() && brief.smallest.is_none();
        let mut all = Vec::new();
        for partner in [None].into_iter().chain(partner.iter().map(Some)) {
            all.extend(choices.iter().map(|it| (it, false, partner)));
            all.extend(choices.iter().filter(may_turn).map(|it| (it, true, partner)));
        }
        let mut proposals = all.into_iter().map(propose);
        let mut best = proposals.next()?;
        while (best.0 < usual.len() || partner.is_some())
            && let Some(other) = proposals.next()
        {
            best = if other.0 > best.0 && other.0 >= SEVERAL { other } else { best };
        }
        let (legal, mut dialect, signs) = best;
        (dialect.spacing, dialect.rank) = (Spacing::usual(&signs), dialect.rank(usual[0], legal));
        // Only legal moves can show that the middle one of three bare numbers is the disk.
        let is_bare = family.numbers > 0 && dialect.words.is_empty();
        let is_far_fetched = is_bare && dialect.usual().from < dialect.usual().disk;
        (!is_far_fetched || legal >= SEVERAL).then_some((dialect, signs))
    }

    fn new(family: Family, groups: &[Group], reading: Reading) -> Self {
        // The first move may share its record with the bracket of its list.
        let model = groups[0].0[groups[0].0.len() / 2];
        let mut dialect = Self {
            family,
            habits: vec![(model.wording, reading)],
            shape: model.operands.iter().map(|it| Operand { text: "", ..*it }).collect(),
            words: model.words.iter().map(|&word| word.into()).collect(),
            count: groups[0].0.len(),
            naming: Err(String::new()),
            spacing: Spacing::default(),
            rank: Rank::Prose,
            spelling: reading.spelling(model),
        };
        dialect.admit(groups);
        dialect
    }

    /// Takes in the wordings that recur further on in the list.
    pub fn learn(&mut self, records: &[Record], brief: &Brief) {
        if records.iter().any(|it| it.family() == Some(self.family) && self.habit(it).is_none()) {
            self.admit(&by_wording(self.family, records, brief));
        }
    }

    /// Another wording that recurs is a base case or another run's, unless it is a call or only half a move.
    fn admit(&mut self, groups: &[Group]) {
        let fewest = if self.count < 2 * SEVERAL { 2 } else { SEVERAL };
        for (own, readings) in groups.iter().filter(|(own, _)| own.len() >= fewest) {
            // A prompt before the first move of each run recurs too.
            let is_prompted = 2 * own.len() < self.count && self.likeness(own[0], true).1;
            let is_new = self.habit(own[0]).is_none() && self.habits.len() < MAX_HABITS;
            if is_new && !is_prompted && !self.is_call(own[0]) {
                self.habits.extend(self.as_full(readings).map(|reading| (own[0].wording, reading)));
            }
        }
    }

    /// Remarks may use other names than the moves, so they are left out unless there are few moves.
    fn name(
        &self,
        model: &Record,
        records: &[Record],
        from_largest: bool,
        brief: &Brief,
    ) -> Result<Naming, String> {
        let unusual = |it| (self.count < SEVERAL).then(|| self.by_shape(it))?;
        let fields = |it| Some(Fields::of(it, self.habit(it).or_else(|| unusual(it))?));
        // Numbers in brackets are a program's data, as in `[1, 2]`, but not those of `move(1, 2)`.
        let is_call = model.text.contains('(') && !model.words.is_empty();
        let is_data = model.is_bracketed && !is_call && self.family.pegs != Sort::Digit;
        let moves = Vec::from_iter(records.iter().filter_map(fields));
        Naming::settle(&moves, is_data, from_largest, brief)
    }

    fn rank(&self, model: &Record, legal_moves: usize) -> Rank {
        // `Version 1.2`, `Move disk 3 to C` and `[[1, source, target]]` need not be moves at all.
        let is_vague = !self.family.is_linked || self.usual().from.is_none();
        let is_variable =
            |it: &Operand| it.text.len() > 1 && it.text.chars().all(char::is_alphabetic);
        let has_variables = model.operands.iter().any(is_variable);
        let may_be_prose = is_vague && (has_variables || !self.words.is_empty());
        let is_weak = may_be_prose && (self.count == 1 || (has_variables && model.is_bracketed));
        match self.count < SEVERAL {
            true if is_weak || self.naming.is_err() || self.family.pegs == Sort::Digit => {
                Rank::Prose
            }
            false if legal_moves > 0 || !may_be_prose => Rank::Lines,
            _ => Rank::Remark,
        }
    }

    /// Its own family, and that of a base case.
    pub fn families(&self) -> impl Iterator<Item = Family> {
        self.habits.iter().filter_map(|(wording, _)| wording.family)
    }

    pub fn usual(&self) -> Reading {
        self.habits[0].1
    }

    pub fn habit(&self, record: &Record) -> Option<Reading> {
        let known = self.habits.iter().find(|(wording, _)| *wording == record.wording)?;
        (record.form != Form::Prompted).then_some(known.1)
    }

    /// The first of the readings that names the source, if the usual one does.
    pub fn as_full(&self, readings: &[Reading]) -> Option<Reading> {
        readings.iter().copied().find(|it| it.from.is_some() == self.usual().from.is_some())
    }

    /// Whether it names the spare peg, as `hanoi 2 from A to B via C` does, though the moves do not.
    pub fn is_call(&self, record: &Record) -> bool {
        let has_spare = |operands: &[Operand]| operands.iter().any(|it| it.cue == Some(Cue::Via));
        record.operands.len() > 2 && has_spare(&record.operands) && !has_spare(&self.shape)
    }
}

/// The wordings that have a reading. The commonest comes first, or else the fullest and plainest.
fn by_wording<'r>(family: Family, records: &'r [Record], brief: &Brief) -> Vec<Group<'r>> {
    let is_own = |it: &&Record| it.family() == Some(family) && it.form != Form::Prompted;
    let mut own = Vec::from_iter(records.iter().filter(is_own));
    own.sort_by_key(|it| it.wording);
    let group = |own: &[&'r Record]| (own.to_vec(), readings(own, brief.puzzle.disks()));
    let mut groups = Vec::from_iter(own.chunk_by(|a, b| a.wording == b.wording).map(group));
    groups.retain(|(_, readings)| !readings.is_empty());
    groups.sort_by_key(|(own, readings)| {
        // Lines that name the spare peg may be calls, of which there are two for each move.
        let weight = own.len() * if own[0].column(Cue::Via).is_some() { 1 } else { 3 };
        let lacks = [readings[0].from, readings[0].disk].map(|it| it.is_none());
        (Reverse(weight), lacks, own[0].words.len(), own[0].line)
    });
    groups
}

/// The usual wording of the family that takes turns with so many moves of this one. A base case does, and so
/// does a drawing after each move.
fn partner<'r>(
    own: Family,
    moves: usize,
    records: &'r [Record],
    brief: &Brief,
) -> Option<Group<'r>> {
    let families = Vec::from_iter(records.iter().filter_map(Record::family));
    let between = families.windows(3).filter(|it| it[0] == own && it[1] != own && it[2] == own);
    let between = Vec::from_iter(between.map(|it| it[1]));
    let other = between.get(between.len() / 2).filter(|_| 2 * between.len() >= moves)?;
    by_wording(*other, records, brief).into_iter().next()
}

/// The most legal moves in a row, from the first move or from one soon after a line that is none.
fn legal_moves(signs: &[Sign], brief: &Brief) -> usize {
    let is_start = |&at: &usize| signs[at].is_move() && (at == 0 || !signs[at - 1].is_plain());
    let from = |at: usize| reach(&mut Referee::new(&brief.puzzle), &signs[at..], usize::MAX);
    (0..signs.len()).filter(is_start).take(16).map(from).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use crate::read::testing::with_dialect;

    #[test]
    fn the_rules_choose_among_the_readings() {
        for (text, spelling, from_largest) in [
            ("1 1 3\n2 1 2\n1 3 2", "{disk} {from} {to}", None),
            ("1 1 3\n1 2 2\n3 1 2", "{from} {disk} {to}", None),
            ("3: A C\n2: A B\n3: C B", "{disk}: {from} {to}", Some(3)),
            ("C to A\nB to A\nB to C", "{from} to {to}", None),
        ] {
            with_dialect(text, |it, _| {
                assert_eq!(
                    (&it.spelling[..], it.naming.unwrap().from_largest),
                    (spelling, from_largest)
                );
            });
        }
    }
}
