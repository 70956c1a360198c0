//! Compares a file with a listing, to see how much of it can be kept.

use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::FileExt;
#[cfg(windows)]
use std::os::windows::fs::FileExt;
use std::{fs::File, sync::Mutex};

use hanoi_notation::write::{listing::Listing, sink::Sink};
use hanoi_solvers::internal::{most_threads, pool};
use rayon::prelude::*;

use super::progress::Progress;

/// Below this, another thread costs more than it saves.
const BYTES_PER_THREAD: u64 = 1 << 20;

/// How a file of some length differs from the same length of a listing.
#[derive(Clone, Copy, Default)]
pub struct Differences {
    /// The first byte that is zero and should not be: a crash can leave such holes.
    pub hole: Option<u64>,
    /// The first byte that is neither right nor zero.
    pub foreign: Option<u64>,
}

/// Compares the first `length` bytes, which the file and the listing must both have.
pub fn compare(
    file: &File,
    length: u64,
    listing: &Listing,
    threads: usize,
) -> io::Result<Differences> {
    let slices = (length / BYTES_PER_THREAD).clamp(1, threads.min(most_threads()) as u64);
    let progress = Mutex::new(Progress::new(&length.into(), "bytes checked"));
    let compare_slice = |index: u64| {
        let [start, end] = [index, index + 1]
            .map(|cut| (u128::from(length) * u128::from(cut) / u128::from(slices)) as u64);
        let found = Differences::default();
        let mut comparer =
            Comparer { file, at: start, end, stored: Vec::new(), found, progress: &progress };
        match listing.skipping(start).write(&mut comparer, 1, &mut |_| {}) {
            Err(error) if !comparer.is_done() => Err(error),
            _ => Ok(comparer.found),
        }
    };
    let found: io::Result<Vec<_>> =
        pool(slices as usize)?.install(|| (0..slices).into_par_iter().map(compare_slice).collect());
    let found = found?;
    Ok(Differences {
        hole: found.iter().find_map(|slice| slice.hole),
        foreign: found.iter().find_map(|slice| slice.foreign),
    })
}

/// A sink that reads instead of writing, and fails in order to stop the listing when it has seen enough.
struct Comparer<'a> {
    file: &'a File,
    at: u64,
    end: u64,
    stored: Vec<u8>,
    found: Differences,
    progress: &'a Mutex<Progress>,
}

impl Comparer<'_> {
    fn is_done(&self) -> bool {
        self.at == self.end || self.found.foreign.is_some()
    }
}

impl Sink for Comparer<'_> {}

impl Write for Comparer<'_> {
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let text = &text[..(self.end - self.at).min(text.len() as u64) as usize];
        self.stored.resize(self.stored.len().max(text.len()), 0);
        #[cfg(unix)]
        let count = self.file.read_at(&mut self.stored[..text.len()], self.at)?;
        #[cfg(windows)]
        let count = self.file.seek_read(&mut self.stored[..text.len()], self.at)?;
        let (stored, text) = (&self.stored[..count], &text[..count]);
        if stored != text {
            let mut wrong = (self.at..)
                .zip(stored.iter().zip(text))
                .filter(|(_, (stored, right))| stored != right);
            let first = wrong.clone().next().map(|(at, _)| at);
            self.found.hole = self.found.hole.or(first);
            self.found.foreign = wrong.find(|(_, (stored, _))| **stored != 0).map(|(at, _)| at);
        }
        self.at += text.len() as u64;
        if let Ok(mut progress) = self.progress.lock() {
            progress.add(text.len() as u64);
        }
        if self.is_done() { Err(io::Error::other("enough is compared")) } else { Ok(text.len()) }
    }
}
