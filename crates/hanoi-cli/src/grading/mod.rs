//! A class's programs: finding them, running each, and the gradebook.

pub mod gradebook;
pub mod submissions;
pub mod trial;
