use serde_json::Value;
use svg::node::element::Group;

use crate::{moment::Moment, program::Language, step::Step, wording::Wording};

/// All that is said and shown of one strategy.
pub struct Teaching {
    /// A few words, without a full stop.
    pub title: &'static str,
    pub idea: &'static str,
    pub cost: &'static str,
    /// When to choose it.
    pub choose: &'static str,
    /// How to read its state in a table.
    pub legend: &'static str,
    /// Puts a step into words. It gives `None` for the step of another strategy.
    pub(crate) account: fn(&Wording, &Step) -> Option<Account>,
    /// Draws its idea on a sheet of `picture::sketch`. It gives `None` for the steps of another strategy.
    pub(crate) picture: fn(&Moment) -> Option<Group>,
    /// How to read that picture.
    pub picture_legend: &'static str,
    pub(crate) python: &'static str,
    pub(crate) c: Option<&'static str>,
}

impl Teaching {
    /// A whole program that reads N and prints the moves.
    pub fn program(&self, language: Language) -> Option<&'static str> {
        match language {
            Language::Python => Some(self.python),
            Language::C => self.c,
        }
    }
}

/// What a strategy has in hand at one move, and why it makes that move.
pub struct Account {
    /// The state, short enough for the columns of a table.
    pub facts: Vec<Fact>,
    /// A few sentences that lead from the move's number to the move. They are true both beside the towers
    /// before the move and beside those after it.
    pub reason: String,
    /// The state for programs. Move numbers, and whatever may be as large, are strings.
    pub data: Value,
    /// Which of the lines that print, in either of its programs, puts out this move. The first is 0.
    pub branch: usize,
}

/// A part of a state: its name, and its value. A strategy has the same names at every move.
pub type Fact = (&'static str, String);
