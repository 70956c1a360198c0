//! Whatever `solve` writes, `verify` reads back.

use super::report_with;
use crate::support::{bytes, words};

const FORMATS: [&str; 9] = [
    "-f text",
    "-f numbered",
    "-f judge",
    "-f csv",
    "-f jsonl",
    "-f json",
    "-f binary",
    "--towers ends",
    "--towers each -f numbered",
];

fn assert_read_back(puzzles: &[&str], formats: &[&str]) {
    let mut failures = Vec::new();
    for puzzle in puzzles {
        for format in formats {
            let list = bytes(&words(&format!("solve {puzzle} {format}")));
            let report = report_with(&words(puzzle), list);
            if report["verdict"] != "optimal" || report["legal_moves"] != report["shortest"] {
                failures.push(format!("{puzzle} {format}: {:.400}", report.to_string()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_puzzle() {
    let puzzles = [
        "0",
        "1",
        "2",
        "12",
        "1 --to B",
        "1 --from B --to C",
        "2 --from C --to A",
        "5 --smallest 0",
        "4 --rule cyclic",
        "4 --rule adjacent",
        "3 --pegs 4 --rule cyclic",
        "--from ACC --to CAA",
        "9 --from random --to random --seed 1",
        "5 --pegs 4 --from random --seed 2",
        "2 --pegs 4",
        "3 --pegs 4",
        "20 --pegs 4",
        "9 --pegs 14",
        "3 --pegs 26",
        "200 --pegs 26",
    ];
    assert_read_back(&puzzles, &FORMATS);
}

#[test]
fn any_labels() {
    let labels = [
        "0,1,2",
        "1,2,3",
        "3,4,5",
        "c,b,a",
        "1,B,x",
        "to,from,disk",
        "=a,+b,-c",
        "a\"b,c\\d,e;f",
        "é,Ж,塔",
        "#,.,|",
        "d1,d2,d3",
        "left,leftmost,le",
        "a,b,c,d,e",
    ];
    let puzzles = labels.map(|labels| [1, 4, 9].map(|disks| format!("{disks} --labels {labels}")));
    assert_read_back(&puzzles.iter().flatten().map(String::as_str).collect::<Vec<_>>(), &FORMATS);
    for format in FORMATS {
        let puzzle = ["4", "--labels", "peg one,peg two,the last peg"];
        let list = bytes(&[&["solve"], &puzzle[..], &words(format)].concat());
        assert_eq!(report_with(&puzzle, list)["verdict"], "optimal", "{format}");
    }
}

#[test]
fn any_range_or_shard() {
    let mut puzzles = Vec::from(
        [
            "64 --first-move 2^63-500 --count 1000",
            "64 --first-move 2^63 --count 1",
            "64 --last-move 2^64-1 --count 2",
            "200 --first-move 1e50 --count 900 --shard 2/3 --smallest 0",
            "40 --pegs 5 --first-move 100 --count 200 --shard 2/2",
            "30 --rule adjacent --first-move 1e9 --count 50 --shard 2/3",
            "4 --labels 1,2,3 --shard 2/2",
            "4 --labels =a,+b,-c --shard 2/2",
        ]
        .map(String::from),
    );
    for (puzzle, parts) in
        [("3", 9), ("4", 8), ("4", 5), ("4 --pegs 4", 4), ("64 --first-move 2^63-3 --count 7", 4)]
    {
        puzzles.extend((1..=parts).map(|part| format!("{puzzle} --shard {part}/{parts}")));
    }
    assert_read_back(&puzzles.iter().map(String::as_str).collect::<Vec<_>>(), &FORMATS);
}

#[test]
fn the_tallest_tower() {
    let formats = ["-f numbered", "-f csv", "-f jsonl", "-f json", "--towers ends"];
    assert_read_back(&["100000 --first-move 2^99999-3 --count 12"], &formats);
}

#[test]
fn a_shard_in_the_place_of_another_fails() {
    let list = bytes(&words("solve 10 --shard 2/4 -f csv"));
    assert_eq!(report_with(&words("10 --shard 3/4"), list)["verdict"], "illegal");
}
