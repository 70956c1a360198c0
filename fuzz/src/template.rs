//! The first line is a template, by which the other lines get a report.
#![no_main]

use hanoi_cli::args::puzzle::PuzzleOptions;
use hanoi_notation::read::{Judge, Options};
use hanoi_solvers::Guide;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (template, list) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(template) = template.parse() else { return };
    let setup = PuzzleOptions::default().setup(Some(3)).unwrap();
    let guide = Guide::new(&setup.plan().unwrap(), ..).unwrap();
    let options = Options { template: Some(template), ..Options::default() };
    if let Ok(judge) = Judge::new(&setup.puzzle, &setup.names, vec![guide], options) {
        judge.read(list.as_bytes());
    }
});
