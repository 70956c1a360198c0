//! How much memory the system lets this process have.

use std::{fs, path::Path, sync::LazyLock};

use crate::threads::cores;

const MOST_BY_DEFAULT: u64 = 8_000_000_000;
/// What glibc reserves for a thread's stack and heap. `ulimit -v` counts it even while it is unused.
const ADDRESSES_PER_THREAD: u64 = 66 << 20;

/// The limit of a search that was given none.
pub fn usual_memory() -> u64 {
    MOST_BY_DEFAULT.min(*ALLOWED / 2)
}

/// The highest limit that a search accepts here. The rest is left to the program and the system.
pub fn most_memory() -> u64 {
    *ALLOWED / 4 * 3
}

/// A thread for each core, as far as they fit in an eighth of what `ulimit` leaves.
pub fn threads() -> usize {
    let fitting = LEFT_BY_ULIMIT.map_or(u64::MAX, |bytes| bytes / 8 / ADDRESSES_PER_THREAD);
    fitting.clamp(1, cores() as u64) as usize
}

/// The bytes that the machine has, or the fewer that a control group or `ulimit` allows.
static ALLOWED: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    [installed, group_limit(read), *LEFT_BY_ULIMIT].into_iter().flatten().min().unwrap_or(u64::MAX)
});

/// What `ulimit -v` and `ulimit -d` allow beyond what the process had before its first search.
static LEFT_BY_ULIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
    let number = |file: &str, name: &str| -> Option<u64> {
        read(file.as_ref()).split_once(name)?.1.split_whitespace().next()?.parse().ok()
    };
    let left = |(limit, used)| {
        let used = 1024 * number("/proc/self/status", used)?;
        Some(number("/proc/self/limits", limit)?.saturating_sub(used))
    };
    let kinds = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
    kinds.into_iter().filter_map(left).min()
});

/// Nothing, on a system that has no such file.
fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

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
