//! The searches.

use crate::Results;

pub fn run(results: &mut Results) {
    let line = "count 13 --pegs 4 --rule adjacent";
    results.limit(line, &line.split(' ').collect::<Vec<_>>(), None, 256e6);
}
