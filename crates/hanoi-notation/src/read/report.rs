//! What a list amounts to, for people and for programs.

use std::fmt;

use hanoi_solvers::{BigUint, Move, Names, Position, Verdict};
use serde::{Serialize, Serializer};

use crate::human::{counted, escape_controls, grouped, printable};
use crate::{
    human::move_in_words,
    spreadsheet::{self, csv_field},
    towers,
};

/// The report on a list of moves.
///
/// It displays as the text of `hanoi verify`, and serializes with the keys of `hanoi verify -f jsonl`
/// but for `file`.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// Where the list leads, or why it is unreadable.
    pub(super) outcome: Result<Standing, Fault>,
    pub(super) read_as: Option<String>,
    pub(super) skipped_lines: u64,
    /// The line at which the step numbers first skip.
    pub(super) skip_line: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub verdict: Verdict,
    pub legal_moves: u64,
    pub shortest: Option<BigUint>,
    pub remaining: Option<BigUint>,
    pub position: Position,
    pub waste: Option<Waste>,
    /// A move from there that brings the goal closer.
    pub next: Option<Move>,
    pub fault: Option<Fault>,
    /// The line of the ellipsis that cut the list off.
    pub cut_at: Option<u64>,
    /// What the list itself calls the pegs and disks.
    pub names: Names,
    /// The position's stacks, with the disks numbered as the user has them.
    pub stacks: Vec<Vec<u32>>,
    pub hint: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub step: Option<u64>,
    pub line: Option<u64>,
    pub reason: String,
}

/// The first move that did not bring the goal closer.
#[derive(Clone, Debug)]
pub struct Waste {
    pub step: u64,
    pub line: Option<u64>,
    pub better: Option<Move>,
}

impl Fault {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { step: None, line: None, reason: reason.into() }
    }

    pub fn at(line: u64, reason: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(reason) }
    }
}

impl Judgement {
    pub(super) fn new(outcome: Result<Standing, Fault>, skipped_lines: u64) -> Self {
        Self { outcome, read_as: None, skipped_lines, skip_line: None }
    }

    #[doc(hidden)]
    pub fn unreadable(reason: String) -> Self {
        Self::new(Err(Fault::new(reason)), 0)
    }

    /// `None` where the list is unreadable.
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.as_ref().ok().map(|standing| standing.verdict)
    }

    #[doc(hidden)]
    pub fn verdict_name(&self) -> String {
        self.verdict().map_or("unreadable".into(), |verdict| verdict.to_string())
    }

    /// How many moves come before the first illegal one.
    pub fn legal_moves(&self) -> Option<u64> {
        self.outcome.as_ref().ok().map(|standing| standing.legal_moves)
    }

    /// The likely mistake, in a sentence.
    pub fn hint(&self) -> Option<&str> {
        self.outcome.as_ref().ok()?.hint.as_deref()
    }

    /// One line, such as `illegal: move 4 (line 4): disk 3 cannot lie on disk 1`.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        format!("{}: {}", self.verdict_name(), self.reason())
    }

    /// Why the verdict is what it is.
    #[doc(hidden)]
    pub fn reason(&self) -> String {
        let standing = match &self.outcome {
            Ok(Standing { fault: Some(fault), .. }) | Err(fault) => {
                let place = match (fault.step, fault.line) {
                    (Some(step), line) => numbered(step, line) + ": ",
                    (None, line) => line.map_or(String::new(), |line| format!("line {line}: ")),
                };
                return printable(&(place + &fault.reason));
            }
            Ok(standing) => standing,
        };
        let moves = counted(standing.legal_moves, "move");
        match (standing.verdict, &standing.shortest, standing.position.tower_peg()) {
            (Verdict::Optimal, ..) => moves,
            (Verdict::Solved, Some(shortest), _) => {
                format!("{moves}, where {} would do", grouped(shortest))
            }
            (Verdict::WrongPeg, _, Some(peg)) => {
                let take = if standing.legal_moves == 1 { "takes" } else { "take" };
                let peg = standing.names.peg(peg);
                format!("{moves} {take} the tower to peg {peg}, which is not the goal")
            }
            _ => {
                let cut = standing.cut_at.map(|line| format!(", then an ellipsis on line {line}"));
                let left =
                    standing.remaining.as_ref().map(|left| format!("; {} to go", grouped(left)));
                moves + &cut.unwrap_or_default() + &left.unwrap_or_default()
            }
        }
    }

    /// All that there is to say below the summary.
    #[doc(hidden)]
    pub fn details(&self) -> String {
        let mut text = String::new();
        if let Ok(standing) = &self.outcome {
            let Standing { verdict, position, names, legal_moves, .. } = standing;
            if *verdict > Verdict::Solved {
                let moves = counted(*legal_moves, "legal move");
                let left = standing.remaining.clone().filter(|_| *verdict != Verdict::Unfinished);
                let left = left.map_or(String::new(), |left| {
                    format!(", {} from the goal", counted(left, "move"))
                });
                text += &format!("\nAfter {moves}{left}:\n\n{}\n", drawing(position, names));
            }
            if let Some(Waste { step, line, better }) = standing.waste {
                let instead = better.map_or("The puzzle was already solved.".into(), |better| {
                    format!("The right move was {}.", move_in_words(better, names))
                });
                text += &format!("First wasted: {}. {instead}\n", numbered(step, line));
            }
            if let Some(next) = standing.next {
                text += &format!("From here, the right move is {}.\n", move_in_words(next, names));
            }
            text.extend(standing.hint.iter().map(|hint| format!("Hint: {hint}\n")));
        }
        text.extend(self.skip_line.map(|line| format!("The step numbers skip on line {line}.\n")));
        if let Some(read_as) = &self.read_as {
            let skipped = counted(self.skipped_lines, "line");
            text += &format!("Read as: {}; {skipped} skipped\n", printable(read_as));
        }
        text
    }

    fn fault(&self) -> Option<&Fault> {
        self.outcome.as_ref().map_or_else(Some, |standing| standing.fault.as_ref())
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.summary(), self.details())
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonRow::of(self, None).serialize(serializer)
    }
}

