//! `hanoi solve` into a pipe. Each command's bytes are first checked against the plain recursion's, and
//! every timed run must deliver as many.

use std::process::Command;

use crate::process::{coreutil, drain, fingerprint, hanoi};
use crate::{Results, Runner, runner};

const PLAIN: &str = "Move from {from} to {to}";
const NUMBERED: &str = "{move} move disc {disk} {from} {to}";
const FAR: &str = "2^63+123456789";

/// Counted in bytes, or in lines if their number is given.
fn solve(name: &str, args: &[&'static str], lines: Option<u64>) -> Runner<'static> {
    let args = [&["solve"], args].concat();
    let named = args.iter().position(|arg| *arg == "-s").unwrap_or(args.len());
    let (bytes, checksum) = fingerprint(hanoi(&args[..named]).args(["-s", "recursive"]));
    assert_eq!(fingerprint(&mut hanoi(&args)), (bytes, checksum), "{args:?}");
    runner(name, lines.unwrap_or(bytes), move || {
        assert_eq!(drain(&mut hanoi(&args), u64::MAX, |_| {}), bytes)
    })
}

pub fn run(results: &mut Results) {
    let plain = |name, start: &[&'static str]| {
        solve(name, &[start, &["--count", "2e8", "--template", PLAIN]].concat(), None)
    };
    let far = || plain("plain lines, from far into 64 disks", &["64", "--first-move", FAR]);
    let (yes, version) = coreutil("yes");
    let bytes = 3_400_000_000;
    let yes = runner(&version, bytes, move || {
        assert_eq!(drain(yes().arg("Move from A to C"), bytes, |_| {}), bytes)
    });
    let text = solve(
        "text, from far into 64 disks",
        &["64", "--first-move", FAR, "--count", "1.5e8"],
        None,
    );
    results.race(
        "B",
        yes,
        vec![
            (plain("plain lines, from move 1", &["64"]), Some(1.0)),
            (far(), Some(1.0)),
            (text, Some(1.0)),
        ],
    );

    let folder = tempfile::tempdir().unwrap();
    let (source, program) = (folder.path().join("textbook.c"), folder.path().join("textbook"));
    std::fs::write(&source, include_str!("textbook.c")).unwrap();
    assert!(
        Command::new("cc")
            .arg("-O2")
            .arg("-o")
            .arg(&program)
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    let (bytes, checksum) = fingerprint(Command::new(&program).arg("22"));
    assert_eq!(fingerprint(&mut hanoi(&["solve", "22", "--template", PLAIN])), (bytes, checksum));
    let textbook = || assert_eq!(drain(Command::new(&program).arg("22"), u64::MAX, |_| {}), bytes);
    results.race(
        "B",
        runner("C recursion with printf", bytes, textbook),
        vec![(far(), Some(30.0))],
    );

    let tall = plain("plain lines, 1,000 disks", &["1000", "--first-move", "3^600"]);
    let scattered = plain(
        "plain lines, 100 disks between random positions",
        &["100", "--from", "random", "--to", "random", "--seed", "1"],
    );
    results.race("B", plain("64 disks", &["64"]), vec![(tall, Some(0.8)), (scattered, Some(0.8))]);

    let lines = 20_000_000;
    let numbered = |name, more: &[&'static str]| {
        solve(
            name,
            &[&["64", "--count", "2e7", "--template", NUMBERED], more].concat(),
            Some(lines),
        )
    };
    let (seq, version) = coreutil("seq");
    let seq =
        runner(&version, lines, move || _ = drain(seq().arg(lines.to_string()), u64::MAX, |_| {}));
    results.race("lines", seq, vec![(numbered("numbered lines", &[]), Some(1.5))]);
    let rivals = vec![
        (numbered("numbered lines, parallel", &[]), None),
        (numbered("numbered lines, blocks -j 2", &["-s", "blocks", "-j", "2"]), None),
    ];
    results.race("lines", numbered("blocks", &["-s", "blocks"]), rivals);
}
