//! The one way to run a user's command: through the shell, with N on standard input, for a limited time.

use std::io::{self, Read, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::script::Script;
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
    /// It printed more than its allowance.
    Endless,
}

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub bytes: u64,
}

/// Runs the script for so many disks, and stops all that it started.
/// `read` gets the output on a thread of its own, so that a process which escapes and holds the pipe open
/// cannot hold us past the limit.
pub fn run<T: Send + 'static>(
    script: &Script,
    disks: u32,
    allowance: Allowance,
    read: impl FnOnce(&mut dyn Read) -> T + Send + 'static,
) -> io::Result<Ending<T>> {
    // Ctrl-C does not reach a program in a group of its own, so we must live to stop it.
    let interrupt = Deferred::begin();
    if interrupt.is_pending() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let started = Instant::now();
    let deadline = started + allowance.time;
    let mut child = Running(start(script.command(disks))?);
    // A program that does not ask for N may be gone already.
    let _ =
        child.0.stdin().take().map(|mut stdin| stdin.write_all(format!("{disks}\n").as_bytes()));
    let (stdout, stderr) =
        child.0.stdout().take().zip(child.0.stderr().take()).expect("both are piped");
    let output = in_background(move || {
        let mut stdout = UntilDeadline { stdout, deadline }.take(allowance.bytes);
        let output = read(&mut stdout);
        // The rest is read too, or a program that goes on printing would seem to have crashed.
        let _ = io::copy(&mut stdout, &mut io::sink());
        (stdout.limit() > 0).then_some(output)
    })?;
    let complaint = in_background(move || last_line(stderr))?;

    let is_over = || Instant::now() >= deadline || interrupt.is_pending();
    let output = loop {
        match output.recv_timeout(GLANCE) {
            _ if is_over() => return Ok(Ending::TimedOut),
            Ok(Some(output)) => break output,
            Ok(None) => return Ok(Ending::Endless),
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

fn start(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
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
