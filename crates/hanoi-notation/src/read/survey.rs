//! What a text seems to be, apart from its moves.

use super::record::Record;
use super::words::Sense;

#[derive(Default)]
pub struct Survey {
    /// The first and the last line that are not blank, and the first if it is only a number.
    pub first_line: u64,
    pub last_line: u64,
    pub first_number: Option<usize>,
    pub has_code: bool,
    /// How many lines are JSON objects with a whole answer in them.
    pub responses: usize,
}

impl Survey {
    pub fn take(&mut self, records: &[Record]) {
        for line in records.chunk_by(|a, b| a.line == b.line) {
            let Some(first) = line.iter().find(|it| !it.tokens.is_empty()) else { continue };
            if self.first_line == 0 {
                (self.first_line, self.first_number) = (first.line, first.text.parse().ok());
            }
            self.has_code |= line.iter().flat_map(|it| it.tokens).any(|it| it.sense == Sense::Code);
            let is_object = first.line > self.last_line && first.text.starts_with("{\"");
            self.responses += usize::from(is_object && is_answer(line));
            self.last_line = first.line;
        }
    }
}

/// Whether a line holds several moves, or a sentence and none.
fn is_answer(line: &[Record]) -> bool {
    match line.iter().filter(|it| it.family().is_some()).count() {
        0 => line.iter().map(|it| it.words.len()).sum::<usize>() > 12,
        moves => moves > 1 || line[0].opens,
    }
}

/// Whether the input starts as a picture or an archive does, with many bytes that no text has.
pub fn is_junk(start: &[u8]) -> bool {
    let head = &start[..start.len().min(4096)];
    32 * head.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31)).count() > head.len()
}
