//! Writing, checking and verifying files, in cargo's temporary folder: `/tmp` may be memory.

use std::{fs, path::Path, process::Command, process::Stdio};

use crate::process::{fingerprint, hanoi};
use crate::{Results, runner};

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
}

fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn write_and_check(results: &mut Results) {
    let folder = folder();
    for format in ["text", "numbered"] {
        let (file, zeros) = (&folder.path().join(format), &folder.path().join("zeros"));
        let args = ["solve", "64", "--count", "3e7", "-f", format];
        let (bytes, checksum) = fingerprint(hanoi(&args).args(["-s", "recursive"]));
        let afresh = |path: &Path, command: &mut Command| {
            let _ = fs::remove_file(path);
            succeed(command);
            assert_eq!(fs::metadata(path).unwrap().len(), bytes);
        };
        let dd = || {
            let options =
                ["if=/dev/zero", "bs=1M", "iflag=count_bytes", "conv=fsync", "status=none"];
            afresh(
                zeros,
                Command::new("dd")
                    .args(options)
                    .arg(format!("count={bytes}"))
                    .arg(format!("of={}", zeros.display())),
            );
        };
        let write = runner(&format!("{format}, to a file"), bytes, || {
            afresh(file, hanoi(&args).arg("-o").arg(file))
        });
        results.race("B", runner("dd with fsync", bytes, dd), vec![(write, Some(0.8))]);

        let check = runner(&format!("{format}, checking a part, two threads"), bytes, || {
            fs::rename(file, file.with_extension("part")).unwrap();
            succeed(hanoi(&args).args(["--resume", "-j", "2", "-o"]).arg(file));
        });
        results.race(
            "B",
            runner("cat", bytes, || succeed(Command::new("cat").arg(file))),
            vec![(check, Some(0.5))],
        );
        assert_eq!(fingerprint(Command::new("cat").arg(file)), (bytes, checksum));
    }
}

pub fn verify(results: &mut Results) {
    let folder = folder();
    let file = &folder.path().join("moves");
    let solution = |args: &[&str]| hanoi(&["solve", "24"]).args(args).output().unwrap().stdout;
    let detour = b"Move disk 1 from A to B\nMove disk 1 from B to A\n";
    for (name, text, verdict, times) in [
        ("verify, own text", solution(&[]), "optimal", 6.0),
        (
            "verify, a foreign spelling",
            solution(&["--template", "Schritt {move}: Scheibe {disk} von {from} nach {to}"]),
            "optimal",
            20.0,
        ),
        ("verify, a longer list", [detour, &solution(&[])[..]].concat(), "solved", 20.0),
    ] {
        fs::write(file, &text).unwrap();
        let verify = runner(name, text.len() as u64, || {
            let report = hanoi(&["verify", "24", "-f", "jsonl"]).arg(file).output().unwrap().stdout;
            assert_eq!(
                serde_json::from_slice::<serde_json::Value>(&report).unwrap()["verdict"],
                verdict
            );
        });
        let wc =
            runner("wc -l", text.len() as u64, || succeed(Command::new("wc").arg("-l").arg(file)));
        results.race("B", wc, vec![(verify, Some(1.0 / times))]);
    }
}
