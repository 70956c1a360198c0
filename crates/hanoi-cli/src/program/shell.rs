//! The one way to run a user's command: through the shell, with N on standard input, for a limited time.

use std::io::{self, Read, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{ffi::OsStr, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::interrupt::Deferred;

/// How long a wait lasts before it looks for Ctrl-C again.
const GLANCE: Duration = Duration::from_millis(20);
/// So much of the end of standard error is kept.
const COMPLAINT_BYTES: usize = 400;

/// How a run ended. `T` is what was made of the output.
pub enum Ending<T> {
    Exited {
        output: T,
        time: Duration,
    },
    /// A signal or a status other than 0, with the last line of standard error.
    Crashed {
        status: ExitStatus,
        complaint: Option<String>,
    },
    TimedOut,
}

/// Runs `script`, with `{n}` replaced by the disks and these variables set, and stops all that it started.
/// `read` gets the output on a thread of its own, so that a process which escapes and holds the pipe open
/// cannot hold us past the limit.
pub fn run<T: Send + 'static>(
    script: &str,
    disks: u32,
    variables: &[(&str, &OsStr)],
    limit: Duration,
    read: impl FnOnce(&mut dyn Read) -> T + Send + 'static,
) -> io::Result<Ending<T>> {
    // Ctrl-C does not reach a program in a group of its own, so we must live to stop it.
    let interrupt = Deferred::begin();
    let started = Instant::now();
    let deadline = started + limit;
    let mut child = Running(start(&script.replace("{n}", &disks.to_string()), variables)?);
    // A program that does not ask for N may be gone already.
    let _ =
        child.0.stdin().take().map(|mut stdin| stdin.write_all(format!("{disks}\n").as_bytes()));
    let (stdout, stderr) =
        child.0.stdout().take().zip(child.0.stderr().take()).expect("both are piped");
    let output = in_background(move || read(&mut UntilDeadline { stdout, deadline }))?;
    let complaint = in_background(move || last_line(stderr))?;

    let is_over = || Instant::now() >= deadline || interrupt.is_pending();
    let output = loop {
        match output.recv_timeout(GLANCE) {
            _ if is_over() => return Ok(Ending::TimedOut),
            Ok(output) => break output,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(io::Error::other("its output was lost"));
            }
        }
    };
    // Most programs exit as their output ends, so the first looks come quickly.
    let output_ended = Instant::now();
    let status = loop {
        match child.0.try_wait()? {
            Some(status) => break status,
            None if is_over() => return Ok(Ending::TimedOut),
            None => thread::sleep((output_ended.elapsed() / 8).min(GLANCE)),
        }
    };
    let time = started.elapsed();
    drop(child);
    Ok(match status.success() {
        true => Ending::Exited { output, time },
        false => Ending::Crashed {
            status,
            complaint: complaint.recv_timeout(10 * GLANCE).ok().flatten(),
        },
    })
}

fn start(script: &str, variables: &[(&str, &OsStr)]) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(unix)]
    command.args(["-c", script]);
    // `cmd` does not understand escaped quotes. With /S it drops the outer pair and keeps the rest.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{script}\""));
    command.envs(variables.iter().copied());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// A program and all that it started, which are killed when this is dropped.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        // This fails where nothing is left of them.
        let _ = self.0.kill();
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    Ok(receiver)
}

struct UntilDeadline {
    stdout: ChildStdout,
    deadline: Instant,
}

impl Read for UntilDeadline {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if Instant::now() < self.deadline { self.stdout.read(buffer) } else { Ok(0) }
    }
}

fn last_line(mut stderr: impl Read) -> Option<String> {
    let (mut tail, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        tail.extend(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(COMPLAINT_BYTES));
    }
    String::from_utf8_lossy(&tail).trim().lines().last().map(str::to_owned)
}
