//! The work that is timed. `hanoi compare`, `hanoi estimate` and the benchmarks all run this code.

use std::{cell::RefCell, fmt, hint::black_box};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use crc32fast::Hasher;
use hanoi_notation::write::{counter::Counter, format::Format, lines::Lines, page::Page};
use hanoi_solvers::internal::Choice;
use hanoi_solvers::internal::Range;
use hanoi_solvers::internal::{MIN_PARALLEL_MOVES, pool};
use hanoi_solvers::{BigUint, Move, Moves, Names, Plan, Strategy};
use rayon::ThreadPool;

/// 8 KB of moves, which stay in the processor's fastest cache.
pub const BUFFER_MOVES: usize = 2048;
/// Too many places for the processor to learn by heart.
const SEEKS: usize = 1024;
const SEEK_SEED: u64 = 1883;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Workload {
    /// Moves written to a buffer in cache
    Generate,
    /// Moves written to a buffer, then read into a checksum
    Consume,
    /// Moves rendered as numbered lines into memory
    Text,
    /// The first move of ranges that start at random places
    Seek,
    /// A whole process, printing into a pipe
    #[value(skip)]
    Process,
}

impl Workload {
    pub fn description(self) -> String {
        let help =
            self.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
        help.map_or("a whole process, printing into a pipe".into(), |help| help.to_lowercase())
    }

    /// Whether the strategy can do this work on so many threads. A seek is one move, and a search
    /// cannot seek at all.
    pub fn suits(self, choice: Choice, threads: usize) -> bool {
        self != Self::Seek
            || (threads == 1
                && !matches!(choice, Choice::Parallel | Choice::Sequential(Strategy::Search)))
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// What all the contestants at one N run.
pub struct Course {
    pub plan: Plan,
    /// The range that was asked for.
    pub range: Range,
    /// Its first moves: all of them, unless that would take too long.
    window: Range,
    places: Vec<BigUint>,
    lines: Lines,
}

impl Course {
    pub fn new(plan: Plan, names: &Names, range: Range, most_moves: u64) -> Self {
        let window =
            Range { skip: range.skip.clone(), count: range.count.clone().min(most_moves.into()) };
        let mut random = fastrand::Rng::with_seed(SEEK_SEED);
        let mut place = || {
            let digits = (0..range.count.bits() / 32 + 3).map(|_| random.u32(..));
            range.first() + BigUint::new(digits.collect()) % range.count.clone().max(1u8.into())
        };
        let places = (0..SEEKS >> (range.last().bits() / 256).min(10)).map(|_| place()).collect();
        let lines = Lines::new(
            Format::Numbered.template(),
            Format::Numbered.symbols(names),
            plan.puzzle().disks(),
        );
        Self { plan, range, window, places, lines }
    }

    fn stretches(&self, strategy: Strategy) -> Result<Vec<Moves>> {
        Ok(self.plan.moves(&self.window, strategy)?.chunks(u64::MAX).collect())
    }

    /// The moves that one run of a workload makes.
    pub fn moves(&self, workload: Workload) -> u64 {
        match workload {
            Workload::Seek => self.places.len() as u64,
            _ => u64::try_from(&self.window.count).expect("the window is short"),
        }
    }
}

/// One strategy doing one workload on a course.
pub struct Job<'a> {
    course: &'a Course,
    workload: Workload,
    choice: Choice,
    pool: Option<ThreadPool>,
    /// The window's stretches. They are found beforehand, since with 100,000 disks the plan's way to
    /// them takes longer than the moves. A search is the work itself, and so is never kept.
    stretches: Option<Vec<Moves>>,
    /// Always [`Moves::fill`], except where a test enters a wrong strategy.
    fill: for<'b> fn(&mut Moves, &'b mut [Move]) -> &'b [Move],
}

/// Aligned as a cache line, so that luck with the address is not part of the figures.
#[repr(align(64))]
pub struct Buffer(pub [Move; BUFFER_MOVES]);

thread_local! {
    /// Kept between runs, so that small puzzles do not measure the clearing of buffers.
    static SCRATCH: RefCell<(Box<Buffer>, Page)> =
        RefCell::new((Box::new(Buffer([Move::default(); BUFFER_MOVES])), Page::default()));
}

impl<'a> Job<'a> {
    pub fn new(
        course: &'a Course,
        workload: Workload,
        choice: Choice,
        threads: usize,
    ) -> Result<Self> {
        let stays_alone = choice == Choice::Parallel && course.moves(workload) < MIN_PARALLEL_MOVES;
        let pool = (threads > 1 && !stays_alone).then(|| pool(threads)).transpose()?;
        let is_kept = choice.strategy() != Strategy::Search;
        let stretches = is_kept.then(|| course.stretches(choice.strategy())).transpose()?;
        Ok(Self { course, workload, choice, pool, stretches, fill: Moves::fill })
    }

    /// The checksum that every job of this course and workload must have: the recursion's.
    pub fn reference(course: &Course, workload: Workload) -> Result<u32> {
        Job::new(course, workload, Choice::Sequential(Strategy::Recursive), 1)?.run(true)
    }

    /// Runs once with every move going into the checksum, and fails unless that is `expected`.
    pub fn check(&self, expected: u32) -> Result<()> {
        self.compare(self.run(true)?, expected)
    }

