use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Rewrite a word",
    idea: "The six ways from one peg to another are letters. A fixed rule replaces each letter by two, and \
           n rounds of it spell the solution, with one letter to spare.",
    cost: "Two look-ups in the rule a move.",
    choose: "To see the solution as a pattern that repeats itself at every scale.",
    legend: "Each letter is one of the two that replace a letter of the round before.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(State::Substitution { rule, ancestors, .. }) = step.state() else { return None };
    let [.., parent, _] = ancestors[..] else { return None };
    let letter = |pegs| words.pegs(pegs).join("→");
    let pair = rule.iter().find(|(old, _)| *old == parent)?.1.map(letter).join(" ");
    let (parent, half) = (letter(parent), if step.number % 2 == 1 { "first" } else { "second" });
    let rule = rule.map(|(old, new)| json!({"letter": words.pegs(old), "becomes": new.map(|pegs| words.pegs(pegs))}));
    Some(Account {
        reason: format!(
            "The last round replaces {parent} by {pair}, and this move is the {half} of the two."
        ),
        facts: vec![("comes from", parent), ("which gives", pair), ("half", half.into())],
        data: json!({"rule": rule, "ancestors": Vec::from_iter(ancestors.iter().map(|&pegs| words.pegs(pegs)))}),
    })
}
