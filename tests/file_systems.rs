//! `-o` on file systems that lack something, which `strace` stands in for, and on guarded files.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::{fs, path::Path, process::Command};

use crate::files::Job;
use crate::support::{assert_refused, bytes};

/// The exit status and standard error of a run under `strace`, or `None` where that is not installed.
fn traced(option: &str, args: &[&str]) -> Option<(i32, String)> {
    let mut strace = Command::new("strace");
    strace.args(["-f", "-qq", "-o", "/dev/null", "-e", option, env!("CARGO_BIN_EXE_hanoi")]);
    let output =
        strace.args(args).output().inspect_err(|_| eprintln!("skipped: no strace")).ok()?;
    Some((output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap()))
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_step_that_is_not_offered_is_noted_and_left_out() {
    for (call, step) in [("flock", "lock"), ("fchmod", "set permissions"), ("fsync", "sync")] {
        for error in ["ENOSYS", "EOPNOTSUPP", "EINVAL", "ENOLCK"] {
            let job = Job::new("5");
            fs::write(&job.file, "old").unwrap();
            let inject = format!("inject={call}:error={error}");
            let Some((status, said)) = traced(&inject, &job.args("")) else { return };
            assert!(said.contains(&format!("note: this file system cannot {step}")), "{said}");
            assert_eq!((status, fs::read(&job.file).unwrap()), (0, job.expected()), "{inject}");
        }
    }
}

#[test]
fn a_step_that_fails_is_an_error_and_blocks_no_later_run() {
    for (call, next_run) in [("flock", ""), ("fchmod", ""), ("fsync", "--resume")] {
        let job = Job::new("5");
        fs::write(&job.file, "old").unwrap();
        let inject = format!("inject={call}:error=EIO");
        let Some((status, said)) = traced(&inject, &job.args("")) else { return };
        assert!(status == 2 && said.contains("Input/output error"), "{call}: {said}");
        assert_eq!(fs::read(&job.file).unwrap(), b"old");
        job.assert_completes(next_run, &job.expected());
    }
}

#[test]
fn a_disk_of_size_0_is_not_full() {
    let job = Job::new("5");
    let inject = format!("inject=statfs:poke_exit=@arg2={}", "00".repeat(80));
    let Some(outcome) = traced(&inject, &job.args("")) else { return };
    assert_eq!(outcome, (0, String::new()));
    assert_eq!(fs::read(&job.file).unwrap(), job.expected());
}

/// Under a mandatory lock, a second descriptor could not read it.
#[test]
fn resuming_opens_the_part_once() {
    let job = Job::new("17");
    fs::write(&job.part, &job.expected()[..3_000_000]).unwrap();
    let mut strace = Command::new("strace");
    strace.args(["-f", "-e", "trace=openat", env!("CARGO_BIN_EXE_hanoi")]);
    let Ok(output) = strace.args(job.args("--resume -j 2")).output() else { return };
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("out.part").count(), 1);
    assert!(fs::read(&job.file).unwrap() == job.expected());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let job = Job::new("3");
    fs::write(&job.file, "old").unwrap();
    set_mode(&job.file, 0o444);
    for args in [job.args(""), job.args("--force"), vec!["count", "3", "-o", job.args("")[3]]] {
        assert_refused(&args, "read-only");
        assert!(fs::read(&job.file).unwrap() == b"old" && !job.part.exists());
    }
}

#[test]
fn the_part_of_a_private_file_is_private() {
    for earlier_part in [false, true] {
        let job = Job::new("10000 --pegs 4 --count 1e6 --towers each --force");
        fs::write(&job.file, "old").unwrap();
        set_mode(&job.file, 0o600);
        if earlier_part {
            fs::write(&job.part, "").unwrap();
            set_mode(&job.part, 0o644);
        }
        let mut child = job.start("", 1);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(mode(&job.part), 0o600);
        set_mode(&job.file, 0o666);
        bytes(&["count", "3", "-o", job.file.to_str().unwrap()]);
        assert_eq!(mode(&job.file), 0o666);
    }
}
