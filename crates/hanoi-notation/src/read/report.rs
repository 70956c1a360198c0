//! What a list amounts to, for people and for programs.

use hanoi_solvers::{BigUint, Move, Names, Position, Verdict};
use serde_json::{Value, json};

use crate::human::{counted, grouped, printable};
use crate::{human::move_in_words, spreadsheet::csv_field, towers};

#[derive(Debug)]
pub struct Report {
    /// Where the list leads, or why it is unreadable.
    pub outcome: Result<Standing, Fault>,
    pub read_as: Option<String>,
    pub skipped_lines: u64,
}

#[derive(Debug)]
pub struct Standing {
    pub verdict: Verdict,
    pub legal_moves: u64,
    pub shortest: BigUint,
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
}

#[derive(Debug)]
pub struct Fault {
    pub step: Option<u64>,
    pub line: Option<u64>,
    pub reason: String,
}

/// The first move that did not bring the goal closer.
#[derive(Debug)]
pub struct Waste {
    pub step: u64,
    pub line: Option<u64>,
    pub better: Option<Move>,
}

pub const CSV_HEADER: &str = "file,verdict,legal_moves,shortest,remaining,first_wasted,error_move,error_line,\
                              error_reason,stacks,read_as,skipped_lines\n";

impl Fault {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { step: None, line: None, reason: reason.into() }
    }
}

impl Report {
    pub fn unreadable(reason: String) -> Self {
        Self { outcome: Err(Fault::new(reason)), read_as: None, skipped_lines: 0 }
    }

    /// `None` where the list is unreadable.
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.as_ref().ok().map(|standing| standing.verdict)
    }

    pub fn verdict_name(&self) -> String {
        self.verdict().map_or("unreadable".into(), |verdict| verdict.to_string())
    }

    /// How many moves come before the first illegal one.
    pub fn legal_moves(&self) -> Option<u64> {
        self.outcome.as_ref().ok().map(|standing| standing.legal_moves)
    }

    /// One line, such as `illegal: move 4 (line 4): disk 3 cannot lie on disk 1`.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.verdict_name(), self.reason())
    }

    /// Why the verdict is what it is.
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
        match (standing.verdict, standing.position.tower_peg()) {
            (Verdict::Optimal, _) => moves,
            (Verdict::Solved, _) => {
                format!("{moves}, where {} would do", grouped(&standing.shortest))
            }
            (Verdict::WrongPeg, Some(peg)) => {
                format!(
                    "{moves} take the tower to peg {}, which is not the goal",
                    standing.names.peg(peg)
                )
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
        }
        if let Some(read_as) = &self.read_as {
            let skipped = counted(self.skipped_lines, "line");
            text += &format!("Read as: {}; {skipped} skipped\n", printable(read_as));
        }
        text
    }

    /// `names` numbers the disks of `stacks`.
    pub fn json(&self, file: &str, names: &Names) -> Value {
        let standing = self.outcome.as_ref().ok();
        let fault = self.outcome.as_ref().map_or_else(Some, |standing| standing.fault.as_ref());
        let text = |number: Option<u64>| number.map(|number| number.to_string());
        json!({
            "file": file,
            "verdict": self.verdict_name(),
            "legal_moves": text(self.legal_moves()),
            "shortest": standing.map(|standing| standing.shortest.to_string()),
            "remaining": standing.and_then(|standing| Some(standing.remaining.as_ref()?.to_string())),
            "first_wasted": text(standing.and_then(|standing| Some(standing.waste.as_ref()?.step))),
            "stacks": standing.map(|standing| names.stacks(&standing.position)),
            "error": fault.map(|fault| json!({"move": text(fault.step), "line": fault.line, "reason": fault.reason})),
            "read_as": self.read_as,
            "skipped_lines": self.skipped_lines,
        })
    }

    /// A row under [`CSV_HEADER`].
    pub fn csv(&self, file: &str, names: &Names) -> String {
        let json = self.json(file, names);
        let cell = |column: &str| match column
            .strip_prefix("error_")
            .map_or(&json[column], |key| &json["error"][key])
        {
            Value::Null => String::new(),
            Value::String(text) => csv_field(text),
            other => csv_field(&other.to_string()),
        };
        CSV_HEADER.trim_end().split(',').map(cell).collect::<Vec<_>>().join(",") + "\n"
    }
}

pub fn read_as(spelling: &str, names: &Names) -> String {
    let from_zero = if names.disk(1) == 0 { "; disks from 0" } else { "" };
    format!("{spelling}; pegs {}{from_zero}", names.labels().join(", "))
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
