use hanoi_notation::human::grouped;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{
    step::{Chunk, Inside, Step},
    wording::Wording,
};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Cut it into chunks",
    idea: "No move has to wait for the one before it. So the solution is cut into chunks, each thread jumps \
           to the start of a chunk and runs `blocks` there, and the results are joined in order.",
    cost: "A jump a chunk, and memory for the chunks under way.",
    choose: "Where there is work to do on each move, such as writing its number.",
    legend: "A chunk is a quarter of the solution here; `solve` cuts thousands of moves each.",
    account,
};

fn account(_: &Wording, step: &Step) -> Option<Account> {
    let Inside::Chunk(Chunk { number, of, first_move, last_move }) = step.inside else {
        return None;
    };
    let place = grouped(&(step.number - first_move + 1).into());
    let [first, last] = [first_move, last_move].map(|number| number.to_string());
    Some(Account {
        facts: vec![
            ("chunk", format!("{number} of {of}")),
            ("its moves", format!("{first} to {last}")),
        ],
        reason: format!(
            "It is move {place} of chunk {number}, whose thread needs nothing from the other chunks."
        ),
        data: json!({"chunk": number, "chunks": of, "first_move": first, "last_move": last}),
    })
}
