//! The libraries alone, with no process or pipe in the way.

use std::hint::black_box;

use hanoi_cli::race::workload::{BUFFER_MOVES, Buffer, Course, Job, Workload, control};
use hanoi_solvers::internal::{Choice, Range};
use hanoi_solvers::{Move, Names, Peg, Plan, Position, Puzzle, Referee, Rule, Strategy};

use crate::{Results, Runner, runner};

fn tower(disks: u32, pegs: usize, rule: Rule) -> Course {
    let [start, goal] = [0, pegs - 1].map(|peg| Position::tower(disks, Peg::new(peg).unwrap()));
    let plan = Plan::new(&Puzzle::new(start, goal, pegs, rule).unwrap()).unwrap();
    let whole = Range::whole(plan.length());
    Course::new(plan, &Names::letters(pegs).unwrap(), whole, 1 << 24)
}

fn job<'a>(
    name: &str,
    course: &'a Course,
    workload: Workload,
    strategy: Strategy,
    threads: usize,
) -> Runner<'a> {
    let job = Job::new(course, workload, Choice::Sequential(strategy), threads).unwrap();
    let checksum = Job::reference(course, workload).unwrap();
    job.check(checksum).unwrap();
    Runner {
        name: name.into(),
        amount: course.moves(workload) as f64,
        work: Box::new(move |repeats| job.repeat(repeats, checksum)),
    }
}

fn sequential() -> impl Iterator<Item = Strategy> {
    Strategy::ALL.iter().copied().filter(|strategy| strategy.max_disks() >= 64)
}

pub fn buffers(results: &mut Results) {
    let course = tower(64, 3, Rule::Classic);
    for (workload, target) in [(Workload::Generate, 30.0), (Workload::Consume, 8.0)] {
        let blocks = job(&format!("blocks, {workload}"), &course, workload, Strategy::Blocks, 1);
        results.race(
            "moves",
            job("recursive", &course, workload, Strategy::Recursive, 1),
            vec![(blocks, Some(target))],
        );
    }
    let [source, mut target] = [(); 2].map(|()| Box::new(Buffer([Move::default(); BUFFER_MOVES])));
    let memcpy = runner("memcpy", 1000 * BUFFER_MOVES as u64, move || {
        (0..1000)
            .for_each(|_| black_box(&mut target.0[..]).copy_from_slice(black_box(&source.0[..])));
    });
    let blocks =
        job("blocks, into an 8 KB buffer", &course, Workload::Generate, Strategy::Blocks, 1);
    results.race("moves", memcpy, vec![(blocks, Some(0.7))]);
}

pub fn threads(results: &mut Results) {
    let course = tower(64, 3, Rule::Classic);
    let works = sequential()
        .map(|strategy| (strategy, Workload::Consume))
        .chain([(Strategy::Blocks, Workload::Text)]);
    for (strategy, workload) in works {
        let on = |name: &str, threads| job(name, &course, workload, strategy, threads);
        let shared = on(&format!("{strategy}, {workload}, two threads"), 2);
        // Two threads that share nothing show what the two cores can give to this very code.
        let alone = Job::new(&course, workload, Choice::Sequential(strategy), 1).unwrap();
        let checksum = Job::reference(&course, workload).unwrap();
        let repeats =
            if (strategy, workload) == (Strategy::Blocks, Workload::Consume) { 10 } else { 1 };
        let apart = runner(
            "control: two separate runs at once",
            2 * repeats * course.moves(workload),
            move || {
                std::thread::scope(|scope| {
                    (0..2)
                        .for_each(|_| _ = scope.spawn(|| alone.repeat(repeats, checksum).unwrap()))
                });
            },
        );
        results.race("moves", on("one thread", 1), vec![(shared, Some(1.7)), (apart, None)]);
    }
    let arithmetic = |name, threads| {
        let control = control(threads).unwrap();
        runner(name, 1000, move || control(1000))
    };
    results.race(
        "loops",
        arithmetic("one thread", 1),
        vec![(arithmetic("control: arithmetic, two threads", 2), None)],
    );
}

pub fn puzzles(results: &mut Results) {
    let classic = tower(64, 3, Rule::Classic);
    let variants = [(3, Rule::Cyclic), (3, Rule::Adjacent)]
        .into_iter()
        .chain([4, 5, 6, 7, 10, 26].map(|pegs| (pegs, Rule::Classic)));
    let courses: Vec<Course> = variants.map(|(pegs, rule)| tower(10_000, pegs, rule)).collect();
    let runners = courses.iter().map(|course| {
        // The recursion's checksum says little here, since it shares the plan. The referee does not.
        let (puzzle, moves) = (course.plan.puzzle(), course.moves(Workload::Generate));
        let mut referee = Referee::new(puzzle);
        course
            .plan
            .moves(..=moves, Strategy::Blocks)
            .unwrap()
            .for_each(|step| referee.play(step).unwrap());
        let name = format!("10,000 disks, {} pegs, {}", puzzle.pegs(), puzzle.rule());
        (
            job(&name, course, Workload::Generate, Strategy::Blocks, 1),
            Some(if puzzle.pegs() > 6 { 0.2 } else { 0.4 }),
        )
    });
    results.race(
        "moves",
        job("recursive", &classic, Workload::Generate, Strategy::Recursive, 1),
        runners.collect(),
    );
}
