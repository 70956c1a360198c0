use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Many moves at once",
    idea: "In move k, the lowest 1 bit b names the disk, and the remainders of k - b and k + b by 3 name its \
           pegs. No move needs another, so the processor works on up to 32 numbers side by side, in lanes.",
    cost: "The operations of `bitwise`, shared among the lanes.",
    choose: "To compute every move, and to do that fast.",
    legend: "b is the value of the lowest 1 bit of k. From is k - b, and to is k + b.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Vector { number, low, high_remainder, places, .. }) = step.state() else {
        return None;
    };
    let (k, bit) = (u128::from(number), 1 << number.trailing_zeros());
    Some(Account {
        facts: vec![
            ("b", bit.to_string()),
            ("from", words.remainder(k - bit, places)),
            ("to", words.remainder(k + bit, places)),
        ],
        reason: format!(
            "Its lane finds the lowest 1 bit, so disk {} moves. The remainders send it {}.",
            words.disk(step.made.disk()),
            words.way(step.made)
        ),
        data: json!({"low": low, "high_remainder": high_remainder, "places": words.pegs(places)}),
    })
}
