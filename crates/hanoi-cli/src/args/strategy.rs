//! `-s` and `-j`: what computes the moves, and on how many threads.

use std::{env, fmt, io, num::NonZero, sync::LazyLock, thread};

use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};
use hanoi_solvers::Strategy;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::number;

const MAX_THREADS: u64 = 1024;
/// With fewer moves `parallel` stays on one thread, since it is done before a second has earned its start.
pub const MIN_PARALLEL_MOVES: u64 = 1_000_000;

/// What `-s` names: a strategy of the library, or `parallel`, which schedules `blocks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Sequential(Strategy),
    Parallel,
}

impl Choice {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Choice>> = LazyLock::new(|| {
            Strategy::ALL
                .iter()
                .copied()
                .map(Choice::Sequential)
                .chain([Choice::Parallel])
                .collect()
        });
        &ALL
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sequential(strategy) => strategy.name(),
            Self::Parallel => "parallel",
        }
    }

    /// The threads that it gets in a race without `-j`.
    pub fn usual_threads(self) -> usize {
        if self == Self::Parallel { cores() } else { 1 }
    }

    /// The strategy that computes the moves.
    pub fn strategy(self) -> Strategy {
        match self {
            Self::Sequential(strategy) => strategy,
            Self::Parallel => Strategy::Blocks,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl ValueEnum for Choice {
    fn value_variants<'a>() -> &'a [Self] {
        Self::all()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

pub fn threads(text: &str) -> Result<usize> {
    Ok(number::between(text, 1, MAX_THREADS)? as usize)
}

/// The cores that this job was given. Slurm does not always enforce its grant, but it does state it.
pub fn cores() -> usize {
    let usable = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS as usize);
    let stated = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"];
    let granted = stated.into_iter().find_map(|name| threads(&env::var(name).ok()?).ok());
    granted.map_or(usable, |granted| granted.min(usable))
}

pub fn thread_pool(threads: usize) -> io::Result<ThreadPool> {
    let failed = |error| {
        io::Error::other(format!("cannot start {threads} threads ({error}); try a lower -j"))
    };
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(failed)
}
