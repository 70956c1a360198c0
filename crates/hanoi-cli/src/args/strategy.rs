//! `-s` and `-j`: what computes the moves, and on how many threads.

use std::{fmt, sync::LazyLock};

use anyhow::Result;
use clap::{ValueEnum, builder::PossibleValue};
use hanoi_solvers::Strategy;

use super::number;
use crate::threads::cores;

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
