//! Any bytes get a report. The first byte chooses the puzzle.
#![no_main]

use hanoi_cli::args::puzzle::PuzzleOptions;
use hanoi_notation::Verifier;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, list)) = data.split_first() else { return };
    let labels = [None, None, Some("1,2,3"), Some("é,=b,c d,to")][usize::from(choice / 8 % 4)];
    let options = PuzzleOptions { labels: labels.map(String::from), ..PuzzleOptions::default() };
    let setup = options.setup(Some(u32::from(choice % 8))).unwrap();
    let report = Verifier::new(&setup.plan().unwrap()).names(&setup.names).verify(list).unwrap();
    let shown = report.to_string();
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
});
