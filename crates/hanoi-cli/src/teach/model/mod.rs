//! What every teaching view shows, as plain text and numbers: the formulations' ideas, their real state
//! at each move, and the recursion's calls. The text, the page and the game differ only in layout.

pub mod calls;
pub mod ideas;
mod wording;

use anyhow::{Context, Result, anyhow, ensure};
use hanoi_solvers::{Move, Names, Peg, Plan, State, Strategy, Transfer};

pub use self::wording::Fact;
use crate::args::{puzzle::Setup, strategy::Choice};

/// The search starts afresh for every look at its state, and up to here that takes no time to speak of.
pub const MAX_SEARCH_DISKS: u32 = 12;
/// Few enough chunks to follow by eye.
const CHUNKS: u64 = 4;

/// The puzzle that the formulations solve: one tower, from peg to peg, under the classic rule.
pub struct Lesson {
    pub plan: Plan,
    pub transfer: Transfer,
    pub names: Names,
}

/// One move, as one formulation sees it. [`Lesson::facts`] and [`Lesson::reason`] put it into words.
pub struct Step {
    /// From 1.
    pub number: u64,
    pub made: Move,
    pub state: Inside,
}

/// What a formulation has in hand as it makes a move.
pub enum Inside {
    Strategy(State),
    Chunk(Chunk),
}

/// A stretch of the solution that one thread works on.
#[derive(Clone, Copy)]
pub struct Chunk {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub first_move: u64,
    pub last_move: u64,
}

impl Lesson {
    /// Refuses every other kind of puzzle, and says what makes it so.
    pub fn new(setup: &Setup) -> Result<Self> {
        let transfer = transfer_of(setup).map_err(|cause| {
            anyhow!(
                "{cause}, but the formulations are shown only for a tower of up to 64 disks that goes to \
                 another of three pegs under the classic rule"
            )
        })?;
        Ok(Self { plan: Plan::new(&setup.puzzle)?, transfer, names: setup.names.clone() })
    }

    /// Whether the tower is small enough for this formulation.
    pub fn can_show(&self, choice: Choice) -> bool {
        choice.strategy() != Strategy::Search || self.transfer.disks() <= MAX_SEARCH_DISKS
    }

    /// Like [`Self::can_show`], with the reason.
    pub fn check(&self, choice: Choice) -> Result<()> {
        ensure!(
            self.can_show(choice),
            "`{choice}` visits all 3^n positions, so it is shown for up to {MAX_SEARCH_DISKS} disks"
        );
        Ok(())
    }

    /// The moves after the first `skip`, made by the formulation itself, each with its state.
    pub fn steps(&self, choice: Choice, skip: u64) -> Result<impl Iterator<Item = Step> + use<>> {
        self.check(choice)?;
        let moves = self.plan.moves(u128::from(skip) + 1.., choice.strategy())?;
        let states: Box<dyn Iterator<Item = Inside>> = match choice {
            Choice::Sequential(strategy) => {
                Box::new(strategy.states(self.transfer, skip).map(Inside::Strategy))
            }
            Choice::Parallel => Box::new(self.chunks()?.into_iter().flat_map(move |chunk| {
                (skip.max(chunk.first_move - 1)..chunk.last_move).map(move |_| Inside::Chunk(chunk))
            })),
        };
        let step = |((before, made), state)| Step { number: before + 1, made, state };
        Ok((skip..self.transfer.length()).zip(moves).zip(states).map(step))
    }

    /// Move `number`, from 1.
    pub fn step(&self, choice: Choice, number: u64) -> Result<Step> {
        let skip = number.checked_sub(1).context("moves are numbered from 1")?;
        self.steps(choice, skip)?.next().context("the solution ends before that move")
    }

    fn chunks(&self) -> Result<Vec<Chunk>> {
        let moves = self.plan.moves(.., Choice::Parallel.strategy())?;
        let pieces: Vec<_> = moves.chunks(self.transfer.length().div_ceil(CHUNKS)).collect();
        let (mut chunks, mut last_move) = (Vec::new(), 0);
        for (number, piece) in (1..).zip(&pieces) {
            let first_move = last_move + 1;
            last_move += u64::try_from(piece.remaining())?;
            chunks.push(Chunk { number, of: pieces.len(), first_move, last_move });
        }
        Ok(chunks)
    }
}

fn transfer_of(Setup { puzzle, .. }: &Setup) -> Result<Transfer> {
    let (disks, pegs, rule) = (puzzle.disks(), puzzle.pegs(), puzzle.rule());
    ensure!(pegs == 3, "the puzzle has {pegs} pegs");
    ensure!(puzzle.is_classic(), "the puzzle has the {rule} rule");
    ensure!(disks <= Transfer::MAX_DISKS, "the puzzle has {disks} disks");
    let empty = Transfer::new(0, Peg::A, Peg::C, Peg::B).filter(|_| disks == 0);
    let transfer = empty.or(Plan::new(puzzle)?.transfer());
    let towers = puzzle.start().tower_peg().and(puzzle.goal().tower_peg()).is_some();
    ensure!(towers || disks == 0, "the start or the goal is not a tower");
    transfer.context("the tower is already at its goal")
}
