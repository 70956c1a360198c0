//! Puzzles that no formula solves.
