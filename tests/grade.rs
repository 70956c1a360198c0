//! `hanoi grade`, on the programs that a class hands in.
#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::{fs, path::Path, thread, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_refused, command, words};

const PYTHON: &str = "def hanoi(n, a, b, c):
    if n == 0: return
    hanoi(n - 1, a, c, b)
    print(f'Move disk {n} from {a} to {c}')
    hanoi(n - 1, b, a, c)
hanoi(int(input()), 'A', 'B', 'C')
";

const C: &str = r#"#include <stdio.h>
void hanoi(int n, int a, int b, int c) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b);
    printf("%d -> %d\n", a, c);
    hanoi(n - 1, b, a, c);
}
int main(void) { int n; printf("How many disks? "); scanf("%d", &n); puts(""); hanoi(n, 1, 2, 3); }
"#;

/// A submission's name, the change that makes it of a right program, its verdicts for 0, 1 and 3 disks,
/// and a part of its feedback.
type Case<'a> = (&'a str, [&'a str; 2], &'a str, &'a str);

fn class<'a>(files: impl IntoIterator<Item = (&'a str, String)>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join("hw").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn grade(folder: &Path, line: &str, script: &str) -> Command {
    let mut command = command(&[&["grade"], &words(line)[..], &["--command", script]].concat());
    command.current_dir(folder);
    command
}

fn rows(output: &Output) -> Vec<Value> {
    let lines = std::str::from_utf8(&output.stdout).unwrap().lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_grades(program: &str, script: &str, cases: &[Case]) {
    let changed = |&(name, [old, new], ..): &Case<'_>| {
        assert!(program.contains(old), "{name}");
        program.replace(old, new)
    };
    let folder = class(cases.iter().map(|case| (case.0, changed(case))));
    // The first run of a compiler, from a cold disk, can take longer than the limit below.
    let warm_up = format!("0 hw/{} --time 100", cases[0].0);
    assert!(grade(folder.path(), &warm_up, script).output().unwrap().status.success());
    let output = grade(folder.path(), "3,0,1 hw --time 6 -j 2 -f jsonl", script).output().unwrap();
    let rows = rows(&output);
    assert_eq!((output.status.code(), rows.len()), (Some(1), cases.len()), "{output:?}");
    for (name, _, verdicts, feedback) in cases {
        let row = rows.iter().find(|row| row["file"] == format!("hw/{name}")).unwrap();
        let verdicts = words(verdicts);
        let runs =
            [(3, 2), (0, 0), (1, 1)].map(|(n, i)| json!({"disks": n, "verdict": verdicts[i]}));
        let passed = verdicts.iter().filter(|&&verdict| verdict == "optimal").count();
        assert_eq!(
            [&row["runs"], &row["passed"], &row["total"]],
            [&json!(runs), &json!(passed), &json!(3)],
            "{row}"
        );
        let given = row["feedback"].as_str().unwrap();
        assert!(given.contains(feedback) && given.is_empty() == (passed == 3), "{row}");
    }
}

#[test]
fn python_programs_right_and_wrong() {
    let (line, base) = ("f'Move disk {n} from {a} to {c}'", "if n == 0: return");
    let right = "optimal optimal optimal";
    let own_base = "if n == 1: return print(f'Move disk 1 from {a} to {c}')";
    let to_and_fro =
        "while True: print('Move disk 1 from A to B\\nMove disk 1 from B to A')\nhanoi(int(";
    assert_grades(
        PYTHON,
        "python3 {file}",
        &[
            ("plain.py", [line, line], right, ""),
            ("arrows.py", [line, "a, '->', c"], right, ""),
            ("tuples.py", [line, "(n, a, c)"], right, ""),
            ("prompts.py", ["input()", "input('Enter the number of disks: ')"], right, ""),
            (
                "base.py",
                [base, own_base],
                "crashed optimal optimal",
                "With 0 disks, the program crashed (exit status: 1): RecursionError",
            ),
            (
                "skips.py",
                [base, "if n <= 1: return"],
                "optimal unreadable illegal",
                "With 1 disk, ",
            ),
            (
                "swapped.py",
                ["n - 1, b, a, c", "n - 1, a, b, c"],
                "optimal optimal illegal",
                "With 3 disks, the verdict is illegal: move 3",
            ),
            ("goal.py", ["'B', 'C'", "'C', 'B'"], "optimal wrong-peg wrong-peg", "peg B"),
            (
                "recurses.py",
                ["hanoi(n - 1, a", "hanoi(n, a"],
                "optimal crashed crashed",
                "RecursionError",
            ),
            ("loops.py", ["hanoi(int(", to_and_fro], "timeout timeout timeout", "With 0 disks"),
            ("syntax.py", ["def ", "de f"], "crashed crashed crashed", "SyntaxError"),
        ],
    );
}

#[test]
fn c_programs_right_and_wrong() {
    let right = "optimal optimal optimal";
    let asks_again = "while (scanf(\"%d\", &n) != 1) puts(\"Again? \"); puts";
    assert_grades(
        C,
        "cc -w {file} -o $TMPDIR/a && $TMPDIR/a",
        &[
            ("plain.c", ["->", "->"], right, ""),
            ("words.c", ["%d -> %d", "Take the top disc from rod %d to rod %d"], right, ""),
            (
                "recurses.c",
                ["hanoi(n - 1, a", "hanoi(n, a"],
                "optimal crashed crashed",
                "With 1 disk, the program crashed",
            ),
            (
                "status.c",
                ["2, 3);", "2, 3); return 3;"],
                "crashed crashed crashed",
                "exit status: 3",
            ),
            ("asks.c", ["puts", asks_again], "timeout timeout timeout", "With 0 disks"),
        ],
    );
}

