//! The limits, which `Peg` and `Puzzle` publish and the messages quote.

pub const MAX_PEGS: usize = 26;
pub const MAX_DISKS: u32 = 100_000;
pub const MAX_VARIANT_DISKS: u32 = 10_000;
