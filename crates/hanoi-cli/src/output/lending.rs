//! The fast path into a pipe on Linux: `vmsplice` lends the pipe our pages, so the kernel copies nothing.
//!
//! A reader may splice those pages onward, so they can be in use long after the pipe looks empty, even
//! after we exit. Hence the one rule here: a byte that has been lent is never written again. The pages
//! are mapped for this purpose alone and only appended to. Unmapping them is safe, since the kernel keeps
//! a lent page alive.

use std::{collections::HashMap, fs, io, ops::Range};

use hanoi_notation::write::sink::Sink;
use hanoi_solvers::BlockId;
use memmap2::{Advice, MmapMut};
use rustix::fs::{OFlags, fcntl_getfl};
use rustix::pipe::{self, IoSliceRaw, SpliceFlags};

const HUGE_PAGE: usize = 2 << 20;
const PIPE_BYTES: usize = 1 << 20;
/// A shorter text is not worth a page.
const LEAST_LENT: usize = 32 << 10;

pub struct Pipe {
    /// Texts that come again: stored once, and lent every time.
    lasting: Pages,
    blocks: HashMap<BlockId, Range<usize>>,
    /// Texts that come once. Copying them to a fresh huge page and lending that is twice as fast as
    /// `write`, which copies under the lock that the reader needs. With small pages it is slower.
    passing: Option<Pages>,
    refused: bool,
}

impl Pipe {
    /// `None` if standard output is not a pipe.
    pub fn stdout() -> Option<Self> {
        let size = pipe::fcntl_getpipe_size(io::stdout()).ok()?;
        // On a pipe's reading end, `vmsplice` would write to our memory.
        fcntl_getfl(io::stdout())
            .ok()
            .filter(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR))?;
        // Where this fails, writer and reader only take more turns.
        let _ = pipe::fcntl_setpipe_size(io::stdout(), size.max(PIPE_BYTES));
        let setting = fs::read_to_string("/sys/kernel/mm/transparent_hugepage/enabled");
        let has_huge_pages = setting.is_ok_and(|setting| !setting.contains("[never]"));
        let passing = has_huge_pages.then(Pages::map).flatten();
        Some(Self { lasting: Pages::map()?, blocks: HashMap::new(), passing, refused: false })
    }
}

impl Sink for Pipe {
    fn write(&mut self, text: &[u8]) -> io::Result<()> {
        if let Some(pages) =
            self.passing.as_mut().filter(|_| text.len() >= LEAST_LENT && !self.refused)
        {
            let place = pages.append(text).or_else(|| {
                *pages = Pages::map()?;
                pages.append(text)
            });
            if let Some(place) = place {
                return pages.lend(place, &mut self.refused);
            }
        }
        io::stdout().write(text)
    }

    fn write_block(&mut self, id: BlockId, text: &[u8]) -> io::Result<()> {
        let Some(place) = self.blocks.get(&id).cloned().or_else(|| self.lasting.append(text))
        else {
            return self.write(text);
        };
        self.blocks.insert(id, place.clone());
        self.lasting.lend(place, &mut self.refused)
    }
}

/// Room for one huge page, which takes no memory until it is written.
struct Pages {
    map: MmapMut,
    free: Range<usize>,
}

impl Pages {
    fn map() -> Option<Self> {
        let map = MmapMut::map_anon(2 * HUGE_PAGE).ok()?;
        let start = map.as_ptr().align_offset(HUGE_PAGE);
        let _ = map.advise(Advice::HugePage);
        Some(Self { map, free: start..start + HUGE_PAGE })
    }

    /// Stores a text and returns its place, unless there is no room.
    fn append(&mut self, text: &[u8]) -> Option<Range<usize>> {
        self.map[self.free.clone()].get_mut(..text.len())?.copy_from_slice(text);
        let place = self.free.start..self.free.start + text.len();
        self.free.start = place.end.next_multiple_of(4096);
        Some(place)
    }

    fn lend(&self, place: Range<usize>, refused: &mut bool) -> io::Result<()> {
        let mut rest = &self.map[place];
        while !rest.is_empty() && !*refused {
            let slices = [IoSliceRaw::from_slice(rest)];
            #[allow(unsafe_code)]
            // SAFETY: into the writing end of a pipe, the call only reads the slice, which stays mapped
            // throughout. What the pipe reads later is unchanged, by the rule at the top of this file.
            match unsafe { pipe::vmsplice(io::stdout(), &slices, SpliceFlags::empty()) } {
                Ok(bytes @ 1..) => rest = &rest[bytes..],
                // Whether the call is forbidden or the reader is gone, a plain write finds the truth.
                _ => *refused = true,
            }
        }
        io::stdout().write(rest)
    }
}
