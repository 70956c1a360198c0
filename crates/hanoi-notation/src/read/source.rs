//! A window of fixed size on the input.

use std::io::{self, Read};

/// A longer line is read in pieces, and no word or number may be longer.
pub const MAX_LINE: usize = 64 << 10;
const CAPACITY: usize = 4 * MAX_LINE;

pub struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: vec![0; CAPACITY], start: 0, end: 0, has_ended: false }
    }

    /// Reads until so many bytes are in the window, or the input ends.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.end - self.start < wanted && !self.has_ended {
            if self.end + MAX_LINE > CAPACITY {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over the first bytes of the window, and returns them.
    pub fn take(&mut self, length: usize) -> &[u8] {
        self.start += length;
        &self.buffer[self.start - length..self.start]
    }
}
