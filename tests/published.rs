//! Answers that judges and the OEIS have published, each with its source.

use serde_json::json;

use crate::support::{json, run, text, words};

#[test]
fn lengths() {
    let rows: &[(&str, u128, &str)] = &[
        ("--pegs 3 --from AAA --to BBB", 7, "UVa 10795 sample"),
        ("--pegs 3 --from AAAA --to AAAA", 0, "UVa 10795 sample"),
        ("--from [[3],[],[2,1]] --to [[2,1],[],[3]]", 5, "Luogu P1242 hack test"),
        ("--pegs 4 --from ABCD --to AAAA", 3, "HackerRank Gena Playing Hanoi"),
        ("6 --pegs 4", 17, "SageMath HanoiTowerGraph doctest"),
        ("2 --pegs 4", 3, "UVa 10254 sample"),
        ("64 --pegs 4", 18433, "UVa 10254 sample"),
        ("4 --pegs 4", 9, "UVa 10444 sample"),
        ("10 --pegs 5", 31, "UVa 10444 sample"),
        ("3 --pegs 4", 5, "HDU 1207 sample"),
        ("15 --pegs 4", 129, "CIS 194 homework 1 figure"),
        ("3 --pegs 3 --rule adjacent", 26, "HDU 2064 sample"),
        (
            "3 --pegs 3 --rule cyclic --to C",
            21,
            "Chinese programming-exam question on cyclic Hanoi",
        ),
        ("100 --pegs 3", 1267650600228229401496703205375, "Baekjoon 1914 at its limit n=100"),
        ("10 --pegs 3", 1023, "OEIS A000225"),
        ("24 --pegs 3", 16777215, "OEIS A000225"),
        ("3 --pegs 4", 5, "OEIS A007664"),
        ("17 --pegs 4", 193, "OEIS A007664"),
        ("31 --pegs 4", 1153, "OEIS A007664"),
        ("45 --pegs 4", 4097, "OEIS A007664"),
        ("11 --pegs 5", 39, "OEIS A007665"),
        ("25 --pegs 5", 191, "OEIS A007665"),
        ("39 --pegs 5", 479, "OEIS A007665"),
        ("4 --pegs 6", 7, "OEIS A182058"),
        ("18 --pegs 6", 73, "OEIS A182058"),
        ("10 --pegs 3 --rule cyclic --to B", 18271, "OEIS A005665"),
        ("24 --pegs 3 --rule cyclic --to B", 23584608255, "OEIS A005665"),
        ("10 --pegs 3 --rule cyclic --to C", 24959, "OEIS A005666"),
        ("24 --pegs 3 --rule cyclic --to C", 32217174015, "OEIS A005666"),
        ("10 --pegs 3 --rule adjacent", 59048, "OEIS A024023"),
        ("24 --pegs 3 --rule adjacent", 282429536480, "OEIS A024023"),
        ("5 --pegs 4 --rule adjacent", 57, "OEIS A160002"),
        ("2 --pegs 4 --rule cyclic --to C", 8, "OEIS A292764"),
        ("9 --pegs 4 --rule cyclic --to C", 618, "OEIS A292764"),
    ];
    for (puzzle, moves, source) in rows {
        assert_eq!(text(&words(&format!("count {puzzle}"))), format!("{moves}\n"), "{source}");
    }
}

#[test]
fn positions() {
    let stacks = |question| json(&words(&format!("state {question} -f json")))["stacks"].take();
    for (question, heights, source) in [
        ("3 --to B --after 5", [1, 1, 1], "UVa 254 sample"),
        ("8 --to C --after 45", [4, 2, 2], "UVa 254 sample"),
        ("100 --to C --after 1", [99, 1, 0], "UVa forum thread on problem 254"),
        ("36 --to C --after 46956324692", [14, 11, 11], "UVa forum thread on problem 254"),
        ("36 --to C --after 68719476735", [0, 0, 36], "UVa forum thread on problem 254"),
        (
            "80 --to C --after 398573924759238475987234",
            [27, 31, 22],
            "UVa forum thread on problem 254",
        ),
        (
            "67 --to C --after 147030240234823848234",
            [25, 10, 32],
            "UVa forum thread on problem 254",
        ),
        (
            "99 --to C --after 3895732987529387459237955432",
            [43, 30, 26],
            "UVa forum thread on problem 254",
        ),
    ] {
        let stacks = stacks(question);
        assert_eq!([0, 1, 2].map(|peg| stacks[peg].as_array().unwrap().len()), heights, "{source}");
    }
    assert_eq!(
        stacks("64 --after 2"),
        json!([(3..=64).rev().collect::<Vec<_>>(), [1], [2]]),
        "UVa 10017"
    );
    assert_eq!(stacks("8 --after 45"), json!([[8, 7, 4, 3], [5, 2], [6, 1]]), "UVa 10017");
    assert_eq!(stacks("6 --after 5"), json!([[6, 5, 4, 1], [3], [2]]), "QLU online judge P2541");
    for position in ["[[3],[1],[2]]", "[[6,5,4],[3,2],[1]]"] {
        assert_eq!(run(&["locate", position]).status.code(), Some(1), "HDU 1997");
    }
}

#[test]
fn move_lists() {
    assert_eq!(text(&words("solve 2 -f judge")), "3\n1 2\n1 3\n2 3\n", "CSES 2165");
    let three =
        |labels, template| text(&["solve", "3", "--labels", labels, "--template", template]);
    let jungol =
        "1 : 1 -> 3\n2 : 1 -> 2\n1 : 3 -> 2\n3 : 1 -> 3\n1 : 2 -> 1\n2 : 2 -> 3\n1 : 1 -> 3\n";
    assert_eq!(three("1,2,3", "{disk} : {from} -> {to}"), jungol, "Jungol 1161");
    assert_eq!(
        three("0,1,2", "{from} {to}"),
        "0 2\n0 1\n2 1\n0 2\n1 0\n1 2\n0 2\n",
        "Bril's benchmark"
    );
}
