//! A file for each command: its arguments, and a `run` that takes them.

pub mod compare;
pub mod completions;
pub mod count;
pub mod draw;
pub mod estimate;
pub mod explain;
pub mod grade;
pub mod locate;
pub mod man;
pub mod play;
pub mod solve;
pub mod state;
pub mod trace;
pub mod verify;
pub mod watch;