/// Numbers of moves are text, since they can pass what JSON's readers hold exactly.
#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    verdict: String,
    legal_moves: Option<String>,
    shortest: Option<String>,
    remaining: Option<String>,
    first_wasted: Option<String>,
    stacks: Option<&'a [Vec<u32>]>,
    error: Option<JsonFault<'a>>,
    read_as: Option<&'a str>,
    skipped_lines: u64,
    hint: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonFault<'a> {
    r#move: Option<String>,
    line: Option<u64>,
    reason: &'a str,
}

#[derive(Serialize)]
struct CsvRow {
    file: String,
    verdict: String,
    legal_moves: Option<String>,
    shortest: Option<String>,
    remaining: Option<String>,
    first_wasted: Option<String>,
    error_move: Option<u64>,
    error_line: Option<u64>,
    error_reason: Option<String>,
    stacks: Option<String>,
    read_as: Option<String>,
    skipped_lines: u64,
}

impl<'a> JsonRow<'a> {
    fn of(judgement: &'a Judgement, file: Option<&'a str>) -> Self {
        let standing = judgement.outcome.as_ref().ok();
        let text = |number: Option<u64>| number.map(|number| number.to_string());
        Self {
            file,
            verdict: judgement.verdict_name(),
            legal_moves: text(judgement.legal_moves()),
            shortest: standing.and_then(|it| it.shortest.as_ref()).map(BigUint::to_string),
            remaining: standing.and_then(|it| it.remaining.as_ref()).map(BigUint::to_string),
            first_wasted: text(standing.and_then(|it| it.waste.as_ref()).map(|waste| waste.step)),
            stacks: standing.map(|it| &it.stacks[..]),
            error: judgement.fault().map(|Fault { step, line, reason }| JsonFault {
                r#move: text(*step),
                line: *line,
                reason,
            }),
            read_as: judgement.read_as.as_deref(),
            skipped_lines: judgement.skipped_lines,
            hint: judgement.hint(),
        }
    }
}

/// The object of `verify -f jsonl`.
pub fn json_row(file: &str, judgement: &Judgement) -> String {
    let json = serde_json::to_string(&JsonRow::of(judgement, Some(file)));
    escape_controls(&json.expect("a row has only text for keys"))
}

/// The row of `verify -f csv`.
pub fn csv_row(file: &str, judgement: &Judgement, has_header: bool) -> String {
    let (json, fault) = (JsonRow::of(judgement, None), judgement.fault());
    let field = |text: &str| csv_field(&escape_controls(text));
    let row = CsvRow {
        file: field(file),
        verdict: json.verdict,
        legal_moves: json.legal_moves,
        shortest: json.shortest,
        remaining: json.remaining,
        first_wasted: json.first_wasted,
        error_move: fault.and_then(|fault| fault.step),
        error_line: fault.and_then(|fault| fault.line),
        error_reason: fault.map(|fault| field(&fault.reason)),
        stacks: json.stacks.map(|stacks| field(&format!("{stacks:?}").replace(' ', ""))),
        read_as: json.read_as.map(field),
        skipped_lines: json.skipped_lines,
    };
    spreadsheet::csv([row], has_header)
}

pub fn read_as(spelling: &str, names: &Names) -> String {
    let from_zero = if names.disk(1) == 0 { "; disks from 0" } else { "" };
    format!("{spelling}; pegs {}{from_zero}", names.labels().join(", "))
}

/// Enough of the input's text to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    let text = text.trim();
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn numbered(step: u64, line: Option<u64>) -> String {
    format!("move {step}{}", line.map_or(String::new(), |line| format!(" (line {line})")))
}

/// Tall towers would fill the screen, so they are shortened.
fn drawing(position: &Position, names: &Names) -> String {
    if position.disks() > 64 {
        towers::one_line(position, names) + "\n"
    } else {
        towers::drawing(position, names)
    }
}
