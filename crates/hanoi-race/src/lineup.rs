//! A heat before it is run: who takes part, their work, and how their samples become its results.

use std::collections::{BTreeMap, BTreeSet};
use std::{sync::Arc, time::Duration};

use hanoi_solvers::{Peg, Transfer};
use rayon::ThreadPool;

use crate::course::{Course, Lap, Program};
use crate::error::{RaceError, Result};
use crate::heat::{Heat, Outcome};
use crate::runner::{Runner, control};
use crate::turns::{Work, timed};
use crate::{Workload, contestant::Contestant, samples::Samples};

/// However short the race, a program gets this long for one run.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

pub struct Lineup<'a> {
    course: &'a Course,
    workload: Workload,
    /// Each contestant with its number of threads.
    contestants: Vec<(Contestant<'a>, usize)>,
    /// The first program is the baseline.
    programs: Vec<Program<'a>>,
    /// For each contestant or program, what its check found, or why it dropped out.
    laps: Vec<std::result::Result<Lap, String>>,
    strategy_share: f64,
}

impl<'a> Lineup<'a> {
    pub fn of_contestants(
        course: &'a Course,
        workload: Workload,
        contestants: Vec<(Contestant<'a>, usize)>,
    ) -> Self {
        Self {
            course,
            workload,
            contestants,
            programs: Vec::new(),
            laps: Vec::new(),
            strategy_share: 1.0,
        }
    }

    pub fn of_programs(course: &'a Course, programs: Vec<Program<'a>>) -> Self {
        let laps = vec![Ok(Lap::default()); programs.len()];
        Self { programs, laps, ..Self::of_contestants(course, Workload::Process, Vec::new()) }
    }

    /// How many take a sample in each turn.
    pub fn size(&self) -> usize {
        self.contestants.len() + self.programs.len() + self.controlled_threads().len()
    }

    /// The thread counts that the control runs on, from 1 up. There are none if nobody uses threads.
    pub fn controlled_threads(&self) -> BTreeSet<usize> {
        let counts: BTreeSet<_> =
            self.contestants.iter().map(|&(_, threads)| threads).chain([1]).collect();
        if counts.len() > 1 { counts } else { BTreeSet::new() }
    }

    /// Checks the contestants, and returns everyone's work, with the controls last. Each has `share` of
    /// the race's time.
    pub fn work<'w>(
        &'w mut self,
        window: u64,
        share: Duration,
        pools: &'w BTreeMap<usize, Arc<ThreadPool>>,
    ) -> Result<Vec<Work<'w>>> {
        let (mut work, controlled) = (Vec::new(), self.controlled_threads());
        for (contestant, threads) in &self.contestants {
            let pool = pools.get(threads).filter(|_| *threads > 1).cloned();
            let runner =
                Runner::checked(self.course, window, self.workload, contestant.clone(), pool)?;
            self.laps.push(Ok(Lap {
                moves: runner.moves(),
                checksum: runner.checksum,
                ..Lap::default()
            }));
            work.push(timed(move |repeats| runner.repeat(repeats)));
        }
        if !self.contestants.is_empty() {
            self.strategy_share = Runner::contestants_share(self.course, window, self.workload)?;
        }
        let count = self.programs.len() as u32;
        let patience = (share * count / count.saturating_sub(1).max(1)).max(LEAST_PATIENCE);
        for (index, (program, lap)) in self.programs.iter_mut().zip(&mut self.laps).enumerate() {
            work.push(Box::new(move |repeats| {
                let mut time = Duration::ZERO;
                for _ in 0..repeats {
                    *lap = (program.run)(patience);
                    match lap {
                        Ok(lap) => time += lap.time,
                        Err(_) if index > 0 => return Ok(None),
                        Err(reason) => {
                            let (name, reason) =
                                (program.name.clone(), format!("{reason}; try fewer disks"));
                            return Err(RaceError::CannotRun { name, reason });
                        }
                    }
                }
                Ok(Some(time))
            }));
        }
        work.extend(controlled.into_iter().map(|threads| {
            timed(move |repeats| {
                control(&pools[&threads], repeats);
                Ok(())
            })
        }));
        Ok(work)
    }

    /// The results, given the samples of [`Self::work`].
    pub fn into_heat(self, mut samples: Vec<Option<Samples>>) -> Heat {
        let controls: Vec<Samples> =
            samples.split_off(self.laps.len()).into_iter().flatten().collect();
        let gains = controls.iter().map(|control| control.against(&controls[0], 1.0));
        let disks = self.course.plan.puzzle().disks();
        let mut heat = Heat {
            workload: self.workload,
            disks,
            range_moves: self.course.range.count.clone(),
            strategy_share: self.strategy_share,
            outcomes: Vec::new(),
            controls: self.controlled_threads().into_iter().zip(gains).skip(1).collect(),
            failures: Vec::new(),
        };
        let tallest = Transfer::new(disks.min(Transfer::MAX_DISKS), Peg::A, Peg::C, Peg::B);
        let contestants =
            self.contestants.into_iter().map(|(who, threads)| (who.choice(), who.name, threads));
        let everyone =
            contestants.chain(self.programs.into_iter().map(|program| (None, program.name, 1)));
        for (((choice, name, threads), lap), samples) in everyone.zip(self.laps).zip(samples) {
            match lap {
                Ok(Lap { moves, checksum, .. }) => {
                    let memory = choice
                        .zip(tallest)
                        .map(|(choice, tower)| choice.strategy().memory(tower) * threads);
                    let samples = samples.expect("only a failure has no samples");
                    heat.outcomes.push(Outcome {
                        name,
                        choice,
                        threads,
                        moves,
                        samples,
                        checksum,
                        memory,
                    });
                }
                Err(reason) => heat.failures.push((name, reason)),
            }
        }
        heat
    }
}
