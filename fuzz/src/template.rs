//! The first line is a template, by which the other lines get a report.
#![no_main]

use hanoi_notation::Verifier;
use hanoi_solvers::{Plan, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (template, list) = text.split_once('\n').unwrap_or((text, ""));
    let plan = Plan::new(&Puzzle::tower(3).unwrap()).unwrap();
    if let Ok(verifier) = Verifier::new(&plan).template(template) {
        verifier.verify(list.as_bytes()).unwrap();
    }
});
