//! `-s` and `-j`: what computes the moves, and on how many threads.

use std::{env, fmt, num::NonZero, sync::LazyLock, thread};

use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};
use hanoi_solvers::Strategy;

use super::number;

const MAX_THREADS: u64 = 1024;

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

/// Runs `work` with exactly so many threads behind rayon.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let failed = |error| {
        std::io::Error::other(format!("cannot start {threads} threads ({error}); try a lower -j"))
    };
    Ok(pool.map_err(failed)?.install(work))
}
