//! The race behind `hanoi compare` and `hanoi estimate`: entries become heats, and heats become reports.

pub mod plot;
pub mod program;
pub mod report;
pub mod turns;
pub mod workload;

use std::time::{Duration, Instant};

use anyhow::Result;
use hanoi_solvers::internal::Choice;
use hanoi_solvers::{BigUint, Peg, Transfer};

use self::turns::{Ratio, Samples, Work, take_turns};
use self::workload::{Course, Job, Workload};
use crate::output::progress::Progress;

/// A strategy on so many threads.
pub type Entry = (Choice, usize);

/// One workload at one N: contestants that ran in turns, and so can be compared.
pub struct Heat {
    pub workload: Workload,
    pub disks: u32,
    /// The moves of the range that was asked for, of which the contestants may have run only a window.
    pub range_moves: BigUint,
    pub results: Vec<Outcome>,
    /// For each thread count above one, what it gained on pure arithmetic in the same turns.
    pub controls: Vec<(usize, Ratio)>,
    /// Programs that dropped out.
    pub failures: Vec<program::Failure>,
}

pub struct Outcome {
    pub name: String,
    pub threads: usize,
    /// The moves in one run.
    pub moves: u64,
    pub samples: Samples,
    pub checksum: u32,
    /// The strategy's working memory, in bytes.
    pub memory: Option<usize>,
}

impl Outcome {
    pub fn moves_per_second(&self) -> f64 {
        self.moves as f64 / self.samples.once()
    }
}

impl Heat {
    /// Checks the entries, and then times them.
    pub fn run(
        course: &Course,
        workload: Workload,
        entries: &[Entry],
        time: Duration,
        progress: &mut Progress,
    ) -> Result<Self> {
        let started = Instant::now();
        let checksum = Job::reference(course, workload)?;
        let mut contestants: Vec<Work> = Vec::new();
        for &(choice, threads) in entries {
            let job = Job::new(course, workload, choice, threads)?;
            job.check(checksum)?;
            contestants.push(Box::new(move |repeats| job.repeat(repeats, checksum)));
        }
        let controlled = controlled_threads(entries);
        for &threads in &controlled {
            let control = workload::control(threads)?;
            contestants.push(Box::new(move |repeats| {
                control(repeats);
                Ok(())
            }));
        }
        progress.add(started.elapsed().min(time).as_millis() as u64);
        let mut samples =
            take_turns(&mut contestants, time.saturating_sub(started.elapsed()), progress)?;
        let controls = samples.split_off(entries.len());

        let disks = course.plan.puzzle().disks();
        let tallest = Transfer::new(disks.min(Transfer::MAX_DISKS), Peg::A, Peg::C, Peg::B);
        let outcome = |(&(choice, threads), samples): (&Entry, Samples)| Outcome {
            name: choice.name().into(),
            threads,
            moves: course.moves(workload),
            samples,
            checksum,
            memory: tallest.map(|transfer| choice.strategy().memory(transfer) * threads),
        };
        Ok(Self {
            workload,
            disks,
            range_moves: course.range.count.clone(),
            results: entries.iter().zip(samples).map(outcome).collect(),
            controls: controlled
                .into_iter()
                .zip(&controls)
                .skip(1)
                .map(|(threads, own)| (threads, own.against(&controls[0])))
                .collect(),
            failures: Vec::new(),
        })
    }

    /// Whether the contestants ran less than the whole range.
    pub fn is_sampled(&self) -> bool {
        self.workload == Workload::Seek
            || self.results.iter().any(|result| self.range_moves > result.moves.into())
    }

    /// Whom the ratios are taken to: the recursion if it ran, else the first contestant.
    pub fn baseline(&self) -> &Outcome {
        self.results.iter().find(|result| result.name == "recursive").unwrap_or(&self.results[0])
    }

    /// The gain over the same strategy on one thread, if that ran too, and the gain per thread.
    pub fn scaling(&self, result: &Outcome) -> Option<(f64, f64)> {
        let alone =
            self.results.iter().find(|other| other.name == result.name && other.threads == 1)?;
        let speed_up = result.samples.against(&alone.samples).value;
        (result.threads > 1).then_some((speed_up, speed_up / result.threads as f64))
    }
}

/// The thread counts that the control runs on, from 1 up; none if nobody uses threads.
pub fn controlled_threads(entries: &[Entry]) -> Vec<usize> {
    let counts: std::collections::BTreeSet<_> =
        entries.iter().map(|entry| entry.1).chain([1]).collect();
    if counts.len() > 1 { counts.into_iter().collect() } else { Vec::new() }
}
