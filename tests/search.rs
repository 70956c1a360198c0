//! Puzzles that no formula solves.

use std::ops::ControlFlow;

use hanoi_solvers::internal::Distances;
use hanoi_solvers::{
    Guide, Move, Plan, PlanError, Position, Puzzle, Referee, Rule, Search, Strategy, search,
};

use crate::support::{assert_refused, text, words};

fn random(disks: u32, pegs: usize, rule: Rule, seed: u64) -> Puzzle {
    let [start, goal] = [seed, !seed].map(|seed| Position::random(disks, pegs, seed));
    Puzzle::new(start, goal, pegs, rule).unwrap()
}

fn moves_of(plan: &Plan) -> Vec<Move> {
    plan.moves(.., Strategy::Blocks).unwrap().collect()
}

#[test]
fn the_largest_disks_that_are_in_place_do_not_count() {
    let [start, goal] = ["A", "B"].map(|smallest| "CD".repeat(500) + smallest);
    let solution = text(&["solve", "--pegs", "4", "--from", &start, "--to", &goal]);
    assert_eq!(solution, "Move disk 1 from A to B\n");
}

#[test]
fn a_search_stops_at_its_memory_or_when_it_is_cancelled() {
    for puzzle in [random(12, 3, Rule::Cyclic, 1), random(12, 4, Rule::Adjacent, 1)] {
        let distance = Search::new().distance(&puzzle).unwrap();
        let Err(PlanError::OutOfMemory { limit: 20_000, at_least }) =
            Search::new().memory(20_000).plan(&puzzle)
        else {
            panic!("{puzzle:?} should need more memory")
        };
        assert!(distance >= at_least.into());
        let cancelled = Search::new().on_progress(|_| ControlFlow::Break(())).plan(&puzzle);
        assert_eq!(cancelled.unwrap_err(), PlanError::Cancelled);
    }
    for (size, cause) in [("20k", "Raise --memory"), ("4", "with its unit"), ("4X", "such as 500M")]
    {
        assert_refused(&words(&format!("count 13 --pegs 4 --rule star --memory {size}")), cause);
    }
}

#[test]
fn the_table_has_every_position_at_its_distance() {
    for (&rule, pegs) in Rule::ALL.iter().flat_map(|rule| [(rule, 3), (rule, 5)]) {
        let puzzle = random(4, pegs, rule, 1);
        let (table, mut positions) = (Distances::new(&puzzle).unwrap(), 0);
        for distance in 0..=table.greatest() + 1 {
            let ring = Vec::from_iter((0..).map_while(|index| table.position_at(distance, index)));
            assert!(ring.is_sorted_by(|a, b| a.to_string() < b.to_string()));
            positions += table.count_at(distance);
            for position in ring {
                assert_eq!(table.of(&position), distance);
                let rest = puzzle.between(position, puzzle.goal().clone()).unwrap();
                assert_eq!(search(&rest).unwrap().len(), distance as usize, "{rest:?}");
            }
        }
        assert_eq!(positions, pegs.pow(4));
    }
    assert!(Distances::new(&random(11, 4, Rule::Classic, 1)).is_none());
}

#[test]
fn an_exhaustive_guide_knows_every_distance() {
    for (seed, &rule) in (0..40).zip(Rule::ALL.iter().cycle()) {
        let whole = random(5, 3 + seed as usize % 3, rule, seed);
        let plan = Plan::new(&whole).unwrap();
        // The first half of a plan has another goal, so it must not share the plan's table.
        for last in [plan.length().clone(), plan.length() / 2u8] {
            let mut guide = Guide::exhaustive(&plan, ..=last).unwrap();
            let puzzle = guide.puzzle().clone();
            let rest =
                |at| search(&puzzle.between(at, puzzle.goal().clone()).unwrap()).unwrap().len();
            let (mut referee, mut first_wasted) = (Referee::new(&puzzle), None);
            let mut random = fastrand::Rng::with_seed(seed);
            for number in 1..=6 {
                let before = referee.position();
                let step = random.choice(Vec::from_iter(puzzle.legal_moves(&before))).unwrap();
                referee.play(step).unwrap();
                guide.follow(&[step]);
                let remaining = rest(referee.position());
                first_wasted = first_wasted.or((remaining >= rest(before)).then_some(number));
                assert_eq!(guide.remaining(&referee.position()), Some(remaining.into()));
                assert_eq!(guide.first_wasted(), first_wasted, "{puzzle:?}");
            }
        }
    }
}

/// The plan's moves, once a referee has followed them to the goal.
fn replayed(plan: &Plan) -> Vec<Move> {
    let (moves, mut referee) = (moves_of(plan), Referee::new(plan.puzzle()));
    moves.iter().for_each(|&step| referee.play(step).unwrap());
    assert_eq!(referee.position(), *plan.puzzle().goal());
    moves
}

fn between(start: &str, goal: &str, pegs: usize, rule: Rule) -> Puzzle {
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap(), pegs, rule).unwrap()
}

#[track_caller]
fn assert_distance(puzzle: &Puzzle, distance: usize) {
    assert_eq!(Search::new().distance(puzzle).unwrap(), distance.into(), "{puzzle:?}");
    assert_eq!(replayed(&Search::new().plan(puzzle).unwrap()).len(), distance, "{puzzle:?}");
}

