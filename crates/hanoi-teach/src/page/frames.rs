//! What the page shows after each move, as JSON. `page.js` declares its types.

use std::collections::HashMap;

use hanoi_notation::human::grouped;
use hanoi_solvers::Position;
use hanoi_solvers::internal::Choice;
use serde_json::{Value, json};

use crate::error::TeachError;
use crate::picture::board::Board;
use crate::picture::canvas::{Point, tenths};
use crate::picture::graph;
use crate::{lesson::Lesson, strategies::teaching};

pub fn data(
    lesson: &Lesson,
    choices: &[Choice],
    board: &Board,
    positions: &[Position],
    first: u64,
) -> Result<Value, TeachError> {
    let mut phrases = Phrases::default();
    let mut states = vec![Vec::new(); positions.len()];
    let mut formulations = Vec::new();
    for &choice in choices {
        let about = teaching(choice);
        let facts = lesson.account(choice, &lesson.step(choice, 1)?).facts;
        formulations.push(json!({
            "name": choice.name(),
            "title": about.title,
            "paragraphs": [plain(about.idea), plain(about.legend), format!("Cost: {}", about.cost)],
            "facts": Value::from_iter(facts.into_iter().map(|(name, _)| name)),
        }));
        states[0].push(vec![phrases.number(plain(about.legend))]);
        for step in lesson.steps(choice, 0)? {
            let account = lesson.account(choice, &step);
            let values = account.facts.into_iter().map(|(_, value)| value);
            let words = [account.reason].into_iter().chain(values);
            states[step.number as usize].push(words.map(|words| phrases.number(words)).collect());
        }
    }

    let moves = Vec::from_iter(lesson.plan.moves(.., hanoi_solvers::Strategy::default())?);
    let length = grouped(lesson.plan.length());
    let frame = |(made, (position, states)): (usize, (&Position, _))| {
        let mut places: Vec<_> = board.places(&position.stacks(3)).collect();
        places.sort_by_key(|&(disk, _)| disk);
        let mut frame = json!({
            "caption": "The start",
            "places": Value::from_iter(places.into_iter().map(|(_, place)| pair(place))),
            "spot": pair(graph::point(position)),
            "position": lesson.names.position(position),
            "states": states,
        });
        if let Some(before) = made.checked_sub(1) {
            let (step, number) = (moves[before], grouped(&made.into()));
            let way = board.flight(&positions[before].stacks(3), step).map(pair);
            frame["caption"] =
                format!("Move {number} of {length}: {}", lesson.describe(step)).into();
            frame["flight"] = json!({"disk": step.disk() - 1, "way": way});
        }
        frame
    };
    let frames = Value::from_iter(positions.iter().zip(states).enumerate().map(frame));
    Ok(
        json!({"first": first, "formulations": formulations, "phrases": phrases.list, "frames": frames}),
    )
}

/// Without the backticks that mark a command in a terminal.
fn plain(words: &str) -> String {
    words.replace('`', "")
}

fn pair((x, y): Point) -> Value {
    json!([tenths(x), tenths(y)])
}

/// Most phrases come back again and again, so each is kept once.
#[derive(Default)]
struct Phrases {
    list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Phrases {
    fn number(&mut self, phrase: String) -> usize {
        *self.numbers.entry(phrase).or_insert_with_key(|phrase| {
            self.list.push(phrase.clone());
            self.list.len() - 1
        })
    }
}
