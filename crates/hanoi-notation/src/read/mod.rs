//! Reads move lists as people and programs write them, and judges them. `docs/verify.md` has the rules.
//!
//! ```text
//! bytes ─ split ─→ pieces ─ finder, head ─→ spelling, naming ─ list ─→ moves ─ replay ─→ report
//!   └──────────────────────── memo, for a line seen before ───────────────┘
//! ```

mod binary;
mod exact;
mod finder;
mod head;
mod learn;
mod list;
mod memo;
mod naming;
mod reader;
mod replay;
mod report;
mod sentence;
mod shape;
mod source;
mod spelling;
mod split;
mod table;
mod token;
mod verifier;
mod words;

use std::cmp::Reverse;

use hanoi_solvers::{BigUint, Guide, Names, Peg, Puzzle};

pub use self::report::{Judgement, csv_row, json_row};
use self::token::Lexer;
pub use self::verifier::{Verifier, verify};
use crate::template::{Part, Template, TemplateError};

/// What the user has said of the spelling, beyond what the names show.
#[derive(Clone, Debug, Default)]
struct Options {
    pub template: Option<Template>,
    /// Whether the labels hold even if they are the usual letters.
    pub has_labels: bool,
    /// Whether the number of the smallest disk holds even if it is the usual 1.
    pub has_smallest: bool,
}

/// All that is the same for every list of a run.
struct Judge {
    /// One for each goal that is accepted. They share their start.
    guides: Vec<Guide>,
    names: Names,
    /// The pegs that `source`, `auxiliary` and `destination` mean.
    roles: [Peg; 3],
    lexer: Lexer,
    template: Option<Template>,
    has_labels: bool,
    smallest: Option<u32>,
}

impl Judge {
    pub fn new(
        puzzle: &Puzzle,
        names: &Names,
        guides: Vec<Guide>,
        options: Options,
    ) -> Result<Self, TemplateError> {
        if let Some(Template { parts }) = &options.template {
            let has = |part| parts.contains(&part);
            if !has(Part::To) || !(has(Part::From) || has(Part::Disk)) {
                return Err(TemplateError::NoMove);
            } else if parts.iter().any(|part| spelling::show(part).contains(['\n', '\r'])) {
                return Err(TemplateError::SeveralLines);
            }
        }
        let has_labels = options.has_labels
            || Names::letters(puzzle.pegs())
                .is_ok_and(|letters| letters.labels() != names.labels());
        let mut labels =
            if has_labels { naming::written_labels(names).concat() } else { Vec::new() };
        labels.sort_by_key(|label| Reverse(label.len()));
        Ok(Self {
            guides,
            names: names.clone(),
            roles: roles(puzzle).unwrap_or([Peg::A, Peg::B, Peg::C]),
            lexer: Lexer { labels, pegs: puzzle.pegs() },
            template: options.template,
            has_labels,
            smallest: Some(names.disk(1)).filter(|&smallest| options.has_smallest || smallest == 0),
        })
    }

    fn puzzle(&self) -> &Puzzle {
        self.guides[0].puzzle()
    }

    fn needs_few_moves(&self) -> bool {
        *self.guides[0].shortest() < learn::SEVERAL.into()
    }

    fn needs_no_moves(&self) -> bool {
        self.guides.iter().any(|guide| *guide.shortest() == BigUint::ZERO)
    }
}

fn roles(puzzle: &Puzzle) -> Option<[Peg; 3]> {
    let (from, to) = (puzzle.start().tower_peg()?, puzzle.goal().tower_peg()?);
    let spare = Peg::first(3).find(|&peg| peg != from && peg != to)?;
    (from != to && puzzle.pegs() == 3).then_some([from, spare, to])
}

/// Enough of the input's text to recognise it in a message.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
