//! The part of the input that is in memory.

use std::io::{self, Read};

/// The most that is looked at together. No word or number may be longer than half of it.
pub const WINDOW: usize = 256 << 10;

pub struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: vec![0; 2048], start: 0, end: 0, has_ended: false }
    }

    /// Reads until so many bytes are at hand, or the input ends. The buffer grows only for a long input.
    pub fn fill(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.end - self.start < wanted && !self.has_ended {
            // With less room than a character takes, the decoder may give only a part of the last one.
            if self.buffer.len() - self.end < 4 {
                self.buffer.copy_within(self.start..self.end, 0);
                (self.start, self.end) = (0, self.end - self.start);
                self.buffer.resize((4 * self.buffer.len()).min(2 * WINDOW), 0);
            }
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// As much of the next `most` bytes as is whole UTF-8.
    pub fn text(&mut self, most: usize) -> io::Result<&str> {
        let bytes = self.fill(most)?;
        let bytes = &bytes[..bytes.len().min(most)];
        str::from_utf8(bytes)
            .or_else(|cut| str::from_utf8(&bytes[..cut.valid_up_to()]))
            .map_err(io::Error::other)
    }

    pub fn pass(&mut self, length: usize) {
        self.start += length;
    }
}
