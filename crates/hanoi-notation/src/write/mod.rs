//! Moves become text.
//!
//! ```text
//! format → template → columns → lines → blocks of lines, kept and copied → listing → sink
//! ```

mod blocks;
mod body;
mod column;
pub mod counter;
pub mod format;
pub mod lines;
pub mod listing;
pub mod page;
pub mod sink;
