use crate::{Move, State, Transfer};

/// All that a strategy's file hands to the list of strategies.
pub(super) struct Method {
    pub name: &'static str,
    pub fill: FillFn,
    /// The state at each move after the first so many.
    pub states: fn(Transfer, u64) -> States,
    /// The bytes of state.
    pub memory: fn(Transfer) -> usize,
}

/// Writes the moves that follow the first so many. They are at least one, and within the transfer.
pub type FillFn = fn(Transfer, u64, &mut [Move]);

pub(super) type States = Box<dyn Iterator<Item = State>>;

/// The states of a strategy that can seek, and so finds each one by itself.
pub(super) fn each_move(
    transfer: Transfer,
    skip: u64,
    state: fn(Transfer, u64) -> State,
) -> States {
    Box::new((skip..transfer.length()).map(move |skip| state(transfer, skip)))
}
