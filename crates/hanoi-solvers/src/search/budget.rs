//! What a search may spend: memory up to a limit, and time until its caller cancels it.

use std::time::{Duration, Instant};
use std::{ops::ControlFlow, sync::mpsc};

use super::allowance::{most_memory, threads, usual_memory};
use crate::{PlanError, threads::pool};

const BETWEEN_REPORTS: Duration = Duration::from_millis(10);

/// How far a [`Search`](crate::Search) has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// No solution has fewer moves than this.
    pub at_least: u64,
    /// The bytes that the search holds.
    pub memory: u64,
    /// The bytes at which it gives up.
    pub limit: u64,
}

pub(crate) struct Budget<'a> {
    progress: SearchProgress,
    report: &'a mut dyn FnMut(SearchProgress) -> ControlFlow<()>,
}

impl<'a> Budget<'a> {
    /// A limit above what the machine has is lowered, since the system would end the process first.
    pub fn new(
        limit: Option<u64>,
        report: &'a mut dyn FnMut(SearchProgress) -> ControlFlow<()>,
    ) -> Self {
        let limit = limit.unwrap_or_else(usual_memory).min(most_memory());
        Self { progress: SearchProgress { at_least: 1, memory: 0, limit }, report }
    }

    pub fn limit(&self) -> usize {
        self.progress.limit.try_into().unwrap_or(usize::MAX)
    }

    /// Takes note that no solution is shorter than this.
    pub fn prove(&mut self, at_least: usize) {
        self.progress.at_least = self.progress.at_least.max(at_least as u64);
    }

    /// Asks whether the search may go on, holding so many bytes.
    pub fn check(&mut self, memory: usize) -> Result<(), PlanError> {
        self.progress.memory = memory as u64;
        let SearchProgress { at_least, memory, limit } = self.progress;
        if memory > limit {
            return Err(PlanError::OutOfMemory { limit, at_least });
        }
        (self.report)(self.progress).continue_value().ok_or(PlanError::Cancelled)
    }

    /// Runs a search in the caller's pool of threads, or else in a new one. Its progress is still reported
    /// on the calling thread, the only one on which Python notices Ctrl-C.
    pub fn in_pool<T: Send>(
        &mut self,
        search: impl FnOnce(&mut Budget) -> Result<T, PlanError> + Send,
    ) -> Result<T, PlanError> {
        self.check(0)?;
        let is_wanted = rayon::current_thread_index().is_none() && threads() > 1;
        let Some(Ok(pool)) = is_wanted.then(|| pool(threads())) else { return search(self) };
        let (progress, mut result) = (self.progress, None);
        let flow = pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let (result, mut sent) = (&mut result, Instant::now());
            // When the receiver is dropped, the search learns that it is cancelled.
            let mut report = move |progress| {
                if sent.elapsed() < BETWEEN_REPORTS {
                    return ControlFlow::Continue(());
                }
                sent = Instant::now();
                sender.send(progress).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            scope.spawn(move |_| {
                *result = Some(search(&mut Budget { progress, report: &mut report }))
            });
            receiver.into_iter().try_for_each(&mut self.report)
        });
        result.filter(|_| flow.is_continue()).unwrap_or(Err(PlanError::Cancelled))
    }
}
