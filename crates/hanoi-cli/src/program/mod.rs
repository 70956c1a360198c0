//! Users' own programs.

pub mod contestant;
pub mod script;
pub mod shell;
