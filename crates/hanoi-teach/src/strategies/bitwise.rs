use hanoi_notation::human::ordinal;
use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Each move from its number alone",
    idea: "In move k, the lowest 1 bit of k names the disk. Clear that bit, and the remainder by 3 is the \
           peg that the disk leaves. Fill the zeros below the bit and add one, and the remainder by 3 is \
           the peg that it lands on.",
    cost: "Two remainders a move, and no state at all.",
    choose: "For one move here and one there.",
    legend: "The lowest 1 bit is in brackets. From is k & (k-1), and to is (k | (k-1)) + 1.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Bitwise { number, cleared, filled, places, .. }) = step.state() else {
        return None;
    };
    let (bit, way) = (step.made.disk(), words.way(step.made));
    Some(Account {
        facts: vec![
            ("k", words.marked_bits(number, bit)),
            ("from", words.remainder(cleared.into(), places)),
            ("to", words.remainder(u128::from(filled) + 1, places)),
        ],
        reason: format!(
            "The lowest 1 is the {} bit from the right, so disk {} moves. The remainders send it {way}.",
            ordinal(bit),
            words.disk(bit)
        ),
        data: json!({"cleared": cleared.to_string(), "filled": filled.to_string(), "places": words.pegs(places)}),
    })
}