#[test]
fn a_program_that_waits_is_stopped_and_the_others_go_on() {
    let scripts =
        [("a", "printf 'Disks? '; sleep 100"), ("b", "exec >&-; sleep 100"), ("c", "echo A C")];
    let folder = class(scripts.map(|(name, text)| (name, text.into())));
    let output = grade(folder.path(), "1 hw --time 1 -f csv", "sh {file}").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let heads = Vec::from_iter(text.lines().map(|line| line.split('"').next().unwrap()));
    assert_eq!(
        heads,
        [
            "file,passed,total,N=1,feedback",
            "hw/a,0,1,timeout,",
            "hw/b,0,1,timeout,",
            "hw/c,1,1,optimal,"
        ]
    );
}

#[test]
fn a_longer_solution_passes_unless_it_must_be_optimal() {
    let folder = class([
        ("al/main.sh", "printf 'A B\\nB C\\n'".into()),
        (".hidden", "".into()),
        ("__pycache__/x", "".into()),
    ]);
    for (more, status) in [("", 0), ("--optimal", 1)] {
        let line = format!("1,1 hw -f jsonl {more}");
        let output = grade(folder.path(), &line, "cd {file} && sh main.sh").output().unwrap();
        let [row] = &rows(&output)[..] else { panic!("{output:?}") };
        assert_eq!(row["runs"], json!([{"disks": 1, "verdict": "solved"}]));
        assert_eq!((output.status.code(), &row["passed"]), (Some(status), &json!(1 - status)));
    }
}

#[test]
fn names_stay_names_in_the_command_and_text_in_the_report() {
    let names =
        ["=1+1", "-v", "a b", "it's \"x\"", "$(touch hit);`touch hit`", "{n}", "\x1b[31m\u{9b}"];
    let folder = class(names.map(|name| (name, "echo A C".into())));
    let inside = folder.path().join("hw");
    for script in ["sh {file}", "sh '{file}'", "sh \"{file}\""] {
        for format in ["text", "csv", "jsonl"] {
            let mut command = grade(&inside, &format!("1 -f {format}"), script);
            let output = command.arg("--").args(names).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            assert!(output.status.success() && !inside.join("hit").exists(), "{script}: {text}");
            assert!(!text.contains(['\x1b', '\u{9b}']), "{format}");
            assert_eq!(text.contains("\n'=1+1,1,1,optimal,\n'-v,"), format == "csv", "{text}");
        }
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let folder = class([("al.csv", "echo A C".into()), ("bo/main.csv", "echo A C".into())]);
    let run = |file: &str| {
        grade(folder.path(), &format!("1 hw -o hw/{file}"), ": {file}; echo A C").output().unwrap()
    };
    for file in ["al.csv", "bo/main.csv"] {
        assert_eq!(run(file).status.code(), Some(2));
        assert_eq!(fs::read(folder.path().join("hw").join(file)).unwrap(), b"echo A C");
    }
    for file in ["grades.csv", "grades.jsonl", "grades.txt"] {
        let path = folder.path().join("hw").join(file);
        let reports = [run(file), run(file)]
            .map(|output| (output.status.code(), fs::read_to_string(&path).unwrap()));
        assert!(
            reports.iter().all(|(status, text)| *status == Some(0) && !text.contains("grades"))
        );
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn what_cannot_be_graded_is_refused() {
    let folder = class([("al.py", PYTHON.into()), ("empty/.keep", String::new())]);
    let path = |name| folder.path().join("hw").join(name).to_str().unwrap().to_owned();
    for (path, script, cause) in [
        (path("al.py"), "python3 mine.py", "{file}"),
        (path("al.py"), "pyton3 {file}", "pyton3"),
        (path("nobody.py"), "python3 {file}", "nobody.py"),
        (path("empty"), "python3 {file}", "no submissions"),
    ] {
        assert_refused(&["grade", "3", &path, "--command", script], cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_every_running_program() {
    for signal in [Signal::HUP, Signal::TERM] {
        let folder =
            class(["a", "b", "c"].map(|name| (name, format!("echo $$ > {name}; exec sleep 100"))));
        let mut command = grade(folder.path(), "1,2 hw --time 100 -j 2", "sh {file}");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        let ids = || {
            let ids = ["a", "b", "c"].map(|name| fs::read_to_string(folder.path().join(name)));
            Vec::from_iter(ids.into_iter().flatten().filter(|id| id.ends_with('\n')))
        };
        while ids().len() < 2 {
            thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        // A killed process may take a moment to go, and a dead one has no command line.
        let lives = |id: &String| {
            fs::read(format!("/proc/{}/cmdline", id.trim())).is_ok_and(|line| !line.is_empty())
        };
        assert!((0..500).any(|_| {
            thread::sleep(Duration::from_millis(10));
            !ids().iter().any(lives)
        }));
    }
}
