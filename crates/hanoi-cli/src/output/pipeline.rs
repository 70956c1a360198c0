//! Finds out, on Linux, whether a progress bar would share the terminal with another program's output.

use std::{fs, io, path::PathBuf};

/// A background job would draw over the shell.
pub fn is_in_foreground() -> bool {
    // A terminal that is not our controlling one has no foreground to ask about.
    rustix::termios::tcgetpgrp(io::stderr())
        .ok()
        .is_none_or(|group| group == rustix::process::getpgrp())
}

/// Follows standard output from pipe to pipe. `| gzip > file` ends in a file, and `| less` does not.
pub fn stdout_reaches_terminal() -> bool {
    reaches_terminal(&target("/proc/self".into(), 1), 16)
}

fn reaches_terminal(output: &Option<PathBuf>, most_pipes: usize) -> bool {
    let Some(path) = output.as_ref().filter(|_| most_pipes > 0) else { return true };
    if !path.to_string_lossy().starts_with("pipe:") {
        return path.starts_with("/dev")
            && !path.ends_with("null")
            && !path.starts_with("/dev/shm");
    }
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
    let readers: Vec<_> =
        processes.filter(|process| target(process.clone(), 0) == *output).collect();
    // A reader that cannot be found could be printing anywhere.
    readers.is_empty()
        || readers.into_iter().any(|reader| reaches_terminal(&target(reader, 1), most_pipes - 1))
}

fn target(process: PathBuf, descriptor: u8) -> Option<PathBuf> {
    fs::read_link(process.join(format!("fd/{descriptor}"))).ok()
}
