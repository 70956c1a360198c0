//! How moves and positions are written.

pub mod counter;
pub mod format;
pub mod lines;
pub mod template;
pub mod towers;
