//! The buffer that every contestant writes its moves to.

use hanoi_solvers::Move;

/// 8 KB of moves, which stay in the processor's fastest cache. It is aligned as a cache line, so that
/// luck with the address is not part of the figures.
#[repr(align(64))]
pub struct Buffer(pub [Move; Buffer::MOVES]);

impl Buffer {
    pub const MOVES: usize = 2048;

    pub fn boxed() -> Box<Self> {
        Box::new(Self([Move::default(); _]))
    }
}

/// Takes the moves of a contestant that runs from move 1. See [`Race::enter_whole`](crate::Race::enter_whole).
pub struct Out<'a> {
    buffer: &'a mut Buffer,
    length: usize,
    take: &'a mut dyn FnMut(&[Move]),
}

impl<'a> Out<'a> {
    /// Hands over the next move.
    #[inline]
    pub fn push(&mut self, step: Move) {
        self.buffer.0[self.length % Buffer::MOVES] = step;
        self.length += 1;
        if self.length == Buffer::MOVES {
            self.flush();
        }
    }

    pub(crate) fn new(buffer: &'a mut Buffer, take: &'a mut dyn FnMut(&[Move])) -> Self {
        Self { buffer, length: 0, take }
    }

    #[cold]
    pub(crate) fn flush(&mut self) {
        (self.take)(&self.buffer.0[..std::mem::take(&mut self.length)]);
    }
}
