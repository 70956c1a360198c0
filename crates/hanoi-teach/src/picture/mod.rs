//! Pictures, as SVG: a file for each, and the parts that they share.

pub mod animation;
pub mod board;
pub mod canvas;
mod captions;
pub mod graph;
mod panels;
pub mod rules;
pub mod steps;
pub mod towers;
pub mod tree;
