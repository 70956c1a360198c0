#![doc = include_str!("../README.md")]

mod error;
mod moment;
mod step;
mod wording;

// These modules are for the sibling crates. They are no promise, and may change in any release.
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod page;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod strategies;
#[doc(hidden)]
pub mod text;

pub use error::TeachError;
pub use picture::towers::position_svg;
