use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "The textbook recursion",
    idea: "To move a tower, move all but its largest disk out of the way, move the largest, and move the \
           others back on top of it. A tower without disks needs no move.",
    cost: "Two calls a move, and a call stack as deep as the tower is tall.",
    choose: "To understand the puzzle: it is its own proof.",
    legend: "n:X→Y is a call that moves n disks from X to Y. The last call makes the move.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(State::Recursive { calls, .. }) = step.state() else { return None };
    let (call, disk) = (words.tower(*calls.last()?), words.disk(step.made.disk()));
    let why = match step.made.disk() {
        1 => "Nothing lies on that disk, so it goes.".into(),
        _ => format!("Its first half has cleared the way, so disk {disk} goes."),
    };
    Some(Account {
        facts: vec![("call stack", words.frames(calls))],
        reason: format!("The innermost call moves {call}. {why}"),
        data: json!({"calls": words.calls_as_json(calls)}),
    })
}
