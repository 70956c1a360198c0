//! What is left of a plan, for whoever walks along it: a [`Guide`](crate::Guide), or a player.

use std::sync::Arc;

use crate::{BigUint, Move, Moves, Plan, Position, Puzzle, Strategy, range::Range};

/// A shortest way on from some position. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Way {
    plan: Arc<Plan>,
    ahead: Range,
}

impl Way {
    /// The way along a range that lies within the plan.
    pub fn new(plan: Plan, ahead: Range) -> Self {
        Self { plan: Arc::new(plan), ahead }
    }

    /// The way along all of a plan.
    pub fn whole(plan: Plan) -> Self {
        let ahead = Range::whole(plan.length());
        Self::new(plan, ahead)
    }

    /// The way through a puzzle, unless it would take a search.
    pub fn by_formula(puzzle: &Puzzle) -> Option<Self> {
        if Plan::needs_search(puzzle) { None } else { Plan::new(puzzle).ok().map(Self::whole) }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn length(&self) -> &BigUint {
        &self.ahead.count
    }

    /// Where the way starts.
    pub fn position(&self) -> Position {
        self.plan.position_after(self.ahead.skip.clone()).expect("a way lies within its plan")
    }

    pub fn moves(&self) -> Moves {
        self.plan.moves(&self.ahead, Strategy::Blocks).expect("a way lies within its plan")
    }

    /// The rest of the way, if it begins with this move.
    pub fn after(&self, step: Move) -> Option<Self> {
        let mut rest = (self.moves().next() == Some(step)).then(|| self.clone())?;
        rest.advance(1);
        Some(rest)
    }

    /// Leaves the first moves behind. Panics if there are not so many.
    pub fn advance(&mut self, moves: usize) {
        self.ahead.skip += moves;
        self.ahead.count -= moves;
    }
}
