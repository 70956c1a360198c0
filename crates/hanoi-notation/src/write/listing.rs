//! Everything that `hanoi solve` prints: a head, a line for each move, and a tail.
//!
//! A listing knows its exact size and can begin at any byte. Shards, the disk check, resuming and the
//! parallel check of a part file all rest on those two abilities.

use std::collections::HashMap;
use std::{io, sync::Mutex};

use hanoi_solvers::{BigUint, Move, Moves, Names, Peg, Plan, Position, Strategy, internal::pool};

use super::{counter::Counter, lines::Lines, page::Page, sink::Sink};
use crate::towers;

/// Text is made in pieces of about this size: few system calls, and still in the processor's cache.
const CHUNK_BYTES: usize = 128 << 10;
const BLOCK_BYTES: usize = 256 << 10;
/// However many threads there are, their text in flight stays near this.
const IN_FLIGHT_BYTES: usize = 64 << 20;

/// Is told how many more moves are written.
pub type OnMoves<'a> = dyn FnMut(u64) + Send + 'a;

#[derive(Clone)]
pub struct Listing<'a> {
    pub plan: &'a Plan,
    pub head: Vec<u8>,
    pub moves: Moves,
    /// The number of the first of `moves`.
    pub first: BigUint,
    pub strategy: Strategy,
    pub lines: &'a Lines,
    /// The names to draw the towers with after each move, if that is wanted.
    pub towers: Option<&'a Names>,
    pub tail: Vec<u8>,
}

