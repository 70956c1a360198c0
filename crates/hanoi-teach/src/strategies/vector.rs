use hanoi_solvers::State;
use serde_json::json;
use svg::Node;
use svg::node::element::Group;

use super::teaching::{Account, Teaching};
use crate::picture::sketch::{HEIGHT, Tile, WIDTH, columns, row, words_from};
use crate::{moment::Moment, step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Many moves at once",
    idea: "In move k, the lowest 1 bit b names the disk, and the remainders of k - b and k + b by 3 name its \
           pegs. No move needs another, so the processor works on up to 32 numbers side by side, in lanes.",
    cost: "The operations of `bitwise`, shared among the lanes.",
    choose: "To compute every move, and to do that fast.",
    legend: "b is the value of the lowest 1 bit of k. From is k - b, and to is k + b.",
    account,
    picture,
    picture_legend: "Each column is a lane, and each row is worked out for all lanes at once.",
    python: include_str!("../../programs/vector.py"),
    c: None,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Vector { number, low, high_remainder, places, .. }) = step.state() else {
        return None;
    };
    let (k, b) = (u128::from(number), 1 << number.trailing_zeros());
    let (disk, [from, to]) =
        (words.disk(step.made.disk()), words.pegs([step.made.from(), step.made.to()]));
    let (pegs, leaves, lands) = (words.numbered_pegs(places), (k - b) % 3, (k + b) % 3);
    let (k_is, b_is) = match words.has_short_numbers() {
        true => (format!(" = {k}, or {} in binary", words.bits(number)), format!(" = {b}")),
        false => Default::default(),
    };
    Some(Account {
        facts: vec![
            ("b", b.to_string()),
            ("from", words.remainder(k - b, places)),
            ("to", words.remainder(k + b, places)),
        ],
        reason: format!(
            "All lanes do the same sums at once. This one holds k{k_is}. Its lowest 1 is worth b{b_is}, the \
             bit of disk {disk}. {pegs} (k - b) mod 3 = {leaves} and (k + b) mod 3 = {lands}, so the disk \
             goes from {from} to {to}."
        ),
        data: json!({"low": low, "high_remainder": high_remainder, "places": words.pegs(places)}),
        branch: 0,
    })
}

/// The lanes that are worked on together with the move's.
fn picture(moment: &Moment) -> Option<Group> {
    const LEFT: f64 = 154.0;
    let (names, before) = (moment.words.names, moment.made.saturating_sub(1) as usize);
    let lanes = columns(WIDTH - LEFT, names.labels());
    let (pitch, y) = ((WIDTH - LEFT - 4.0) / lanes as f64, |line: usize| 22.0 + 36.0 * line as f64);
    let mut body = Group::new();
    for (line, sum) in
        ["k", "b, its lowest 1", "disk", "(k − b) mod 3", "from", "(k + b) mod 3", "to"]
            .into_iter()
            .enumerate()
    {
        body.append(words_from((0.0, y(line)), LEFT + 14.0, sum).set("class", "muted"));
    }
    for (lane, step) in moment.steps.chunks(lanes).nth(before / lanes)?.iter().enumerate() {
        let (k, b, made) = (step.number, 1 << step.number.trailing_zeros(), step.made);
        let (disk, [from, to]) =
            (names.disk(made.disk()), moment.words.pegs([made.from(), made.to()]));
        let values: [&dyn ToString; 7] =
            [&k, &b, &disk, &((k - b) % 3), &from, &((k + b) % 3), &to];
        for (line, value) in values.into_iter().enumerate() {
            body.append(
                row((LEFT, y(line)), pitch, 32.0)(lane)
                    .with((line == 2).then_some(made.disk()), &value.to_string()),
            );
        }
        if k == moment.made {
            let x = LEFT + (lane as f64 + 0.5) * pitch;
            body.append(Tile((x, HEIGHT / 2.0), pitch - 5.0, HEIGHT - 10.0).mark());
        }
    }
    Some(body)
}
