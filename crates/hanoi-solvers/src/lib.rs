#![doc = include_str!("../README.md")]

mod error;
mod guide;
mod moves;
mod par_moves;
mod parallel;
mod plan;
mod search;
mod strategy;
mod transfer;

#[allow(missing_docs, reason = "it is internal")]
mod calls;
#[allow(missing_docs, reason = "it is internal")]
mod choice;
#[allow(missing_docs, reason = "it is internal")]
mod population;
#[allow(missing_docs, reason = "it is internal")]
mod range;
#[allow(missing_docs, reason = "it is internal")]
mod threads;
#[allow(missing_docs, reason = "it is internal")]
mod way;

pub use error::{PlanError, SEARCH_LIMIT};
pub use guide::Guide;
pub use hanoi_core::*;
pub use moves::{BlockId, Moves};
pub use num_bigint::BigInt;
pub use par_moves::ParMoves;
pub use plan::Plan;
pub use range::MoveRange;
pub use search::{budget::SearchProgress, plain::search, planner::Search};
pub use strategy::{State, Strategy};
pub use transfer::Transfer;

/// What the sibling crates share. It is no promise, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::calls::{Call, Event, Node, walk_calls};
    pub use crate::choice::Choice;
    pub use crate::population::Population;
    pub use crate::range::{Range, Shard};
    pub use crate::search::{allowance::most_memory, table::Distances};
    pub use crate::strategy::VECTOR_WIDTHS;
    pub use crate::threads::{MIN_PARALLEL_MOVES, cores, most_threads, pool};
    pub use crate::way::Way;
}
