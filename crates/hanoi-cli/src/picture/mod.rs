//! Pictures, as SVG: a file for each, and the parts that they share.

pub mod animation;
pub mod board;
pub mod canvas;
pub mod graph;
mod panels;
pub mod rules;
pub mod steps;
pub mod towers;
pub mod tree;

use hanoi_solvers::{Move, Plan, Puzzle, Rule, Strategy};

use crate::args::puzzle::Setup;
use crate::human::counted;

/// Such as `4 disks`, or `4 disks, 5 pegs, cyclic rule`.
fn puzzle_in_words(puzzle: &Puzzle) -> String {
    let pegs = (puzzle.pegs() > 3).then(|| format!(", {} pegs", puzzle.pegs()));
    let rule = (puzzle.rule() != Rule::Classic).then(|| format!(", {} rule", puzzle.rule()));
    counted(puzzle.disks(), "disk") + &pegs.unwrap_or_default() + &rule.unwrap_or_default()
}

/// Such as `15 moves from A to C`.
fn solution_in_words(setup: &Setup, plan: &Plan) -> String {
    let moves = counted(plan.length().clone(), "move");
    let [start, goal] = [setup.puzzle.start(), setup.puzzle.goal()].map(|end| end.tower_peg());
    match (start.zip(goal), setup.unusual_ends()) {
        (Some((from, to)), _) => {
            format!("{moves} from {} to {}", setup.names.peg(from), setup.names.peg(to))
        }
        (None, Some(ends)) => format!("{moves} {ends}"),
        (None, None) => moves,
    }
}

/// All the moves of a solution that is short enough to draw.
pub fn all_moves(plan: &Plan) -> anyhow::Result<Vec<Move>> {
    Ok(plan.moves(.., Strategy::default())?.collect())
}
