#![doc = include_str!("../README.md")]

mod error;
mod guide;
mod moves;
mod parallel;
mod plan;
mod range;
mod search;
mod strategy;
mod transfer;

pub use error::PlanError;
pub use guide::Guide;
pub use hanoi_core::*;
pub use moves::{BlockId, Moves};
pub use num_bigint::BigInt;
pub use plan::Plan;
pub use range::MoveRange;
pub use search::{SEARCH_LIMIT, search};
pub use strategy::{State, Strategy};
pub use transfer::Transfer;
