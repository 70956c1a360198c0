//! The model for programs. Move numbers, and whatever may be as large, are strings.

use anyhow::Result;
use hanoi_solvers::{Move, Peg, State, Transfer};
use serde_json::{Value, json};

use super::model::calls::{self, Event};
use super::model::{Chunk, Inside, Lesson, Step, ideas::idea};
use crate::args::strategy::Choice;

/// The calls and moves in the order that they run, each with its depth.
pub fn trace(lesson: &Lesson, depth: u32) -> String {
    array(calls::walk(lesson.transfer, depth).map(|node| match node.event {
        Event::Call(call) => json!({
            "depth": node.depth,
            "call": transfer(lesson, call.transfer),
            "first_move": call.moves().map(|(first, _)| first.to_string()),
            "last_move": call.moves().map(|(_, last)| last.to_string()),
            "folded": call.is_folded,
        }),
        Event::Move { number, made } => {
            with_move(json!({"depth": node.depth}), lesson, number, made)
        }
    }))
}

pub fn overview() -> String {
    array(Choice::all().iter().map(|&choice| {
        let about = idea(choice);
        json!({
            "strategy": choice.name(),
            "title": about.title,
            "idea": about.idea,
            "cost": about.cost,
            "choose": about.choose,
        })
    }))
}

/// An entry for each formulation that can be shown, and each of `count` moves that follow the first `skip`.
pub fn steps(lesson: &Lesson, choices: &[Choice], skip: u64, count: usize) -> Result<String> {
    let mut tables = Vec::new();
    for &choice in choices.iter().filter(|&&choice| lesson.can_show(choice)) {
        tables.push(lesson.steps(choice, skip)?.take(count).map(move |step| {
            let entry = json!({"strategy": choice.name()});
            let mut entry = with_move(entry, lesson, step.number, step.made);
            entry["state"] = state(lesson, &step);
            entry["reason"] = lesson.reason(&step).into();
            entry
        }));
    }
    Ok(array(tables.into_iter().flatten()))
}

/// An entry a line, each turned to text at once, since a tree of them all would be many times as large.
fn array(entries: impl Iterator<Item = Value>) -> String {
    format!("[{}]\n", entries.map(|entry| entry.to_string()).collect::<Vec<_>>().join(",\n"))
}

fn with_move(mut entry: Value, lesson: &Lesson, number: u64, made: Move) -> Value {
    entry["move"] = number.to_string().into();
    entry["disk"] = lesson.names.disk(made.disk()).into();
    entry["from"] = lesson.names.peg(made.from()).into();
    entry["to"] = lesson.names.peg(made.to()).into();
    entry
}

fn transfer(lesson: &Lesson, call: Transfer) -> Value {
    let [from, to, via] = [call.from(), call.to(), call.via()].map(|peg| lesson.names.peg(peg));
    json!({"disks": call.disks(), "from": from, "to": to, "via": via})
}

fn state(lesson: &Lesson, step: &Step) -> Value {
    let state = match &step.state {
        Inside::Strategy(state) => state,
        Inside::Chunk(Chunk { number, of, first_move, last_move }) => {
            let [first, last] = [first_move, last_move].map(u64::to_string);
            return json!({"chunk": number, "chunks": of, "first_move": first, "last_move": last});
        }
    };
    let all =
        |calls: &[Transfer]| Value::from_iter(calls.iter().map(|&call| transfer(lesson, call)));
    let labels = |pegs: [Peg; 3]| pegs.map(|peg| lesson.names.peg(peg));
    let bits = |code: u64| format!("{code:00$b}", lesson.transfer.disks() as usize);
    match *state {
        State::Recursive { ref calls, .. } => json!({"calls": all(calls)}),
        State::Stack { ref frames, .. } => json!({"frames": all(frames)}),
        State::Alternating { circle, tops, smallest_moves, .. } => json!({
            "circle": labels(circle),
            "tops": tops.map(|top| top.map(|disk| lesson.names.disk(disk))),
            "smallest_moves": smallest_moves,
        }),
        State::Gray { before, after, circle, .. } => {
            json!({"before": bits(before), "after": bits(after), "circle": labels(circle)})
        }
        State::Bitwise { cleared, filled, places, .. } => json!({
            "cleared": cleared.to_string(),
            "filled": filled.to_string(),
            "places": labels(places),
        }),
        State::Blocks { runs, run, place, .. } => {
            json!({"runs": all(&runs), "run": run + 1, "place": place})
        }
        State::Search { frontier, seen, .. } => json!({"ring": frontier, "seen": seen}),
        _ => unreachable!("the tests explain every strategy"),
    }
}
