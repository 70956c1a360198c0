//! `-s` and `-j`: what computes the moves, and on how many threads.

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use hanoi_solvers::internal::Choice;

use super::{listed::one_of, number};

const MAX_THREADS: u64 = 1024;

pub fn choice() -> impl TypedValueParser<Value = Choice> {
    let named =
        |&choice: &Choice| (choice, PossibleValue::new(choice.name()).aliases(choice.alias()));
    one_of(Choice::all().iter().map(named))
}

pub fn threads(text: &str) -> Result<usize> {
    Ok(number::between(text, 1, MAX_THREADS)? as usize)
}
