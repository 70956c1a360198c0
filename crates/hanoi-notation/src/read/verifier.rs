//! The way in: a puzzle, and what the user has said of its lists.

use std::io::{self, Read};

use hanoi_solvers::{Guide, Names, Plan, Puzzle};

use super::report::Judgement;
use super::{Judge, Options, reader};
use crate::template::TemplateError;

/// Reads a list of moves, however it is spelled, and judges it as `hanoi verify` does.
///
/// It fails only if the input does. A text without a list gets a report without a verdict.
pub fn verify(plan: &Plan, input: impl Read) -> io::Result<Judgement> {
    Verifier::new(plan).verify(input)
}

/// [`verify`] with options. One verifier can judge any number of lists.
#[derive(Clone, Debug)]
pub struct Verifier {
    puzzle: Puzzle,
    guides: Vec<Guide>,
    names: Names,
    options: Options,
    is_strict: bool,
}

impl Verifier {
    /// Judges lists against the puzzle of this plan.
    pub fn new(plan: &Plan) -> Self {
        let guide = Guide::exhaustive(plan, ..).expect("a plan has its moves");
        Self::with_guides(plan.puzzle(), vec![guide])
    }

    /// Accepts the goal of any of the guides, which share their start.
    #[doc(hidden)]
    pub fn with_guides(puzzle: &Puzzle, guides: Vec<Guide>) -> Self {
        let names = Names::letters(puzzle.pegs()).expect("a puzzle has 3 to 26 pegs");
        Self {
            puzzle: puzzle.clone(),
            guides,
            names,
            options: Options::default(),
            is_strict: false,
        }
    }

    /// Says what the lists call the pegs and the smallest disk, where that is not A, B, C and 1.
    /// Panics unless there is a label for each peg.
    #[must_use]
    pub fn names(mut self, names: &Names) -> Self {
        assert_eq!(names.labels().len(), self.puzzle.pegs(), "each peg needs one label");
        self.names = names.clone();
        self
    }

    /// Says that the user gave the labels, or the smallest disk, so that even the usual ones hold.
    #[doc(hidden)]
    #[must_use]
    pub fn given(mut self, labels: bool, smallest: bool) -> Self {
        (self.options.has_labels, self.options.has_smallest) = (labels, smallest);
        self
    }

    /// Whether a list is unreadable if it has a line that is no part of it, or other names than the given ones.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.is_strict = is_strict;
        self
    }

    /// Gives the spelling of a move, such as `{disk}: {from} => {to}`. It may also hold `{move}`.
    pub fn template(mut self, template: &str) -> Result<Self, TemplateError> {
        self.options.template = Some(template.parse()?);
        Judge::new(&self.puzzle, &self.names, Vec::new(), self.options.clone())?;
        Ok(self)
    }

    /// Judges one list. It fails only if the input does.
    pub fn verify(&self, input: impl Read) -> io::Result<Judgement> {
        let judge =
            Judge::new(&self.puzzle, &self.names, self.guides.clone(), self.options.clone());
        let mut judgement = reader::read(input, &judge.expect("the template was checked"))?;
        if let Ok(standing) = &mut judgement.outcome {
            standing.stacks = self.names.stacks(&standing.position);
        }
        if self.is_strict && judgement.skipped_lines > 0 {
            return Ok(Judgement::unreadable("a line is no part of the list".into()));
        }
        Ok(judgement)
    }
}
