//! Moves become text: a format gives a template, a template makes lines, and lines make a listing.

pub mod counter;
pub mod format;
pub mod lines;
pub mod listing;
pub mod page;
pub mod sink;
mod stencil;
