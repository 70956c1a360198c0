//! Shortest solutions where no formula is known. `planner` chooses among the searches.

pub(crate) mod allowance;
pub(crate) mod budget;
mod frontier;
mod graph;
pub(crate) mod plain;
pub(crate) mod planner;
pub(crate) mod table;
