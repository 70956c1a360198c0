//! One position of the solution.

use hanoi_notation::human::grouped;
use hanoi_notation::human::move_in_words;
use hanoi_solvers::{BigUint, Names, Plan};

use super::board::Board;
use super::canvas::Figure;
use super::{puzzle_in_words, solution_in_words};
use crate::error::Result;

pub fn draw(plan: &Plan, names: &Names, after: &BigUint) -> Result<String> {
    let (puzzle, position) = (plan.puzzle(), plan.position_after(after.clone())?);
    let next = plan.move_at(after + 1u8).ok();
    let next = next.map_or("Solved".into(), |step| format!("Next: {}", move_in_words(step, names)));
    let board = Board::new(puzzle.disks(), names);
    let body = board.with(&position.stacks(puzzle.pegs()));
    Ok(Figure { body, width: board.width(), height: board.height() }.document(
        &format!("The Tower of Hanoi: {}", puzzle_in_words(puzzle)),
        &format!("After {} of {}. {next}.", grouped(after), solution_in_words(plan, names)),
    ))
}
