//! The inside of the `hanoi` command. It is a library only so that the project's benchmarks and fuzzers
//! can reach it, and promises nothing: programs should use `hanoi-solvers`.
#![doc(hidden)]
#![allow(missing_docs)]

pub mod args;
mod cli;
mod commands;
mod game;
mod interrupt;
pub mod output;
mod program;
mod searching;

use std::process::ExitCode;

/// Runs the command line: 0 is done or yes, 1 is no, and 2 is an error.
pub fn run() -> ExitCode {
    // Past `ulimit -f`, a write should fail with a message, as on a full disk, and not kill us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    cli::parse().run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        output::error(&format!("{error:#}"));
        ExitCode::from(2)
    })
}
