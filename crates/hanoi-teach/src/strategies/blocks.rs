use hanoi_solvers::State;
use serde_json::json;

use super::teaching::{Account, Teaching};
use crate::{step::Step, wording::Wording};

pub(super) const TEACHING: Teaching = Teaching {
    title: "Make it once, then copy",
    idea: "Between two moves of large disks, the small disks move as one tower, and that tower goes round \
           the pegs in a circle. So the solution is just three runs of moves, taking turns, with one move \
           of a large disk after each.",
    cost: "What copying memory costs, and at most 16 KB for the runs.",
    choose: "For speed.",
    legend: "n:X→Y is the run that moves n small disks from X to Y.",
    account,
};

fn account(words: &Wording, step: &Step) -> Option<Account> {
    let Some(&State::Blocks { runs, run, place, .. }) = step.state() else { return None };
    let (number, run) = (run + 1, runs[run]);
    let (facts, reason) = match place {
        Some(place) => (
            vec![
                ("run", format!("{number} ({})", words.frame(run))),
                ("source", format!("copy {place} of {}", run.length())),
            ],
            format!(
                "It is copied from place {place} of run {number}, which moves {}.",
                words.tower(run)
            ),
        ),
        None => (
            vec![("run", "-".into()), ("source", "computed".into())],
            format!(
                "Run {number} has ended. Disk {} is in no run, so its move is computed from its number.",
                words.disk(step.made.disk())
            ),
        ),
    };
    Some(Account {
        facts,
        reason,
        data: json!({"runs": words.calls_as_json(&runs), "run": number, "place": place}),
    })
}
