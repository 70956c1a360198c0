//! Reduces what could be a move to its shape: the words kept, and the numbers and names blanked.

use super::sentence::literal;
use super::token::{self, Kind, Token};
use super::words::Sense;

/// A move's step, disk and pegs are among its first values.
pub const MAX_VALUES: usize = 12;
const MAX_SAMPLES: usize = 1024;
/// The most values that a prompt may put before a line of moves.
const MAX_PROMPT_VALUES: usize = 4;

/// A line, or one of the stretches that a line repeats.
pub struct Sample<'a> {
    pub line: &'a str,
    /// Which line it is.
    pub number: usize,
    pub tokens: &'a [Token<'a>],
    /// Where the values are among the tokens.
    pub values: Vec<usize>,
    pub is_repeated: bool,
}

pub fn samples<'a>(lines: &'a [(&'a str, Vec<Token<'a>>)]) -> impl Iterator<Item = Sample<'a>> {
    let samples = lines.iter().enumerate().flat_map(|(number, (line, tokens))| {
        let whole = Sample::new(line, number, tokens, false);
        whole.repeats().unwrap_or_else(|| vec![whole])
    });
    samples.filter(Sample::could_be_move).take(MAX_SAMPLES)
}

impl<'a> Sample<'a> {
    fn new(line: &'a str, number: usize, tokens: &'a [Token<'a>], is_repeated: bool) -> Self {
        let values = (0..tokens.len()).filter(|&index| tokens[index].is_value()).collect();
        Self { line, number, tokens, values, is_repeated }
    }

    pub fn value(&self, column: usize) -> &'a Token<'a> {
        &self.tokens[self.values[column]]
    }

    /// What stands between a value and the one before.
    pub fn gap(&self, column: usize) -> &'a [Token<'a>] {
        let start = column.checked_sub(1).map_or(0, |before| self.values[before] + 1);
        &self.tokens[start..self.values[column]]
    }

    /// A value's kind, after the words and arrows before it or else the punctuation.
    pub fn shape(&self, column: usize) -> Option<String> {
        self.values.get(column)?;
        if column == 0 && self.is_repeated {
            return Some(String::from("+"));
        }
        let gap = self.gap(column).iter().filter(|token| !token.is_noise());
        let is_wordy = gap.clone().any(|token| !token.is_punctuation());
        let is_bullet = column == 0 && self.tokens.iter().any(Token::is_arrow);
        let kept = gap.filter(|token| !token.is_punctuation() || !(is_wordy || is_bullet));
        let mut shape: String = kept.map(|token| literal(token).to_lowercase()).collect();
        let is_place = self.planned_disk().is_some_and(|disk| column > disk);
        shape.push(if self.value(column).kind == Kind::Name && !is_place { '\u{1}' } else { '\0' });
        Some(shape)
    }

    /// The shape as far as the second name, or else the second number. Remarks come later than that.
    pub fn opening(&self) -> String {
        let second =
            |kind| (0..self.values.len()).filter(move |&c| self.value(c).kind == kind).nth(1);
        let is_early = |&column: &usize| {
            column < MAX_VALUES && !self.tokens[..self.values[column]].iter().any(Token::is_arrow)
        };
        // A name after an arrow between numbers is a remark.
        let first_name = (0..self.values.len()).find(|&c| self.value(c).kind == Kind::Name);
        let by_name = first_name.filter(is_early).and(second(Kind::Name));
        let last = self.planned_disk().or(by_name).or(second(Kind::Number)).or(second(Kind::Name));
        let shapes =
            (0..=last.unwrap_or(1).min(MAX_VALUES)).filter_map(|column| self.shape(column));
        shapes.collect()
    }

    /// The column of the disk in a planner's action, such as `(move d1 d2 peg3)`.
    pub fn planned_disk(&self) -> Option<usize> {
        let columns = 0..self.values.len().saturating_sub(2).min(MAX_VALUES);
        let disk =
            columns.into_iter().find(|&column| token::names_disk(self.value(column).text))?;
        let gaps = self.gap(disk + 1).iter().chain(self.gap(disk + 2));
        let is_argument = |token: &Token| token.is_noise() || token.is_one_of(",-");
        let is_worded = |token: &Token| matches!(token.sense(), Sense::From | Sense::To);
        let is_in_order = !self.gap(disk + 2).iter().any(|token| token.sense() == Sense::From);
        (gaps.clone().all(|token| is_argument(token) || is_worded(token)) && is_in_order)
            .then_some(disk)
    }

    fn could_be_move(&self) -> bool {
        let Some(&second) = self.values.get(1) else { return false };
        let is_code = self.tokens.iter().any(|token| token.kind == Kind::Word(Sense::Code));
        let head = &self.tokens[..self.values.get(2).map_or(second, |&third| third)];
        !is_code && (self.is_repeated || !is_about_towers(head))
    }

    /// The moves of a line that holds many, such as `A->B, A->C, B->C`.
    fn repeats(&self) -> Option<Vec<Self>> {
        let count = self.values.len();
        let head = count.min(MAX_PROMPT_VALUES + 3 * MAX_VALUES);
        let shapes: Vec<String> =
            (0..if count < 4 { 0 } else { head }).map(|column| self.marks(column)).collect();
        let mut cuts =
            (0..=MAX_PROMPT_VALUES).flat_map(|skip| (2..=6).map(move |size| (skip, size)));
        let (skip, size) = cuts.find(|&(skip, size)| {
            let Some(shapes) = shapes.get(skip + 1..count.min(skip + 3 * size)) else {
                return false;
            };
            let is_even = shapes.iter().all(|shape| *shape == shapes[0]);
            // A row of numbers alone is taken for pairs only where it is too long for one move.
            let is_pairs = count - skip >= 6 && (count - skip).is_multiple_of(2);
            let least = if shapes.iter().any(|shape| shape.contains("->")) { 2 } else { 3 };
            let is_enough = if is_even { is_pairs } else { count - skip >= least * size };
            is_enough
                && skip + size < count
                && self.value(skip).kind == self.value(skip + size).kind
                && shapes.iter().zip(&shapes[size..]).all(|(one, next)| one == next)
        })?;
        let units = (skip..=count - size).step_by(size).take(MAX_SAMPLES).map(|first| {
            let start = self.values[first] - self.gap(first).len();
            let tokens = &self.tokens[start..=self.values[first + size - 1]];
            Self::new(self.line, self.number, tokens, true)
        });
        let is_alike =
            |unit: &Self| (1..size).all(|column| unit.marks(column) == shapes[skip + column]);
        let units: Vec<Self> = units.take_while(is_alike).collect();
        // An arrow joins the parts of a move, never one move to the next.
        (!units.get(1)?.gap(0).iter().any(Token::is_arrow)).then_some(units)
    }

    /// Like [`Self::shape`], with all the punctuation and whether there is a space.
    fn marks(&self, column: usize) -> String {
        let gap = self.gap(column).iter().filter(|token| !token.is_noise());
        let mut marks: String = gap.map(|token| literal(token).to_lowercase()).collect();
        let is_joined = column > 0 && self.value(column - 1).end() == self.value(column).start;
        marks.extend(is_joined.then_some('+'));
        marks.push(if self.value(column).kind == Kind::Name { '\u{1}' } else { '\0' });
        marks
    }
}

/// Whether the words speak of several disks at once, as `Move 3 disks from A to B` does.
pub fn is_about_towers(tokens: &[Token]) -> bool {
    let last_sentence = tokens.rsplit(|token| token.is_one_of(":?")).next().unwrap_or_default();
    last_sentence.iter().any(|token| token.kind == Kind::Word(Sense::Disks))
}
