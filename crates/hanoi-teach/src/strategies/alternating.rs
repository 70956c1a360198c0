use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "The smallest disk, then the only other move",
    idea: "On odd moves the smallest disk goes one peg further round a circle. On even moves it rests, and \
           only one move is legal: the smaller top disk of the other two pegs goes to the other.",
    cost: "A comparison every other move, and no memory but the towers.",
    choose: "To solve the puzzle by hand.",
    legend: "The top disks are those before the move; - is an empty peg.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Alternating { circle, tops, smallest_moves, .. }) = step.state() else {
        return None;
    };
    let (disk, way) = (words.disk(step.made.disk()), words.way(step.made));
    Some(Account {
        facts: vec![
            ("top disks", words.tops(circle, tops)),
            ("turn", if smallest_moves { "smallest" } else { "forced" }.into()),
            ("circle", words.circle(circle)),
        ],
        reason: match smallest_moves {
            true => format!(
                "An odd move: the smallest disk goes one peg further round its circle, {way}."
            ),
            false => format!(
                "An even move: the smallest disk rests, and the only other legal move is disk {disk} {way}."
            ),
        },
        data: json!({
            "circle": words.pegs(circle),
            "tops": tops.map(|top| top.map(|disk| words.disk(disk))),
            "smallest_moves": smallest_moves,
        }),
    })
}
