//! Users' own programs.

pub mod contestant;
pub mod shell;
