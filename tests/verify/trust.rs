//! Seeded lists in random wordings, surroundings and puzzles. No verdict on them may be confidently wrong.

use fastrand::Rng;
use hanoi_notation::verify;
use hanoi_solvers::{Move, Peg, Plan, Position, Puzzle, Rule, Strategy, Verdict};

use super::spellings::LINES;
use super::{LETTERS, report_with, spell};
use crate::support::{bytes, words};

const BEFORE: &[&str] = &[
    "",
    "",
    "Enter the number of disks: ",
    "How many disks?\n",
    "Tower of Hanoi\n==============\n\n",
    "Goal: A -> C\n",
    "Here is the solution, from the left peg to the right one:\n\n```\n",
    "Solving 3 disks from A to C\n",
];
const AFTER: &[&str] = &[
    "",
    "",
    "\nTotal moves: 127\n",
    "\nDone!\n",
    "\n```\nThe tower went from A to C.\n",
    "\nMoved 4 disks from A to C in 15 moves\n",
    "\nTime: 0.013 s\n",
];

struct Case {
    plan: Plan,
    moves: Vec<Move>,
    pattern: &'static str,
    pegs: [&'static str; 3],
    around: [&'static str; 2],
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let (disks, seed) = (rng.u32(3..8), rng.u64(..));
        let tower = |peg| Position::tower(disks, peg);
        let start = if rng.bool() { tower(Peg::A) } else { Position::random(disks, 3, seed) };
        let plan =
            Plan::new(&Puzzle::new(start, tower(Peg::C), 3, Rule::Classic).unwrap()).unwrap();
        let moves: Vec<Move> = plan.moves(.., Strategy::Recursive).unwrap().collect();
        // Disks that count from 0 show it only if the smallest moves early, and pegs only if all are used.
        let pattern = *rng.choice(LINES).unwrap();
        if moves.len() < 7 || (pattern.contains("%z") && moves[0].disk() != 1) {
            return Self::new(rng);
        }
        let pegs = rng
            .choice([LETTERS, ["0", "1", "2"], ["1", "2", "3"], ["left", "middle", "right"]])
            .unwrap();
        Self {
            plan,
            moves,
            pattern,
            pegs,
            around: [BEFORE, AFTER].map(|all| *rng.choice(all).unwrap()),
        }
    }

    fn lines(&self) -> Vec<String> {
        spell(&self.moves, self.pattern, self.pegs)
    }

    /// The verdict, and what to show if it is the wrong one.
    fn judge(&self, lines: &[String]) -> (Option<Verdict>, String) {
        let text = [self.around[0], &lines.concat(), self.around[1]].concat();
        let report = verify(&self.plan, text.as_bytes()).unwrap();
        let text = format!("{:.150}", text.escape_debug().to_string());
        (
            report.verdict(),
            format!(
                "{} {text} {:?}: {}",
                self.plan.puzzle().start(),
                self.around[1],
                report.summary()
            ),
        )
    }
}

fn assert_none(failures: impl Iterator<Item = String>) {
    let failures = Vec::from_iter(failures);
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(12)].join("\n")
    );
}

#[test]
fn a_right_list_is_optimal_or_at_worst_unreadable() {
    let reports = Vec::from_iter((0..3000).map(|seed| {
        let case = Case::new(&mut Rng::with_seed(seed));
        case.judge(&case.lines())
    }));
    let with = |test: fn(Verdict) -> bool, is_read: bool| {
        reports
            .iter()
            .filter(move |(verdict, _)| verdict.map_or(!is_read, test))
            .map(|it| it.1.clone())
    };
    assert_none(with(|verdict| verdict != Verdict::Optimal, true));
    // A reader that refused everything would never be wrong.
    assert_none(with(|_| false, false).skip(reports.len() / 100));
}

#[test]
fn a_list_with_one_move_spoiled_is_never_optimal() {
    assert_none((0..6000).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let mut case = Case::new(&mut rng);
        // The ends of a list are where a reader is most easily fooled.
        let last = case.moves.len() - 1;
        let middle = rng.usize(..last);
        let at = rng.choice([0, last, middle]).unwrap();
        let (old, mut pegs) = (case.moves[at], [Peg::A, Peg::B, Peg::C]);
        rng.shuffle(&mut pegs);
        let other = Move::new(old.disk(), pegs[0], pegs[1]);
        let mut lines = case.lines();
        match seed % 5 {
            0 => _ = case.moves.remove(at),
            1 => case.moves.insert(at + rng.usize(..2), other),
            2 if other != old => case.moves[at] = other,
            _ => {}
        }
        let garbled = case.pattern.replace(
            if rng.bool() { "%f" } else { "%t" },
            rng.choice(["null", "?", "", "7"]).unwrap(),
        );
        match seed % 5 {
            2 if other == old => return None,
            3 => lines[at] = spell(&case.moves, &garbled, case.pegs).remove(at),
            4 => lines.insert(
                middle + 1,
                spell(&case.moves, &case.pattern.replace("%t", "null"), case.pegs).remove(at),
            ),
            _ => lines = case.lines(),
        }
        let (verdict, shown) = case.judge(&lines);
        (verdict == Some(Verdict::Optimal))
            .then(|| format!("kind {}, move {at}: {shown}", seed % 5))
    }));
}

#[test]
fn the_own_output_for_a_random_puzzle_is_optimal() {
    let formats = ["text", "numbered", "judge", "csv", "jsonl", "json", "binary"];
    assert_none((0..280).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let (disks, pegs) = rng.choice([(12, 3), (7, 3), (3, 3), (2, 3), (5, 4), (4, 6)]).unwrap();
        let goal = rng.choice(["", "--to random"]).unwrap();
        let puzzle = format!("{disks} --pegs {pegs} --from random {goal} --seed {seed}");
        let format = formats[seed as usize % formats.len()];
        let list = bytes(&words(&format!("solve {puzzle} -f {format}")));
        let report = report_with(&words(&format!("{puzzle} --strict")), list);
        (report["verdict"] != "optimal").then(|| format!("{puzzle} -f {format}: {report}"))
    }));
}
