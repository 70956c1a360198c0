//! The fast path into a pipe on Linux: `vmsplice` lends the pipe our pages instead of copying them.
//!
//! A reader may splice those pages onward, so they can be in use long after the pipe looks empty, even
//! after we exit. Hence the one rule here: a byte that has been lent is never written again. The pages
//! are mapped for this purpose alone, only appended to, and never handed to the allocator.

use std::{collections::HashMap, io, ops::Range};

use hanoi_solvers::BlockId;
use memmap2::{Advice, MmapMut};
use rustix::fs::{OFlags, fcntl_getfl};
use rustix::pipe::{self, IoSliceRaw, SpliceFlags};

use super::sink::Sink;

/// The kernel lends and the reader copies much faster from one huge page than from many small ones.
const HUGE_PAGE: usize = 2 << 20;

/// A larger pipe means fewer switches between writer and reader, which pays when nothing is copied.
/// Copied text does better in one that fits the processor's cache.
const PIPE_FOR_LENDING: usize = 1 << 20;
const PIPE_FOR_COPYING: usize = 256 << 10;

pub struct Pipe {
    stdout: io::Stdout,
    /// Mapped when the first block comes.
    pages: Option<Pages>,
    refused: bool,
}

struct Pages {
    map: MmapMut,
    used: usize,
    blocks: HashMap<BlockId, Range<usize>>,
}

impl Pipe {
    /// `None` if standard output is not a pipe.
    pub fn stdout() -> Option<Self> {
        pipe::fcntl_getpipe_size(io::stdout()).ok()?;
        // On a pipe's reading end, `vmsplice` would write to our memory.
        fcntl_getfl(io::stdout())
            .ok()
            .filter(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR))?;
        enlarge(PIPE_FOR_COPYING);
        Some(Self { stdout: io::stdout(), pages: None, refused: false })
    }
}

/// This may fail, and then the pipe is only slower.
fn enlarge(bytes: usize) {
    if pipe::fcntl_getpipe_size(io::stdout()).is_ok_and(|size| size < bytes) {
        let _ = pipe::fcntl_setpipe_size(io::stdout(), bytes);
    }
}

impl Sink for Pipe {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        self.stdout.write(text)
    }

    fn write_block(&mut self, id: BlockId, text: &[u8]) -> io::Result<()> {
        if self.pages.is_none() && !self.refused {
            self.pages = Pages::map().ok();
            enlarge(PIPE_FOR_LENDING);
        }
        let Some(mut rest) = self.pages.as_mut().and_then(|pages| pages.keep(id, text)) else {
            return self.stdout.write(text);
        };
        while !rest.is_empty() && !self.refused {
            #[allow(unsafe_code)]
            // SAFETY: into the writing end of a pipe, the call only reads the slice, which stays mapped
            // throughout. What the pipe reads later is unchanged, by the rule at the top of this file.
            let lent = unsafe {
                pipe::vmsplice(&self.stdout, &[IoSliceRaw::from_slice(rest)], SpliceFlags::empty())
            };
            match lent {
                Ok(bytes @ 1..) => rest = &rest[bytes..],
                // Whether the call is missing or the reader is gone, a plain write finds the truth.
                _ => self.refused = true,
            }
        }
        self.stdout.write(rest)
    }
}

impl Pages {
    fn map() -> io::Result<Self> {
        let map = MmapMut::map_anon(3 * HUGE_PAGE)?;
        let _ = map.advise(Advice::HugePage);
        let used = map.as_ptr().align_offset(HUGE_PAGE);
        Ok(Self { map, used, blocks: HashMap::new() })
    }

    /// The lasting copy of a block, unless there is no room for it.
    fn keep(&mut self, id: BlockId, text: &[u8]) -> Option<&[u8]> {
        if !self.blocks.contains_key(&id) {
            let place = self.used..self.used + text.len();
            self.map.get_mut(place.clone())?.copy_from_slice(text);
            self.used = place.end.next_multiple_of(4096);
            self.blocks.insert(id, place);
        }
        Some(&self.map[self.blocks[&id].clone()])
    }
}
