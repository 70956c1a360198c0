use hanoi_solvers::{Move, State};

/// One move, as one strategy sees it.
pub struct Step {
    /// From 1.
    pub number: u64,
    pub made: Move,
    pub inside: Inside,
}

impl Step {
    pub fn state(&self) -> Option<&State> {
        if let Inside::Strategy(state) = &self.inside { Some(state) } else { None }
    }
}

/// What a strategy has in hand as it makes a move.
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
