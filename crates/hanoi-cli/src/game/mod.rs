//! The terminal game: `hanoi play` and `hanoi watch`.
