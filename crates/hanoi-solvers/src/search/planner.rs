//! The public face of the searches.

use std::sync::{Mutex, PoisonError};
use std::{fmt, ops::ControlFlow};

use super::budget::{Budget, SearchProgress};
use super::{frontier, plain};
use crate::{BigUint, Plan, PlanError, Position, Puzzle};

/// Solves any puzzle exactly: by formula where there is one, and else by a search that is limited only by
/// its memory.
///
/// Where [`Plan::new`] has an answer, this gives the same moves. They never depend on the threads or the
/// memory. A search runs in the rayon pool that it is called from, or else in one of its own.
///
/// ```
/// use std::ops::ControlFlow;
/// use hanoi_solvers::{Puzzle, Rule, Search};
///
/// let puzzle = Puzzle::new("AAAAAAAA".parse()?, "DDDDDDDD".parse()?, 4, Rule::Adjacent)?;
/// let search = Search::new().memory(1 << 30).on_progress(|_| ControlFlow::Continue(()));
/// assert_eq!(search.distance(&puzzle)?, 176u8.into());
/// assert_eq!(search.plan(&puzzle)?.move_at(1)?.to_string(), "1 A B");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<F = fn(SearchProgress) -> ControlFlow<()>> {
    memory: Option<u64>,
    report: Mutex<F>,
}

impl Search {
    /// A search that may take half of the memory that the machine or its control group allows, and 8 GB
    /// at most.
    pub fn new() -> Self {
        Self { memory: None, report: Mutex::new(|_| ControlFlow::Continue(())) }
    }
}

impl<F: FnMut(SearchProgress) -> ControlFlow<()>> Search<F> {
    /// The most bytes that a search may take before it ends with [`PlanError::OutOfMemory`]. It never
    /// takes more than three quarters of what the machine allows.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Has `report` called many times a second, on the thread that asked for the search. If it breaks,
    /// the search ends with [`PlanError::Cancelled`].
    #[must_use]
    pub fn on_progress<G: FnMut(SearchProgress) -> ControlFlow<()>>(self, report: G) -> Search<G> {
        Search { memory: self.memory, report: Mutex::new(report) }
    }

    /// The length of a shortest solution. It is found sooner than the moves.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<BigUint, PlanError> {
        if !Plan::needs_search(puzzle) {
            return Ok(Plan::new(puzzle)?.length().clone());
        }
        let distance = self.run(puzzle, |puzzle, budget| match frontier::suits(puzzle) {
            true => frontier::distance(puzzle, budget),
            false => Ok(plain::search_within(puzzle, budget)?.len()),
        });
        Ok(distance?.into())
    }

    /// A shortest solution.
    pub fn plan(&self, puzzle: &Puzzle) -> Result<Plan, PlanError> {
        if !Plan::needs_search(puzzle) {
            return Plan::new(puzzle);
        }
        let moves = self.run(puzzle, |puzzle, budget| match frontier::suits(puzzle) {
            true => frontier::moves(puzzle, budget),
            false => plain::search_within(puzzle, budget),
        });
        Ok(Plan::of_found(puzzle, moves?))
    }

    fn run<T>(
        &self,
        puzzle: &Puzzle,
        search: impl FnOnce(&Puzzle, &mut Budget) -> Result<T, PlanError>,
    ) -> Result<T, PlanError> {
        // The lock is held for one call at a time, so that threads can share a `Search`.
        let mut report =
            |progress| self.report.lock().unwrap_or_else(PoisonError::into_inner)(progress);
        search(&in_play(puzzle)?, &mut Budget::new(self.memory, &mut report))
    }
}

/// The puzzle without the largest disks that are already in place. No shortest solution moves them.
fn in_play(puzzle: &Puzzle) -> Result<Puzzle, PlanError> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let disks = (1..=puzzle.disks()).rfind(|&disk| start.peg_of(disk) != goal.peg_of(disk));
    let [start, goal] = [start, goal].map(|position| {
        Position::from_smallest_first((1..=disks.unwrap_or(0)).map(|d| position.peg_of(d)))
    });
    Ok(puzzle.between(start, goal)?)
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl<F> fmt::Debug for Search<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Search").field("memory", &self.memory).finish_non_exhaustive()
    }
}
