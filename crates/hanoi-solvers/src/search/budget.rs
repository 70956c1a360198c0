//! What a search may spend: memory up to a limit, and time until its caller cancels it.

use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};
use std::{fs, ops::ControlFlow, path::Path};

use crate::PlanError;
use crate::threads::{cores, pool};

const MOST_BY_DEFAULT: u64 = 8_000_000_000;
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
        let limit = limit.unwrap_or(MOST_BY_DEFAULT.min(*ALLOWED / 2)).min(most_memory());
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
        let is_wanted = rayon::current_thread_index().is_none() && cores() > 1;
        let Some(Ok(pool)) = is_wanted.then(|| pool(cores())) else { return search(self) };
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

/// The highest limit that a search accepts here. The rest is left to the program and the system.
pub fn most_memory() -> u64 {
    *ALLOWED / 4 * 3
}

/// The bytes that the machine has, or the fewer that a control group or `ulimit -v` allows.
static ALLOWED: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    let limits = read("/proc/self/limits".as_ref());
    let address_space = (limits.lines())
        .find_map(|line| line.strip_prefix("Max address space")?.split_whitespace().next());
    let limits = [installed, group_limit(read), address_space.and_then(|bytes| bytes.parse().ok())];
    limits.into_iter().flatten().min().unwrap_or(u64::MAX)
});

/// The lowest limit of this process's control group and those above it, where Slurm sets a job's.
fn group_limit(read: impl Fn(&Path) -> String) -> Option<u64> {
    let limit = |line: &str| {
        let (root, file, group) = match line.split_once(':')?.1.split_once(":/")? {
            ("", group) => ("/sys/fs/cgroup", "memory.max", group),
            ("memory", group) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let files =
            Path::new(group).ancestors().map(|group| Path::new(root).join(group).join(file));
        files.filter_map(|file| read(&file).trim().parse().ok()).min()
    };
    read("/proc/self/cgroup".as_ref()).lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_has_the_lowest_limit_above_it() {
        let files = [
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/memory.max", "4000\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n"),
        ];
        for (groups, limit) in [
            ("0::/job/step\n", Some(4000)),
            ("5:cpu:/job\n4:memory:/container\n0::/\n", Some(9000)),
            ("0::/other\n", None),
        ] {
            let read = |path: &Path| {
                let mut files = files.into_iter().chain([("/proc/self/cgroup", groups)]);
                files.find(|file| Path::new(file.0) == path).unwrap_or_default().1.to_owned()
            };
            assert_eq!(group_limit(read), limit, "{groups}");
        }
    }
}
