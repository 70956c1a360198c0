//! The shortest way to the goal from wherever the player has been, found without holding up the screen.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{thread, time::Duration};

use hanoi_solvers::{Move, Plan, Position, Puzzle, internal::Way};

/// A search that ends within this time is never seen to have begun.
const UNNOTICED: Duration = Duration::from_millis(15);
/// A search's plan holds every move, so a longer one is kept only while the screen needs it.
const MAX_KEPT_MOVES: u32 = 100_000;

pub struct Adviser {
    puzzle: Puzzle,
    /// `None` where a search would pass its limit.
    ways: HashMap<Position, Option<Way>>,
    /// One at a time, since a search may take 256 MB and cannot be stopped.
    search: Option<(Position, Receiver<Option<Plan>>)>,
}

#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Known(&'a Way),
    Searching,
    /// No formula applies, and the positions are too many to search.
    Unknown,
}

impl Adviser {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), ways: HashMap::new(), search: None }
    }

    pub fn answer(&self, position: &Position) -> Answer<'_> {
        match self.ways.get(position) {
            Some(Some(way)) => Answer::Known(way),
            Some(None) => Answer::Unknown,
            None => Answer::Searching,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Takes note of a move. While the player keeps to a known way, the rest of it needs no search.
    pub fn follow(&mut self, before: &Position, step: Move, after: &Position) {
        if let Answer::Known(way) = self.answer(before)
            && way.moves().next() == Some(step)
        {
            let mut rest = way.clone();
            rest.advance(1);
            self.ways.insert(after.clone(), Some(rest));
        }
    }

    /// Works towards the answers for these positions, in order. Ask again while [`Self::is_searching`].
    pub fn ask(&mut self, wanted: &[Position]) {
        self.collect(Duration::ZERO);
        for position in wanted {
            if self.ways.contains_key(position) {
                continue;
            }
            let rest = self.puzzle_from(position);
            if !Plan::needs_search(&rest) {
                self.learn(position.clone(), Plan::new(&rest).ok());
            } else if self.search.is_none() {
                self.ways
                    .retain(|at, way| wanted.contains(at) || !way.as_ref().is_some_and(is_heavy));
                let (sender, receiver) = mpsc::channel();
                thread::spawn(move || sender.send(Plan::new(&rest).ok()).is_ok());
                self.search = Some((position.clone(), receiver));
                self.collect(UNNOTICED);
            }
        }
    }

    /// The puzzle that is left to solve from a position.
    pub fn puzzle_from(&self, position: &Position) -> Puzzle {
        let rest = self.puzzle.between(position.clone(), self.puzzle.goal().clone());
        rest.expect("the player's position is one of the puzzle's")
    }

    fn collect(&mut self, patience: Duration) {
        let Some((position, receiver)) = self.search.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(plan) => self.learn(position, plan),
            Err(RecvTimeoutError::Timeout) => self.search = Some((position, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("the search ended without an answer"),
        }
    }

    fn learn(&mut self, position: Position, plan: Option<Plan>) {
        self.ways.entry(position).or_insert(plan.map(Way::whole));
    }
}

impl<'a> Answer<'a> {
    pub fn way(self) -> Option<&'a Way> {
        if let Self::Known(way) = self { Some(way) } else { None }
    }
}

/// A searched plan holds every move, so a long one weighs on the memory.
fn is_heavy(way: &Way) -> bool {
    *way.plan().length() > MAX_KEPT_MOVES.into() && Plan::needs_search(way.plan().puzzle())
}