#[test]
fn the_moves_are_those_of_the_plain_search() {
    let sizes = [(3, 7), (4, 7), (4, 9), (4, 10), (5, 6), (5, 8), (6, 5), (6, 7), (7, 6), (8, 6)];
    for (pegs, disks) in sizes.into_iter().chain((9..=26).map(|pegs| (pegs, 3))) {
        for &rule in Rule::ALL {
            // Between towers the search takes a short cut, by their symmetry.
            let towers = [("A", "B"), ("A", "C"), ("C", "B")].map(|(from, to)| {
                between(&from.repeat(disks as usize), &to.repeat(disks as usize), pegs, rule)
            });
            let pairs = (0..3).map(|seed| random(disks, pegs, rule, seed));
            for puzzle in pairs.chain(towers).filter(Plan::needs_search) {
                let (plain, plan) =
                    (search(&puzzle).unwrap(), Search::new().plan(&puzzle).unwrap());
                assert_eq!(replayed(&plan), plain, "{puzzle:?}");
                assert_eq!(
                    Search::new().distance(&puzzle).unwrap(),
                    plain.len().into(),
                    "{puzzle:?}"
                );
            }
        }
    }
}

#[test]
fn towers_on_four_pegs_take_the_published_numbers_of_moves() {
    // The first terms of OEIS A160002, A292764, A291876 and A291877.
    let sequences: [(Rule, &str, &str, &[usize]); 4] = [
        (
            Rule::Adjacent,
            "A",
            "D",
            &[3, 10, 19, 34, 57, 88, 123, 176, 253, 342, 449, 572, 749, 980],
        ),
        (Rule::Cyclic, "A", "C", &[2, 8, 18, 36, 66, 120, 210, 360, 618, 1052, 1790, 3040]),
        (Rule::Star, "B", "C", &[2, 6, 12, 20, 32, 48, 66, 90, 122, 158, 206, 260, 324, 396, 492]),
        (Rule::Star, "A", "B", &[1, 4, 7, 14, 23, 32, 47, 68, 93, 120, 153, 198, 255, 318, 399]),
    ];
    for (rule, from, to, distances) in sequences {
        for (disks, &distance) in (1..).zip(distances) {
            assert_distance(&between(&from.repeat(disks), &to.repeat(disks), 4, rule), distance);
        }
    }
}

#[test]
fn large_puzzles_have_the_distances_that_other_programs_found() {
    // Two independent searches agree on each but the last, which one found. The pair of 20 disks is from
    // the study SPL-BGU/PEM-BiHS.
    for (start, goal, rule, distance) in [
        ("BBBBDBAACAAADC", "DDADAABDBCBDBC", Rule::Classic, 82),
        ("BDCDCBDABBCADBBDC", "ACBADDCCCDABCCCBA", Rule::Classic, 134),
        ("DBBDCBDDACCABBADBBCB", "DADBCCDCBCCADDDBACBB", Rule::Classic, 127),
        ("CADDDDDCCAAABCA", "BCBCBCAABADDCBB", Rule::Star, 328),
        ("DACCAAACBDBAACAC", "BACBCCBBCCBBCDDA", Rule::Adjacent, 476),
    ] {
        assert_distance(&between(start, goal, 4, rule), distance);
    }
}

#[test]
fn the_tie_is_pinned_whatever_the_threads_and_the_memory() {
    for (puzzle, checksum) in [
        (between("BBBBDBAACAAADC", "DDADAABDBCBDBC", 4, Rule::Classic), 0xcbbd8e6a),
        (between("CADDDDDCCAAABCA", "BCBCBCAABADDCBB", 4, Rule::Star), 0x931c1c0e),
        (between("AAAAAAAAAAAAAA", "DDDDDDDDDDDDDD", 4, Rule::Adjacent), 0x6f8ba013),
        (between("EDDCBECCDADA", "BCECACEEECCD", 5, Rule::Classic), 0x6291227b),
    ] {
        for (threads, memory) in [(1, 1 << 30), (2, 1 << 30), (3, 30 << 20)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let plan = pool.install(|| Search::new().memory(memory).plan(&puzzle)).unwrap();
            let lines = String::from_iter(replayed(&plan).iter().map(|step| format!("{step}\n")));
            assert_eq!(
                crc32fast::hash(lines.as_bytes()),
                checksum,
                "{puzzle:?}, {threads} threads"
            );
        }
    }
}

#[test]
fn too_many_disks_in_play_are_refused_before_any_work() {
    for (pegs, most) in [(4, 32), (5, 27), (6, 24), (7, 22), (8, 21)] {
        let puzzle = |disks| between(&"A".repeat(disks), &"B".repeat(disks), pegs, Rule::Star);
        let search = Search::new().memory(1 << 20);
        let refusal = PlanError::TooManyInPlay { pegs, disks: most + 1, most };
        assert_eq!(search.plan(&puzzle(most as usize + 1)).unwrap_err(), refusal);
        // The largest puzzle that is taken on has numbers that fill all 64 bits.
        let tall = "D".repeat(most as usize - 1);
        assert_distance(&between(&format!("A{tall}"), &format!("B{tall}"), pegs, Rule::Star), 1);
    }
    assert_refused(&words("count 33 --pegs 4 --rule star"), "takes at most 32");
    assert_refused(&words("state 17 --rule cyclic --from random --seed 1"), "its limit is 4^13");
}

#[test]
fn every_command_reaches_the_search() {
    let run = |command| text(&words(&format!("{command} 14 --pegs 4 --rule star --to B")));
    assert_eq!(run("count"), "318\n");
    assert_eq!(run("solve --first-move 301").lines().count(), 18);
    assert!(run("state --after 318").ends_with("Solved.\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_ends_in_good_order_under_ulimit() {
    for limit in ["-v 50000", "-v 100000", "-d 30000"] {
        for line in [
            "count 24 --pegs 4 --from random --seed 1",
            "solve 15 --pegs 7 --rule star --memory 1T",
        ] {
            let mut shell = std::process::Command::new("sh");
            let script = format!("ulimit {limit}; exec \"$0\" {line}");
            let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_hanoi")]).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(2), "{script}: {message}");
            assert!(message.contains("a solution has at least"), "{script}: {message}");
        }
    }
}
