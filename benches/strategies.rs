//! Criterion's view of `hanoi compare`: the same workloads, through the same code, for every strategy.

use std::time::{Duration, Instant};

use clap::ValueEnum;
use criterion::{Criterion, Throughput};
use hanoi_cli::race::workload::{Course, Job, Workload};
use hanoi_solvers::internal::Choice;
use hanoi_solvers::internal::Range;
use hanoi_solvers::{Names, Plan, Puzzle, Strategy};

fn course(disks: u32) -> Course {
    let plan = Plan::new(&Puzzle::tower(disks).unwrap()).unwrap();
    let whole = Range::whole(plan.length());
    Course::new(plan, &Names::letters(3).unwrap(), whole, 1 << 22)
}

fn main() {
    let criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    // The small tower is for the search, which no other size suits.
    let (tall, small) = (course(64), course(10));
    for &workload in Workload::value_variants() {
        let mut group = criterion.benchmark_group(workload.to_string());
        for &choice in Choice::all().iter().filter(|choice| workload.suits(**choice, 1)) {
            let course = if choice.strategy() == Strategy::Search { &small } else { &tall };
            let job = Job::new(course, workload, choice, choice.usual_threads()).unwrap();
            let checksum = Job::reference(course, workload).unwrap();
            job.check(checksum).unwrap();
            group.throughput(Throughput::Elements(course.moves(workload)));
            group.bench_function(format!("{choice}/{}", course.plan.puzzle().disks()), |bencher| {
                bencher.iter_custom(|repeats| {
                    let start = Instant::now();
                    job.repeat(repeats, checksum).unwrap();
                    start.elapsed()
                });
            });
        }
    }
    criterion.final_summary();
}
