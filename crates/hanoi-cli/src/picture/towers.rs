//! One position of the solution.

use anyhow::Result;
use hanoi_solvers::{BigUint, Strategy};

use super::board::Board;
use super::canvas::Figure;
use super::{puzzle_in_words, solution_in_words};
use crate::args::{puzzle::Setup, range};
use crate::human::grouped;
use crate::notation::move_in_words;

pub fn draw(setup: &Setup, after: &BigUint) -> Result<String> {
    let (Setup { puzzle, names }, plan) = (setup, setup.plan()?);
    let position = range::position_after(&plan, after)?;
    let next = plan.moves(after + 1u8.., Strategy::Bitwise)?.next();
    let next = next.map_or("Solved".into(), |step| format!("Next: {}", move_in_words(step, names)));
    let board = Board::new(puzzle.disks(), names);
    let body = board.with(&position.stacks(puzzle.pegs()));
    Ok(Figure { body, width: board.width(), height: board.height() }.document(
        &format!("The Tower of Hanoi: {}", puzzle_in_words(puzzle)),
        &format!("After {} of {}. {next}.", grouped(after), solution_in_words(setup, &plan)),
    ))
}
