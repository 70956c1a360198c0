//! The shortest way to the goal from wherever the player has been, found without holding up the screen.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{rc::Rc, thread, time::Duration};

use hanoi_solvers::{BigUint, Move, Moves, Names, Plan, Position, Puzzle, Strategy};

use crate::notation::move_in_words;

/// A search that ends within this time is never seen to have begun.
const UNNOTICED: Duration = Duration::from_millis(15);
/// How many moves ahead a hint looks for its purpose.
const FORESIGHT: usize = 10_000;
/// A search's plan holds every move, so a longer one is kept only while the screen needs it.
const MAX_KEPT_MOVES: u32 = 100_000;

pub struct Adviser {
    puzzle: Puzzle,
    /// `None` where a search would pass its limit.
    routes: HashMap<Position, Option<Route>>,
    /// One at a time, since a search may take 256 MB and cannot be stopped.
    search: Option<(Position, Receiver<Option<Plan>>)>,
}

#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Known(&'a Route),
    Searching,
    /// No formula applies, and the positions are too many to search.
    Unknown,
}

/// What is left of a plan.
pub struct Route {
    plan: Rc<Plan>,
    made: BigUint,
}

impl Adviser {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), routes: HashMap::new(), search: None }
    }

    pub fn answer(&self, position: &Position) -> Answer<'_> {
        match self.routes.get(position) {
            Some(Some(route)) => Answer::Known(route),
            Some(None) => Answer::Unknown,
            None => Answer::Searching,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Takes note of a move. While the player keeps to a known route, the rest of it needs no search.
    pub fn follow(&mut self, before: &Position, step: Move, after: &Position) {
        if let Answer::Known(route) = self.answer(before)
            && route.next() == Some(step)
        {
            let rest = Route { plan: Rc::clone(&route.plan), made: &route.made + 1u8 };
            self.routes.insert(after.clone(), Some(rest));
        }
    }

    /// Works towards the answers for these positions, in order. Ask again while [`Self::is_searching`].
    pub fn ask(&mut self, wanted: &[Position]) {
        self.collect(Duration::ZERO);
        for position in wanted {
            if self.routes.contains_key(position) {
                continue;
            }
            let rest = self.puzzle_from(position);
            if !Plan::needs_search(&rest) {
                self.learn(position.clone(), Plan::new(&rest).ok());
            } else if self.search.is_none() {
                self.routes.retain(|at, route| {
                    wanted.contains(at) || !route.as_ref().is_some_and(Route::is_heavy)
                });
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
        let route = plan.map(|plan| Route { plan: Rc::new(plan), made: BigUint::ZERO });
        self.routes.entry(position).or_insert(route);
    }
}

impl<'a> Answer<'a> {
    pub fn route(self) -> Option<&'a Route> {
        if let Self::Known(route) = self { Some(route) } else { None }
    }
}

impl Route {
    pub fn length(&self) -> BigUint {
        self.plan.length() - &self.made
    }

    pub fn is_proved_shortest(&self) -> bool {
        self.plan.is_proved_shortest()
    }

    pub fn next(&self) -> Option<Move> {
        self.moves().next()
    }

    /// The next move from `here`, and what the plan goes on to do with it.
    pub fn hint(&self, here: &Position, names: &Names) -> Option<String> {
        let (step, goal) = (self.next()?, self.plan.puzzle().goal());
        let largest = (1..=here.disks()).rfind(|&disk| here.peg_of(disk) != goal.peg_of(disk))?;
        let aim = format!("disk {}, the largest out of place", names.disk(largest));
        let why = match self.moves().take(FORESIGHT).find(|later| later.disk() > step.disk()) {
            _ if step.disk() == largest => "It is the largest disk out of place.".into(),
            Some(later) if later.disk() < largest => {
                format!(
                    "That helps to get {}, and in the end to free {aim}.",
                    move_in_words(later, names)
                )
            }
            _ => format!("That helps to clear the way for {aim}."),
        };
        Some(format!("Move {}. {why}", move_in_words(step, names)))
    }

    fn is_heavy(&self) -> bool {
        *self.plan.length() > MAX_KEPT_MOVES.into() && Plan::needs_search(self.plan.puzzle())
    }

    fn moves(&self) -> Moves {
        let moves = self.plan.moves(&self.made + 1u8.., Strategy::Bitwise);
        moves.expect("a route lies within its plan")
    }
}