impl Listing<'_> {
    pub fn size(&self) -> BigUint {
        self.head.len() + self.size_of(self.moves.clone()) + self.tail.len()
    }

    fn size_of(&self, first_moves: Moves) -> BigUint {
        first_moves.remaining() * self.towers_length() + self.lines.size(first_moves, &self.first)
    }

    fn towers_length(&self) -> usize {
        self.towers.map_or(0, |names| towers_after_move(self.plan.puzzle().start(), names).len())
    }

    /// The same listing without its first `bytes`.
    pub fn skipping(&self, bytes: u64) -> Self {
        let mut rest = self.clone();
        let Some(bytes) = bytes.checked_sub(self.head.len() as u64).filter(|&bytes| bytes > 0)
        else {
            rest.head.drain(..bytes as usize);
            return rest;
        };
        // Bisect for the most moves whose lines lie wholly within the bytes.
        let size_of = |count: u64| self.size_of(self.moves.clone().split_at(count).0);
        let (mut fit, mut most) =
            (0, self.moves.remaining().try_into().map_or(bytes, |all: u64| all.min(bytes)));
        while fit < most {
            let middle = most - (most - fit) / 2;
            if size_of(middle) <= bytes.into() { fit = middle } else { most = middle - 1 }
        }
        // The cut falls in the next move's line, or else in the tail. That piece becomes the head.
        let (cut, moves) = rest.moves.split_at(fit).1.split_at(1u8);
        let tail = if cut.remaining() == BigUint::ZERO {
            std::mem::take(&mut rest.tail)
        } else {
            Vec::new()
        };
        let piece =
            Self { head: Vec::new(), moves: cut, first: &self.first + fit, tail, ..self.clone() };
        let mut head = Vec::new();
        piece.write(&mut head, 1, &mut |_| {}).expect("memory takes every write");
        let torn =
            usize::try_from(bytes - size_of(fit)).map_or(head.len(), |torn| torn.min(head.len()));
        head.drain(..torn);
        Self { head, first: piece.first + piece.moves.remaining(), moves, ..rest }
    }

    /// Leaves out the bytes that would separate the first move from one before it.
    pub fn drop_first_separator(&mut self, bytes: usize) {
        if bytes > 0 {
            let head = std::mem::take(&mut self.head);
            *self = self.skipping(bytes as u64);
            self.head.splice(..0, head);
        }
    }

    /// Whether the text is mostly copied from finished blocks, where more threads have nothing to do.
    pub fn is_copied(&self) -> bool {
        let repeats = self.plan.puzzle().pegs() == 3 && !Plan::needs_search(self.plan.puzzle());
        repeats && self.strategy == Strategy::Blocks && !self.lines.is_numbered()
    }

    /// Writes it all, and counts the moves as `progress`.
    pub fn write(
        &self,
        sink: &mut dyn Sink,
        threads: usize,
        progress: &mut OnMoves,
    ) -> io::Result<()> {
        sink.write(&self.head)?;
        match self.towers {
            Some(names) => self.write_with_towers(names, sink, progress)?,
            None if threads > 1 => {
                pool(threads)?.install(|| self.write_in_parallel(sink, progress))?
            }
            None if self.is_copied() => self.write_blocks(sink, progress)?,
            None => self.write_chunks(sink, progress)?,
        }
        sink.write(&self.tail)
    }

    /// How many lines make about so many bytes.
    fn moves_in(&self, bytes: usize) -> u64 {
        let digits =
            (&self.first + self.moves.remaining().min(u64::MAX.into())).bits() as usize * 3 / 10
                + 1;
        let samples = Peg::first(self.plan.puzzle().pegs())
            .map(|peg| self.lines.length(Move::new(1, peg, peg), digits));
        (bytes / samples.max().unwrap_or(0).max(1)).max(1) as u64
    }

    fn write_chunks(&self, sink: &mut dyn Sink, progress: &mut OnMoves) -> io::Result<()> {
        let (mut number, mut page) = (Counter::new(&self.first), Page::default());
        self.moves.clone().chunks(self.moves_in(CHUNK_BYTES)).try_for_each(|chunk| {
            progress(count(&chunk));
            page.clear();
            self.lines.render_all(chunk, &mut number, &mut page);
            sink.write(page.text())
        })
    }

    fn write_in_parallel(&self, sink: &mut dyn Sink, progress: &mut OnMoves) -> io::Result<()> {
        let (first, spare_pages) = (Counter::new(&self.first), Mutex::new(Vec::<Page>::new()));
        let spare_pages = || spare_pages.lock().expect("no thread panics while it holds the list");
        let render = |offset, chunk: Moves| {
            let (mut number, mut page) = (first.clone(), spare_pages().pop().unwrap_or_default());
            let moves = count(&chunk);
            number.add(offset);
            page.clear();
            self.lines.render_all(chunk, &mut number, &mut page);
            (moves, page)
        };
        let chunk_bytes = CHUNK_BYTES.min(IN_FLIGHT_BYTES / (8 * rayon::current_num_threads()));
        self.moves.clone().par_chunks(self.moves_in(chunk_bytes), render, |(moves, page)| {
            progress(moves);
            sink.write(page.text())?;
            spare_pages().push(page);
            Ok(())
        })
    }

    /// `blocks` as finished text: each repeated run is rendered once.
    fn write_blocks(&self, sink: &mut dyn Sink, progress: &mut OnMoves) -> io::Result<()> {
        let (mut finished, mut unused_number) = (HashMap::new(), Counter::new(&BigUint::ZERO));
        let mut loose = Page::default();
        for (id, block) in self.moves.clone().blocks(self.moves_in(BLOCK_BYTES)) {
            progress(count(&block));
            if let Some(id) = id {
                let page = finished.entry(id).or_insert_with(|| {
                    let mut page = Page::default();
                    self.lines.render_all(block, &mut unused_number, &mut page);
                    page
                });
                sink.write_block(id, page.text())?;
            } else {
                loose.clear();
                self.lines.render_all(block, &mut unused_number, &mut loose);
                sink.write(loose.text())?;
            }
        }
        Ok(())
    }

    fn write_with_towers(
        &self,
        names: &Names,
        sink: &mut dyn Sink,
        progress: &mut OnMoves,
    ) -> io::Result<()> {
        let mut position = self.plan.position_after(&self.first - 1u8).map_err(io::Error::other)?;
        let (mut number, mut page) = (Counter::new(&self.first), Page::default());
        for step in self.moves.clone() {
            position.apply(step);
            self.lines.render(&[step], &mut number, &mut page);
            page.push(towers_after_move(&position, names).as_bytes());
            progress(1);
            if page.text().len() >= CHUNK_BYTES {
                sink.write(page.text())?;
                page.clear();
            }
        }
        sink.write(page.text())
    }
}

fn towers_after_move(position: &Position, names: &Names) -> String {
    towers::list(position, names) + "\n"
}

fn count(chunk: &Moves) -> u64 {
    chunk.size_hint().0 as u64
}
