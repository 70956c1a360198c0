//! Tests of `verify`.

mod answers;
mod command;
mod limits;
mod own_formats;
mod programs;
mod properties;
mod spellings;
mod trust;

use hanoi_solvers::{Move, Plan, Puzzle, Strategy};
use serde_json::Value;

use crate::support::{run_with_input, words};

const LETTERS: [&str; 3] = ["A", "B", "C"];

/// The report on one list, as `-f jsonl` gives it.
fn report(arguments: &str, list: impl AsRef<[u8]>) -> Value {
    report_with(&words(arguments), list)
}

fn report_with(arguments: &[&str], list: impl AsRef<[u8]>) -> Value {
    let output = run_with_input(&[&["verify", "-f", "jsonl"], arguments].concat(), list.as_ref());
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{arguments:?}: {}", String::from_utf8_lossy(&output.stderr)))
}

/// Such as `illegal 3` or `unreadable`: the verdict and the number of legal moves.
fn outcome(report: &Value) -> String {
    let words = [&report["verdict"], &report["legal_moves"]].map(Value::as_str);
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Checks every case before it fails, and shows those that differ.
#[track_caller]
fn assert_outcomes<'a>(cases: impl IntoIterator<Item = (&'a str, String, &'a str)>) {
    let differs = |(arguments, list, expected): (&str, String, &str)| {
        let report = report(arguments, &list);
        (outcome(&report) != expected).then(|| {
            let [list, actual] = [list, outcome(&report)]
                .map(|text| format!("{:.200}", text.escape_debug().to_string()));
            format!("{list} is {expected}, not {actual}: {} {}", report["error"], report["read_as"])
        })
    };
    let failures: Vec<String> = cases.into_iter().filter_map(differs).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn solution(disks: u32) -> Vec<Move> {
    let plan = Plan::new(&Puzzle::tower(disks).unwrap()).unwrap();
    plan.moves(.., Strategy::Recursive).unwrap().collect()
}

/// Each move by a pattern: `%m` is its number, `%d` the disk, `%z` the disk from 0, `%f` and `%t` the pegs.
fn spell(moves: &[Move], pattern: &str, pegs: [&str; 3]) -> Vec<String> {
    let line = |(step, number): (&Move, u32)| {
        pattern
            .replace("%m", &number.to_string())
            .replace("%d", &step.disk().to_string())
            .replace("%z", &(step.disk() - 1).to_string())
            .replace("%f", pegs[step.from().index()])
            .replace("%t", pegs[step.to().index()])
    };
    moves.iter().zip(1..).map(line).collect()
}

fn written(disks: u32, pattern: &str, pegs: [&str; 3]) -> String {
    spell(&solution(disks), pattern, pegs).concat()
}
