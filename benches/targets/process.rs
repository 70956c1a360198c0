//! Whole processes, read through a pipe by a reader that copies.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crc32fast::Hasher;

pub fn hanoi(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(args);
    command
}

/// `yes` or `seq`, and the first line of its `--version`.
pub fn coreutil(name: &str) -> (impl Fn() -> Command, String) {
    let path = Path::new(&std::env::var_os("COREUTILS").unwrap_or_default()).join(name);
    let version = Command::new(&path).arg("--version").output().unwrap().stdout;
    let version =
        String::from_utf8(version).unwrap().lines().next().unwrap().replace("(GNU coreutils) ", "");
    (move || Command::new(&path), version)
}

/// Reads the output to its end, or until there are `enough` bytes. Returns how many it read.
pub fn drain(command: &mut Command, enough: u64, mut each: impl FnMut(&[u8])) -> u64 {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap().take(enough);
    let (mut buffer, mut total) = (vec![0; 128 << 10], 0);
    while let count @ 1.. = output.read(&mut buffer).unwrap() {
        each(&buffer[..count]);
        total += count as u64;
    }
    drop(output);
    assert!(child.wait().unwrap().success() || total == enough, "{command:?} failed");
    total
}

/// The size and CRC-32 of the whole output.
pub fn fingerprint(command: &mut Command) -> (u64, u32) {
    let mut checksum = Hasher::new();
    (drain(command, u64::MAX, |bytes| checksum.update(bytes)), checksum.finalize())
}

pub fn peak_memory(args: &[&str]) -> f64 {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut time = Command::new("time");
    time.args(["-f", "%M", "-o"]).arg(report.path()).arg(env!("CARGO_BIN_EXE_hanoi")).args(args);
    drain(&mut time, u64::MAX, |_| {});
    std::fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() * 1024.0
}

pub fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
}

/// A folder in cargo's own temporary one, since `/tmp` may be memory.
pub fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Builds a C program in the folder, and returns its path.
pub fn compile(code: &str, folder: &Path) -> PathBuf {
    let (source, program) = (folder.join("baseline.c"), folder.join("baseline"));
    std::fs::write(&source, code).unwrap();
    succeed(Command::new("cc").args(["-O2", "-o"]).args([&program, &source]));
    program
}
