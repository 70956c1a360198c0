//! Reads move lists as people and programs write them, and judges them. `docs/verify.md` has the rules.
//!
//! ```text
//! text ─→ tokens ─→ records ─→ dialects ─→ signs ─→ runs ─→ replay ─→ report
//!   └────── strides, once a long list's dialect is known ───────┘
//! ```

mod binary;
mod brief;
mod cutter;
mod dialect;
mod exact;
mod follower;
mod gap;
mod header;
mod hint;
mod lexer;
mod likeness;
mod naming;
mod operand;
mod pieces;
mod place;
mod positions;
mod reader;
mod reading;
mod record;
mod replay;
mod report;
mod run;
mod sign;
mod source;
mod stacks;
mod stride;
mod survey;
#[cfg(test)]
mod testing;
mod token;
mod verifier;
mod words;

pub use self::report::{Judgement, csv_row, json_row};
pub use self::verifier::{Verifier, verify};
