//! The start, the goal, a legal move and an illegal one.

use anyhow::{Result, ensure};
use hanoi_solvers::{Peg, Position, Referee, Rule};

use super::board::Board;
use super::panels::{Panel, grid};
use super::puzzle_in_words;
use crate::args::puzzle::Setup;
use crate::notation::move_in_words;
use crate::notation::towers::one_line;

pub fn draw(setup: &Setup) -> Result<String> {
    let Setup { puzzle, names } = setup;
    ensure!(puzzle.disks() >= 2, "it takes 2 disks or more to show an illegal move");
    let board = Board::new(puzzle.disks(), names);
    let end = |heading: &str, position: &Position| Panel {
        heading: heading.into(),
        tone: "ink",
        remark: position.tower_peg().map_or_else(
            || one_line(position, names),
            |peg| format!("all the disks are on {}", names.peg(peg)),
        ),
        board: board.with(&position.stacks(puzzle.pegs())),
    };
    let mut panels = vec![end("The start", puzzle.start()), end("The goal", puzzle.goal())];
    let (limit, forbidden) = match puzzle.rule() {
        Rule::Cyclic => {
            (", and only to the next peg (from the last, to the first)", Some([Peg::B, Peg::A]))
        }
        Rule::Adjacent => (", and only to a neighbouring peg", Some([Peg::A, Peg::C])),
        _ => ("", None),
    };
    panels.push(example(setup, &board, 2, [Peg::A, Peg::B])?);
    panels.push(example(setup, &board, 1, [Peg::A, Peg::B])?);
    if let Some(ends) = forbidden {
        panels.push(example(setup, &board, 1, [Peg::B, Peg::C])?);
        panels.push(example(setup, &board, 1, ends)?);
    }
    let title = format!("The rules of the Tower of Hanoi: {}", puzzle_in_words(puzzle));
    let rules = format!("Move one top disk at a time, never onto a smaller one{limit}.");
    Ok(grid(&board, panels, 2).document(&title, &rules))
}

/// A move tried with one disk on the second peg and the others on the first. The referee judges it.
fn example(setup: &Setup, board: &Board, apart: u32, [from, to]: [Peg; 2]) -> Result<Panel> {
    let Setup { puzzle, names } = setup;
    let mut position = Position::tower(puzzle.disks(), Peg::A);
    position.place(apart..=apart, Peg::B);
    let mut stacks = position.stacks(puzzle.pegs());
    let moved = stacks[from.index()].pop();
    stacks[to.index()].extend(moved);
    let mut referee = Referee::new(&puzzle.between(position.clone(), position)?);
    let (heading, tone, remark) = match referee.play_top(from, to) {
        Ok(step) => ("✓ Legal", "good", format!("move {}", move_in_words(step, names))),
        Err(foul) => ("✗ Illegal", "accent", foul.describe(names)),
    };
    let board = board.after(&stacks, 1, [from, to], &format!("{tone}-line"));
    Ok(Panel { heading: heading.into(), tone, remark, board })
}
