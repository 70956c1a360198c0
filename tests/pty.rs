//! A real pseudo-terminal, for what the command does only when people are watching.
#![cfg(unix)]

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::{io, pty, termios};

/// Only a run that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
}

/// A command running at a terminal of 80 columns and 24 rows.
pub struct Terminal {
    pub child: Child,
    /// The user's end: keys go in, and the screen comes out.
    user: File,
    /// The command's end.
    device: File,
    shown: Vec<u8>,
}

impl Terminal {
    /// Starts the command with these streams on the terminal. The others stay as the command has them.
    pub fn run(mut command: Command, streams: &[Stream]) -> Self {
        let user = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        io::fcntl_setfd(&user, io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&user).and_then(|()| pty::unlockpt(&user)).unwrap();
        let name = pty::ptsname(&user, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let size = termios::Winsize { ws_col: 80, ws_row: 24, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&device, size).unwrap();
        for stream in streams {
            let device = device.try_clone().unwrap();
            match stream {
                Stream::Stdin => command.stdin(device),
                Stream::Stdout => command.stdout(device),
                Stream::Stderr => command.stderr(device),
            };
        }
        let child = command.env("TERM", "xterm-256color").spawn().unwrap();
        Self { child, user: user.into(), device, shown: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) {
        self.user.write_all(keys.as_bytes()).unwrap();
    }

    /// All that was written to the terminal so far, with its escape codes and `\r\n` line ends.
    pub fn shown(&self) -> String {
        String::from_utf8_lossy(&self.shown).into_owned()
    }

    /// Reads on until [`Self::shown`] satisfies `is_ready`.
    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) {
        let start = Instant::now();
        while !is_ready(&self.shown()) {
            assert!(start.elapsed() < PATIENCE, "still waiting after {:?}", self.shown());
            self.read();
        }
    }

    /// Reads on until the command has ended.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "still running after {:?}", self.shown());
            let status = self.child.try_wait().unwrap();
            if let (false, Some(status)) = (self.read(), status) {
                return status;
            }
        }
    }

    /// Closes the terminal, and waits for the command to end. No hang-up signal is sent, since it is not
    /// the command's controlling terminal.
    #[track_caller]
    pub fn close(mut self) -> ExitStatus {
        self.user = File::open("/dev/null").unwrap();
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "still running without a terminal");
            match self.child.try_wait().unwrap() {
                Some(status) => return status,
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    /// Whether typed keys are echoed, as they are in a shell and are not in a game.
    pub fn echoes(&self) -> bool {
        termios::tcgetattr(&self.device).unwrap().local_modes.contains(termios::LocalModes::ECHO)
    }

    /// Takes what arrives within a moment, and says whether anything did.
    fn read(&mut self) -> bool {
        let moment = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
        let mut waiting = [PollFd::new(&self.user, PollFlags::IN)];
        let is_ready = io::retry_on_intr(|| poll(&mut waiting, Some(&moment))).unwrap() > 0;
        if is_ready {
            let mut buffer = [0; 1 << 14];
            let length = self.user.read(&mut buffer).unwrap();
            self.shown.extend(&buffer[..length]);
        }
        is_ready
    }
}

impl Drop for Terminal {
    /// A failed test leaves nothing running.
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
