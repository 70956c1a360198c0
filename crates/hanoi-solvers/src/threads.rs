//! How many threads there are to use.

use std::{env, io, num::NonZero, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// With fewer moves `parallel` stays on one thread, since it is done before a second has earned its start.
pub const MIN_PARALLEL_MOVES: u64 = 1_000_000;

/// The cores that this job was given. Slurm does not always enforce its grant, but it does state it.
pub fn cores() -> usize {
    let usable = thread::available_parallelism().map_or(1, NonZero::get);
    let stated = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"];
    let granted =
        stated.into_iter().find_map(|name| env::var(name).ok()?.parse::<NonZero<usize>>().ok());
    granted.map_or(usable, |granted| granted.get().min(usable))
}

/// The most threads that are really started. Idle ones search each other for work, and a thousand of
/// them on two cores would do nothing else.
pub fn most_threads() -> usize {
    16 * cores()
}

pub fn pool(threads: usize) -> io::Result<ThreadPool> {
    let failed =
        |error| io::Error::other(format!("cannot start {threads} threads ({error}); try fewer"));
    ThreadPoolBuilder::new().num_threads(threads.min(most_threads())).build().map_err(failed)
}
