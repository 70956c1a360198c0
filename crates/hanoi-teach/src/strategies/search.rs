use hanoi_notation::human::counted;
use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Try everything",
    idea: "Knowing only the rules, visit all positions one move from the start, then all that are two \
           moves away, and so on until the goal turns up. The way back from there is a shortest solution.",
    cost: "Time and memory for all 3^n positions, and it cannot start in the middle.",
    choose: "Where no formula is known, or to check one.",
    legend: "Move k ends on ring k: the positions that are exactly k moves from the start.",
    account,
};

fn account(_: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Search { frontier, seen, .. }) = step.state() else { return None };
    Some(Account {
        facts: vec![("on the ring", frontier.to_string()), ("seen so far", seen.to_string())],
        reason: format!(
            "Of the {} that lie {} from the start, it leads to the one on the way to the goal.",
            counted(frontier, "position"),
            counted(step.number, "move")
        ),
        data: json!({"ring": frontier, "seen": seen}),
    })
}
