//! How moves and positions are written.

pub mod counter;
pub mod format;
pub mod lines;
pub mod page;
mod stencil;
pub mod template;
pub mod towers;

use hanoi_solvers::{Move, Names};

/// Such as `disk 1 from A to C`, for use in a sentence.
pub fn move_in_words(step: Move, names: &Names) -> String {
    let (from, to) = (names.peg(step.from()), names.peg(step.to()));
    format!("disk {} from {from} to {to}", names.disk(step.disk()))
}