    /// The timed work. Where reading the moves is part of it, every run is checked.
    pub fn repeat(&self, repeats: u64, expected: u32) -> Result<()> {
        let reads = matches!(self.workload, Workload::Consume | Workload::Seek);
        let work = || {
            (0..repeats)
                .try_for_each(|_| self.compare(self.run(reads)?, if reads { expected } else { 0 }))
        };
        self.pool.as_ref().map_or_else(work, |pool| pool.install(work))
    }

    fn compare(&self, checksum: u32, expected: u32) -> Result<()> {
        let (choice, workload, disks) =
            (self.choice, self.workload, self.course.plan.puzzle().disks());
        ensure!(
            checksum == expected,
            "`{choice}` made wrong moves in `{workload}` with {disks} disks: \
             its checksum is {checksum:08x}, and the recursion's is {expected:08x}"
        );
        Ok(())
    }

    /// Returns the CRC-32 of what was read, which does not depend on how the moves were cut into chunks.
    fn run(&self, reads: bool) -> Result<u32> {
        let (strategy, mut checksum) = (self.choice.strategy(), Hasher::new());
        if self.workload == Workload::Seek {
            for place in &self.course.places {
                let mut moves = self.course.plan.moves(place.clone().., strategy)?;
                checksum
                    .update(bytemuck::cast_slice((self.fill)(&mut moves, &mut [Move::default()])));
            }
            return Ok(checksum.finalize());
        }
        let mut before = 0;
        for moves in self.stretches.clone().map_or_else(|| self.course.stretches(strategy), Ok)? {
            let length = moves.size_hint().0 as u64;
            if let Some(pool) = &self.pool {
                let chunk = length.div_ceil(32 * pool.current_num_threads() as u64).min(1 << 20);
                let work =
                    |offset, chunk| self.run_chunk(before + offset, chunk, reads, Hasher::new());
                let join = |part| {
                    checksum.combine(&part);
                    anyhow::Ok(())
                };
                pool.install(|| moves.par_chunks(chunk, work, join))?;
            } else {
                checksum = self.run_chunk(before, moves, reads, checksum);
            }
            before += length;
        }
        Ok(checksum.finalize())
    }

    #[inline(never)]
    fn run_chunk(
        &self,
        offset: u64,
        mut moves: Moves,
        reads: bool,
        mut checksum: Hasher,
    ) -> Hasher {
        let mut number = (self.workload == Workload::Text)
            .then(|| Counter::new(&(self.course.window.first() + offset)));
        SCRATCH.with_borrow_mut(|(buffer, page)| {
            while let batch @ [_, ..] = (self.fill)(&mut moves, &mut buffer.0) {
                let bytes = match &mut number {
                    None => bytemuck::cast_slice(batch),
                    Some(number) => {
                        page.clear();
                        self.course.lines.render(batch, number, page);
                        page.text()
                    }
                };
                // The compiler must assume that the bytes are read, and so cannot drop the work.
                let bytes = black_box(bytes);
                if reads {
                    checksum.update(bytes);
                }
            }
        });
        checksum
    }
}

/// Pure arithmetic, shared out over threads: what threads can gain on this machine just now.
pub fn control(threads: usize) -> Result<impl Fn(u64)> {
    let pool = pool(threads)?;
    Ok(move |repeats: u64| {
        pool.broadcast(|thread| {
            // Many independent sums keep a core as busy as a strategy does. A single chain would gain
            // twice over even from two threads that share one core.
            let mut sums = black_box([1u64; 16]);
            for _ in 0..repeats * (20_000 / thread.num_threads() as u64) {
                sums = sums.map(|sum| (sum ^ sum >> 7).wrapping_add(sum << 9));
            }
            black_box(sums);
        });
    })
}

#[cfg(test)]
mod tests {
    use hanoi_solvers::Puzzle;

    use super::*;

    fn swaps_two_moves<'b>(moves: &mut Moves, buffer: &'b mut [Move]) -> &'b [Move] {
        let filled = moves.fill(buffer).len();
        match &mut buffer[..filled] {
            [first, second, ..] => std::mem::swap(first, second),
            alone => alone.iter_mut().for_each(|step| *step = step.reversed()),
        }
        &buffer[..filled]
    }

    #[test]
    fn a_wrong_strategy_fails_every_workload_and_a_right_one_passes_on_any_threads() {
        let plan = Plan::new(&Puzzle::tower(14).unwrap()).unwrap();
        let range = Range::whole(plan.length());
        let course = Course::new(plan, &Names::letters(3).unwrap(), range, u64::MAX);
        for &workload in Workload::value_variants() {
            let expected = Job::reference(&course, workload).unwrap();
            for threads in [1, 2, 3] {
                let mut job =
                    Job::new(&course, workload, Choice::Sequential(Strategy::Gray), threads)
                        .unwrap();
                job.check(expected).unwrap();
                job.repeat(2, expected).unwrap();
                job.fill = swaps_two_moves;
                assert!(
                    job.check(expected)
                        .unwrap_err()
                        .to_string()
                        .contains("`gray` made wrong moves")
                );
                let is_read = matches!(workload, Workload::Consume | Workload::Seek);
                assert_eq!(job.repeat(1, expected).is_err(), is_read, "{workload}");
            }
        }
    }
}
