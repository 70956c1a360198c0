use hanoi_notation::human::ordinal;
use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Count in Gray code",
    idea: "In a Gray code each number differs from the last in one bit, and that bit names the disk to \
           move. Each disk always goes the same way round the pegs, and the next larger disk the other way.",
    cost: "A few operations a move, and the place of each disk.",
    choose: "To see that the solution is a path through the corners of a cube.",
    legend: "The flipped bit is in brackets. The rightmost bit is the smallest disk's.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Gray { before, after, circle, .. }) = step.state() else { return None };
    let (bit, way) = (step.made.disk(), words.way(step.made));
    Some(Account {
        facts: vec![
            ("before", words.marked_bits(before, bit)),
            ("after", words.marked_bits(after, bit)),
            ("its circle", words.circle(circle)),
        ],
        reason: format!(
            "The {} bit from the right flips, so disk {} goes one peg further round its circle, {way}.",
            ordinal(bit),
            words.disk(bit)
        ),
        data: json!({"before": words.bits(before), "after": words.bits(after), "circle": words.pegs(circle)}),
    })
}
