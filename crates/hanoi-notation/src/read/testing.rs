//! The first stages, for the unit tests of the later ones.

use hanoi_solvers::Puzzle;

use super::record::{Place, Record};
use super::{brief::Brief, cutter::records, token::Token};

pub fn brief() -> Brief {
    Brief::new(&Puzzle::tower(3).unwrap(), Vec::new())
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    brief().lexer.window(text, usize::MAX).1
}

pub fn with_records(text: &str, check: impl FnOnce(&[Record])) {
    check(&records(text, &tokens(text), &Place::default(), &brief().lexer));
}
