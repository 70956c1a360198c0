//! Where a listing goes.

use std::io::{self, Write};

use hanoi_solvers::BlockId;

pub trait Sink: Send {
    fn write(&mut self, text: &[u8]) -> io::Result<()>;

    /// Writes a text that will come again with the same id.
    fn write_block(&mut self, _id: BlockId, text: &[u8]) -> io::Result<()> {
        self.write(text)
    }
}

impl<W: Write + Send> Sink for W {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.write_all(text)?;
        self.flush()
    }
}
