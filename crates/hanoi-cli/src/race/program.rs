//! Users' own programs in the race: checked once as `verify` would, then timed as whole processes.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{cell::OnceCell, env, fmt, thread};

use anyhow::{Context, Result, bail, ensure};
use crc32fast::Hasher;
use hanoi_notation::human::Amount;
use hanoi_solvers::{Names, Plan, Verdict};

use super::turns::{Work, take_turns};
use super::{Heat, Outcome, workload::Workload};
use crate::args::puzzle::Setup;
use crate::interrupt::Deferred;
use crate::output::progress::Progress;

/// However short the race, a program gets this long for one run.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

pub struct Failure {
    pub command: String,
    pub reason: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is out of the race: {}", self.command, self.reason)
    }
}

struct Program<'a> {
    name: &'a str,
    script: String,
    disks: u32,
    patience: Duration,
    /// Why it dropped out.
    failure: OnceCell<String>,
}

/// Races the commands against `hanoi solve`, which comes first.
pub fn race(
    setup: &Setup,
    plan: &Plan,
    commands: &[String],
    time: Duration,
    progress: &mut Progress,
) -> Result<Heat> {
    let (started, disks) = (Instant::now(), setup.puzzle.disks());
    let patience = (time / commands.len() as u32).max(LEAST_PATIENCE);
    let program =
        |name, script| Program { name, script, disks, patience, failure: OnceCell::new() };
    let theirs =
        commands.iter().map(|command| program(command, command.replace("{n}", &disks.to_string())));
    let programs: Vec<_> =
        [program("hanoi solve", own_script(setup))].into_iter().chain(theirs).collect();

    // `hanoi solve` is run with the usual names, whatever the user's programs call the pegs.
    let plain = Setup { names: Names::letters(setup.puzzle.pegs())?, ..setup.clone() };
    let mut checked = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        match program.check(if index == 0 { &plain } else { setup }) {
            Ok((moves, checksum)) => checked.push((program, moves, checksum)),
            Err(error) if index == 0 => {
                return Err(error.context("`hanoi solve` cannot run this race; try a smaller N"));
            }
            Err(error) => program.drop_out(&error),
        }
    }
    let mut contestants: Vec<Work> = checked.iter().map(|&(program, ..)| program.work()).collect();
    let samples = take_turns(&mut contestants, time.saturating_sub(started.elapsed()), progress)?;
    ensure!(
        programs[0].failure.get().is_none(),
        "`hanoi solve` failed while it was timed; try a smaller N"
    );

    let finishers =
        checked.iter().zip(samples).filter(|((program, ..), _)| program.failure.get().is_none());
    let results = finishers.map(|(&(program, moves, checksum), samples)| Outcome {
        name: program.name.into(),
        threads: 1,
        moves,
        samples,
        checksum,
        memory: None,
    });
    let failure = |program: &Program| {
        Some(Failure { command: program.name.into(), reason: program.failure.get()?.clone() })
    };
    Ok(Heat {
        workload: Workload::Process,
        disks,
        range_moves: plan.length().clone(),
        results: results.collect(),
        controls: Vec::new(),
        failures: programs.iter().filter_map(failure).collect(),
    })
}

/// It goes through the shell like the others, so that all pay the same for starting.
fn own_script(setup: &Setup) -> String {
    let (puzzle, hanoi) = (&setup.puzzle, if cfg!(windows) { "%HANOI%" } else { "$HANOI" });
    let [from, to] = [puzzle.start(), puzzle.goal()]
        .map(|end| end.tower_peg().map_or(end.to_string(), |peg| peg.to_string()));
    format!(
        "\"{hanoi}\" solve {} --from {from} --to {to} --pegs {} --rule {} -j 1",
        puzzle.disks(),
        puzzle.pegs(),
        puzzle.rule()
    )
}

impl Program<'_> {
    fn drop_out(&self, error: &anyhow::Error) {
        self.failure.get_or_init(|| format!("{error:#}"));
    }

    /// Returns the number of its moves, and the checksum of its output.
    fn check(&self, setup: &Setup) -> Result<(u64, u32)> {
        self.run(|stdout| {
            let mut output = Summed { stdout, checksum: Hasher::new() };
            let report = hanoi_notation::read::judge(&mut output, &setup.plan()?, &setup.names);
            let solves = report.verdict().is_some_and(|verdict| verdict <= Verdict::Solved);
            let moves =
                report.legal_moves().filter(|_| solves).with_context(|| report.summary())?;
            io::copy(&mut output, &mut io::sink())?;
            Ok((moves, output.checksum.finalize()))
        })
    }

    fn work(&self) -> Work<'_> {
        let mut buffer = vec![0; 128 << 10];
        Box::new(move |repeats| {
            let mut copy_all = |mut stdout: ChildStdout| {
                while stdout.read(&mut buffer)? > 0 {}
                Ok(())
            };
            if self.failure.get().is_some() {
                // It keeps its place in the turns, so that the others' samples stay paired.
                thread::sleep(Duration::from_millis(repeats));
            } else if let Err(error) = (0..repeats).try_for_each(|_| self.run(&mut copy_all)) {
                self.drop_out(&error);
            }
            Ok(())
        })
    }

    /// Runs it once, and stops it and all that it started if it outlasts its time or `read` rejects it.
    fn run<T>(&self, read: impl FnOnce(ChildStdout) -> Result<T>) -> Result<T> {
        // Ctrl-C does not reach a program in a group of its own, so we must live to stop it.
        let interrupt = &Deferred::begin();
        let mut child = self.start().context("cannot start a shell")?;
        let (stdout, id) = (child.stdout.take().expect("it is piped"), child.id());
        let stderr = child.stderr.take().expect("it is piped");
        let (finish, finished) = mpsc::channel::<()>();
        let (deadline, patience) =
            (Instant::now() + self.patience, Amount::from(self.patience.as_secs_f64()));
        thread::scope(|scope| {
            let watchdog = scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(20))
                    == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    if Instant::now() > deadline || interrupt.is_pending() {
                        stop(id);
                        return true;
                    }
                }
                false
            });
            let complaint = scope.spawn(|| last_line(stderr));
            let result = read(stdout);
            if result.is_err() {
                // One that has crashed gets a moment to exit with its own status.
                thread::sleep(Duration::from_millis(50));
                stop(id);
            }
            let status = child.wait()?;
            drop(finish);
            stop(id);
            match (watchdog.join().unwrap_or(false), result) {
                (true, _) => bail!("it ran for more than {} and was stopped", patience.duration()),
                // A rejected program that has no status of its own was stopped by us.
                (_, result) if !status.success() && (result.is_ok() || status.code().is_some()) => {
                    bail!("it failed with {status}{}", complaint.join().unwrap_or_default())
                }
                (_, result) => result,
            }
        })
    }

    fn start(&self) -> io::Result<Child> {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, &self.script]).env("HANOI", env::current_exe()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // A program that does not ask for N may be gone already.
        let _ = child
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(format!("{}\n", self.disks).as_bytes()));
        Ok(child)
    }
}

/// What a program last said, as an addition to a message.
fn last_line(mut stderr: impl Read) -> String {
    let (mut tail, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        tail.extend(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(200));
    }
    String::from_utf8_lossy(&tail)
        .trim()
        .lines()
        .last()
        .map_or(String::new(), |line| format!(" ({line})"))
}

/// Kills a process group, if anything is left of it.
fn stop(leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(leader as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

struct Summed {
    stdout: ChildStdout,
    checksum: Hasher,
}

impl Read for Summed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.read(buffer).inspect(|&count| self.checksum.update(&buffer[..count]))
    }
}
