use hanoi_solvers::State;
use serde_json::json;
use svg::Node;
use svg::node::element::Group;

use super::teaching::{Account, Teaching};
use crate::picture::sketch::{HEIGHT, WIDTH, columns, row, strokes, words, words_from};
use crate::{moment::Moment, step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Rewrite a word",
    idea: "The six ways from one peg to another are letters. A fixed rule replaces each letter by two, and \
           n rounds of it spell the solution, with one letter to spare.",
    cost: "Two look-ups in the rule a move.",
    choose: "To see the solution as a pattern that repeats itself at every scale.",
    legend: "Each letter is one of the two that replace a letter of the round before.",
    account,
    picture,
    picture_legend: "Each letter becomes two in the next round. The coloured ones lead to this move.",
    python: include_str!("../../programs/substitution.py"),
    c: Some(include_str!("../../programs/substitution.c")),
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(State::Substitution { rule, ancestors, .. }) = step.state() else { return None };
    let [.., parent, _] = ancestors[..] else { return None };
    let letter = |pegs| words.pegs(pegs).join("→");
    let [left, right] = rule.iter().find(|(old, _)| *old == parent)?.1.map(letter);
    let (k, disk, parent) = (step.number, words.disk(step.made.disk()), letter(parent));
    let (parity, half, size) = match k % 2 {
        1 => ("odd", "first", "always moves the smallest disk"),
        _ => ("even", "second", "moves a disk one larger than the old letter's"),
    };
    let (place, parents_place) = match words.has_short_numbers() {
        true => (k.to_string(), format!("letter {}", k.div_ceil(2))),
        false => ("k".into(), "a letter".into()),
    };
    let rule = rule.map(|(old, new)| json!({"letter": words.pegs(old), "becomes": new.map(|pegs| words.pegs(pegs))}));
    Some(Account {
        reason: format!(
            "Move {place} is letter {place} of the last round. It comes from {parents_place} of the round \
             before, {parent}, which the rule turns into {left} and {right}. {place} is {parity}, so it is \
             the {half} of the two, which {size}: disk {disk} goes {}.",
            words.way(step.made)
        ),
        facts: vec![
            ("comes from", parent),
            ("which gives", format!("{left} {right}")),
            ("half", half.into()),
        ],
        data: json!({"rule": rule, "ancestors": Vec::from_iter(ancestors.iter().map(|&pegs| words.pegs(pegs)))}),
        branch: 0,
    })
}

/// The word after each round. Of a long word, only the letters near the move's ancestor are shown.
fn picture(moment: &Moment) -> Option<Group> {
    const LEFT: f64 = 104.0;
    const ROOM: f64 = WIDTH - LEFT - 22.0;
    let State::Substitution { rule, ancestors, .. } = moment.state()? else { return None };
    let (rounds, before) = (moment.words.disks, moment.made.saturating_sub(1) as usize);
    let spell = |pegs| moment.words.pegs(pegs).join("→");
    let most = columns(ROOM, rule.iter().map(|&(letter, _)| spell(letter)));
    let pitch = HEIGHT / f64::from(rounds + 1);
    let height = (pitch - 9.0).min(32.0);

    let (mut body, mut word, mut parent) = (Group::new(), vec![ancestors[0]], None);
    let mut column = 0;
    for round in 0..=rounds {
        let (y, ancestor) = (pitch * (f64::from(round) + 0.5), before >> (rounds - round));
        let shown = word.len().min(most);
        // The two letters that replace the ancestor stand under it.
        let first = if shown == word.len() { 0 } else { (ancestor & !1) - (column & !1) };
        column = ancestor - first;
        let tiles = row((LEFT, y), ROOM / shown as f64, height);
        let tile = |place: usize| tiles(place - first);
        body.append(
            words_from((0.0, y), LEFT - 20.0, &format!("round {round}")).set("class", "muted"),
        );
        if let Some(parent) = parent {
            let links = [ancestor & !1, ancestor | 1]
                .map(|child| [parent, (tile(child).0.0, y - height / 2.0)]);
            body.append(strokes(links, "ink-line", 2.0));
        }
        for (place, &letter) in word.iter().enumerate().skip(first).take(shown) {
            let is_ancestor = place == ancestor && moment.made > 0;
            let disk = is_ancestor.then_some(place.trailing_ones() + 1);
            let is_spare = round == rounds && place + 1 == word.len();
            body.append(
                tile(place)
                    .with(disk, &spell(letter))
                    .set("opacity", if is_spare { 0.4 } else { 1.0 }),
            );
        }
        for (x, is_cut) in [(LEFT - 10.0, first > 0), (WIDTH - 11.0, first + shown < word.len())] {
            if is_cut {
                body.append(words((x, y), 20.0, "…"));
            }
        }
        if moment.made > 0 && round == rounds {
            body.append(tile(ancestor).mark());
        }
        parent = moment.last().map(|_| (tile(ancestor).0.0, y + height / 2.0));
        let replacement =
            |letter| rule.iter().filter(move |(old, _)| *old == letter).flat_map(|(_, new)| *new);
        word = word.into_iter().flat_map(replacement).collect();
    }
    Some(body)
}
