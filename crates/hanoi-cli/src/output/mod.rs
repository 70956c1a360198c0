//! Where bytes go. Standard output carries the result alone; everything else is for standard error.

#[cfg(linux)]
mod lending;
mod messages;
pub mod part;
#[cfg(linux)]
mod pipeline;
pub mod progress;
pub mod resume;
pub mod target;

use std::io::{self, Write};
use std::path::Path;

use anstream::StripStream;
use anyhow::{Context, Result};
use hanoi_notation::write::sink::{self, Sink};

pub use messages::{error, note, note_on_terminal};

/// Writes a result that is small enough to hold.
pub fn write_result(file: Option<&Path>, result: &str) -> Result<()> {
    write_pieces(file, [result])
}

/// Writes each piece of a result as it is made. Its colours are kept only where they are wanted.
pub fn write_pieces(
    file: Option<&Path>,
    pieces: impl IntoIterator<Item: AsRef<str>>,
) -> Result<()> {
    let write = |out: &mut dyn Write| {
        let mut out = io::BufWriter::new(out);
        pieces.into_iter().try_for_each(|piece| out.write_all(piece.as_ref().as_bytes()))?;
        out.flush()
    };
    match file {
        Some(path) => target::write_whole(path, |file| write(&mut StripStream::new(file)))
            .with_context(|| format!("cannot write {}", path.display())),
        None => write(&mut anstream::stdout()).context("cannot write to standard output"),
    }
}

/// Standard output, by the fastest way that it allows.
pub fn stdout() -> Box<dyn Sink> {
    #[cfg(linux)]
    if let Some(pipe) = lending::Pipe::stdout() {
        return Box::new(pipe);
    }
    Box::new(sink::buffered(io::stdout()))
}

/// Whether the reader of the output has gone away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
