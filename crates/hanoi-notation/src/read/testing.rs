//! The first stages, for the unit tests of the later ones.

use hanoi_solvers::Puzzle;

use super::{brief::Brief, cutter::records, token::Token};
use super::{dialect::Dialect, place::Place, record::Record, sign::Sign};

pub fn brief() -> Brief {
    Brief::new(&Puzzle::tower(3).unwrap(), Vec::new())
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    brief().lexer.window(text, usize::MAX).1
}

pub fn with_records(text: &str, check: impl FnOnce(&[Record])) {
    check(&records(text, &tokens(text), &Place::default(), &brief().lexer));
}

/// The dialect of the last line's family.
pub fn with_dialect(text: &str, check: impl FnOnce(Dialect, &[Sign])) {
    with_records(text, |records| {
        let family = records.iter().rev().find_map(Record::family).unwrap();
        let (dialect, signs) = Dialect::settle(family, records, &brief()).unwrap();
        check(dialect, &signs);
    });
}
