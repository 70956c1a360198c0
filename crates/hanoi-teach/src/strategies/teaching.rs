use serde_json::Value;

use crate::{step::Step, wording::Wording};

/// All that is said of one strategy.
pub struct Teaching {
    /// A few words, without a full stop.
    pub title: &'static str,
    pub idea: &'static str,
    pub cost: &'static str,
    /// When to choose it.
    pub choose: &'static str,
    /// How to read its state.
    pub legend: &'static str,
    /// Puts a step into words. It gives `None` for the step of another strategy.
    pub(crate) account: fn(&Wording, &Step) -> Option<Account>,
}

/// What a strategy has in hand at one move, and why it makes that move.
pub struct Account {
    /// The state, short enough for the columns of a table.
    pub facts: Vec<Fact>,
    /// A sentence or two.
    pub reason: String,
    /// The state for programs. Move numbers, and whatever may be as large, are strings.
    pub data: Value,
}

/// A part of a state: its name, and its value. A strategy has the same names at every move.
pub type Fact = (&'static str, String);
