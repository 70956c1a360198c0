//! The model for programs. Move numbers, and whatever may be as large, are strings.

use std::iter::once;

use hanoi_solvers::Move;
use hanoi_solvers::internal::{Choice, Event, walk_calls};
use serde_json::{Value, json};

use crate::{error::TeachError, lesson::Lesson, strategies::teaching};

/// The calls and moves in the order that they run, each with its depth.
pub fn trace(lesson: &Lesson, depth: u32) -> impl Iterator<Item = String> {
    array(walk_calls(lesson.transfer, depth).map(move |node| match node.event {
        Event::Call(call) => json!({
            "depth": node.depth,
            "call": lesson.wording().call_as_json(call.transfer),
            "first_move": call.moves().map(|(first, _)| first.to_string()),
            "last_move": call.moves().map(|(_, last)| last.to_string()),
            "folded": call.is_folded,
        }),
        Event::Move { number, made } => {
            with_move(json!({"depth": node.depth}), lesson, number, made)
        }
    }))
}

pub fn overview() -> impl Iterator<Item = String> {
    array(Choice::all().iter().map(|&choice| {
        let about = teaching(choice);
        json!({
            "strategy": choice.name(),
            "title": about.title,
            "idea": about.idea,
            "cost": about.cost,
            "choose": about.choose,
        })
    }))
}

/// An entry for each strategy that can be shown, and each of `count` moves that follow the first `skip`.
pub fn steps(
    lesson: &Lesson,
    choices: &[Choice],
    skip: u64,
    count: usize,
) -> Result<impl Iterator<Item = String>, TeachError> {
    let mut tables = Vec::new();
    for &choice in choices.iter().filter(|&&choice| lesson.can_show(choice)) {
        tables.push(lesson.steps(choice, skip)?.take(count).map(move |step| {
            let entry = json!({"strategy": choice.name()});
            let mut entry = with_move(entry, lesson, step.number, step.made);
            let account = lesson.account(choice, &step);
            entry["state"] = account.data;
            entry["reason"] = account.reason.into();
            entry
        }));
    }
    Ok(array(tables.into_iter().flatten()))
}

/// An entry a line, each made only when it is asked for, since all together can be gigabytes.
fn array(entries: impl Iterator<Item = Value>) -> impl Iterator<Item = String> {
    let lines = entries
        .enumerate()
        .map(|(index, entry)| format!("{}{entry}", if index > 0 { ",\n" } else { "" }));
    once("[".into()).chain(lines).chain(once("]\n".into()))
}

fn with_move(mut entry: Value, lesson: &Lesson, number: u64, made: Move) -> Value {
    entry["move"] = number.to_string().into();
    entry["disk"] = lesson.names.disk(made.disk()).into();
    entry["from"] = lesson.names.peg(made.from()).into();
    entry["to"] = lesson.names.peg(made.to()).into();
    entry
}
