//! Runs the binary as a user would.

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// Under `nohup` or `&`, the tests inherit signals that are ignored, and would pass that on to the binary.
/// A signal that has a handler is passed on with its usual effect.
#[cfg(unix)]
fn hear_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

pub fn command(args: &[&str]) -> Command {
    #[cfg(unix)]
    hear_signals();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(args).stdin(Stdio::null()).env_remove("CLICOLOR_FORCE");
    command
}

/// Arguments without spaces in them, from one line.
pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

pub fn run(args: &[&str]) -> Output {
    command(args).output().unwrap()
}

pub fn run_with_input(args: &[&str], input: &[u8]) -> Output {
    let piped = Stdio::piped;
    let mut child = command(args).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may have its answer before the input ends.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Standard output of a run that must succeed.
pub fn bytes(args: &[&str]) -> Vec<u8> {
    let output = run(args);
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn text(args: &[&str]) -> String {
    String::from_utf8(bytes(args)).unwrap()
}

pub fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_slice(&bytes(args)).unwrap()
}

/// The run must exit with 2, print no result, and name the cause.
#[track_caller]
pub fn assert_refused(args: &[&str], cause: &str) {
    let output = run(args);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{args:?}: {message}");
    assert!(message.contains(cause), "{args:?} should mention {cause:?}: {message}");
    assert!(output.stdout.is_empty(), "{args:?}");
}
