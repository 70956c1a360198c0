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

#[test]
fn the_moves_are_those_of_the_plain_search() {
    for (pegs, disks) in
        [(3, 7), (4, 7), (4, 9), (4, 10), (5, 6), (5, 9), (6, 5), (7, 6), (8, 5), (9, 4)]
    {
        for (seed, &rule) in (0..if disks < 9 { 24 } else { 8 }).zip(Rule::ALL.iter().cycle()) {
            let puzzle = random(disks, pegs, rule, seed);
            let plan = Search::new().plan(&puzzle).unwrap();
            assert_eq!(moves_of(&plan), moves_of(&Plan::new(&puzzle).unwrap()), "{puzzle:?}");
            assert_eq!(Search::new().distance(&puzzle).unwrap(), *plan.length(), "{puzzle:?}");
        }
    }
}
