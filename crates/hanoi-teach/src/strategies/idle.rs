use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "One peg sits out",
    idea: "The pegs take turns to sit out, round a circle. Between the other two only one move is legal: \
           the smaller top disk goes to the other peg.",
    cost: "A comparison a move, and no memory but the towers.",
    choose: "For the shortest loop. It is the iterative solution of most textbooks.",
    legend: "The top disks are those before the move; - is an empty peg.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Idle { turns, idle, pair, tops, .. }) = step.state() else { return None };
    let ([idle], [one, other]) = (words.pegs([idle]), words.pegs(pair));
    Some(Account {
        facts: vec![
            ("sits out", idle.into()),
            ("top disks", words.tops(pair, tops)),
            ("turns", words.circle(turns)),
        ],
        reason: format!(
            "{idle} sits out. Between {one} and {other} the only legal move is disk {} {}.",
            words.disk(step.made.disk()),
            words.way(step.made)
        ),
        data: json!({
            "turns": words.pegs(turns),
            "idle": idle,
            "pair": [one, other],
            "tops": tops.map(|top| top.map(|disk| words.disk(disk))),
        }),
    })
}
