use hanoi_solvers::State;
use serde_json::json;
use svg::node::element::Group;

use super::teaching::{Account, Teaching};
use crate::picture::circle;
use crate::{moment::Moment, step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "The smallest disk, then the only other move",
    idea: "On odd moves the smallest disk goes one peg further round a circle. On even moves it rests, and \
           only one move is legal: the smaller top disk of the other two pegs goes to the other.",
    cost: "A comparison every other move, and no memory but the towers.",
    choose: "To solve the puzzle by hand.",
    legend: "The top disks are those before the move; - is an empty peg.",
    account,
    picture,
    picture_legend: "Each peg shows its top disk, and the straight arrow is the move.",
    python: include_str!("../../programs/alternating.py"),
    c: Some(include_str!("../../programs/alternating.c")),
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Alternating { circle, tops, smallest_moves, .. }) = step.state() else {
        return None;
    };
    let (k, smallest, way) = (step.number, words.disk(1), words.way(step.made));
    let top = |peg| tops[circle.iter().position(|&other| other == peg)?];
    let reason = if smallest_moves {
        format!(
            "{k} is odd, so it is the turn of disk {smallest}, the smallest. With {}, it always goes \
             round {}, one peg at a time. So it goes {way}.",
            words.parity(),
            words.circle(circle)
        )
    } else {
        let [rest] = words.pegs([*circle.iter().find(|&&peg| top(peg) == Some(1))?]);
        format!(
            "{k} is even, so disk {smallest} rests on {rest}, and no disk may go on top of it. {}",
            words.forced(step.made, top(step.made.to()))
        )
    };
    Some(Account {
        facts: vec![
            ("top disks", words.tops(circle, tops)),
            ("turn", if smallest_moves { "smallest" } else { "forced" }.into()),
            ("circle", words.circle(circle)),
        ],
        reason,
        data: json!({
            "circle": words.pegs(circle),
            "tops": tops.map(|top| top.map(|disk| words.disk(disk))),
            "smallest_moves": smallest_moves,
        }),
        branch: usize::from(!smallest_moves),
    })
}

/// The smallest disk's circle.
fn picture(moment: &Moment) -> Option<Group> {
    let &State::Alternating { circle: pegs, smallest_moves, .. } = moment.state()? else {
        return None;
    };
    let (k, smallest) = (moment.made, format!("disk {}", moment.words.disk(1)));
    let middle = match moment.last() {
        None => Default::default(),
        Some(_) if smallest_moves => [format!("{k} is odd:"), format!("{smallest} goes on")],
        Some(_) => [format!("{k} is even:"), format!("{smallest} rests")],
    };
    let resting = (!smallest_moves).then(|| moment.position.peg_of(1));
    Some(circle::draw(moment, pegs, resting, ["the way of", &smallest], middle))
}
