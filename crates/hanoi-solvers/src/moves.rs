use std::{collections::BTreeMap, iter::FusedIterator, sync::Arc};

use crate::plan::cursor::{Cursor, Span};
use crate::plan::{grammar::Grammar, task::Task};
use crate::{BigInt, BigUint, Move, Strategy};

/// How many moves the iterator computes at a time.
const READ_AHEAD: u64 = 1024;

/// A range of a solution, from [`Plan::moves`](crate::Plan::moves). Its memory does not grow with the range.
#[derive(Clone, Debug)]
pub struct Moves {
    grammar: Arc<Grammar>,
    strategy: Strategy,
    cursor: Cursor,
    /// The moves of the range that lie beyond the cursor.
    beyond: BigUint,
    /// The iterator's moves that lie before the cursor, the next one last.
    ahead: Vec<Move>,
}

/// Within one plan, blocks with equal ids hold equal moves. See [`Moves::blocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockId(Task);

impl Moves {
    pub(crate) fn new(
        grammar: Arc<Grammar>,
        strategy: Strategy,
        cursor: Cursor,
        count: BigUint,
    ) -> Self {
        Self { grammar, strategy, cursor, beyond: count, ahead: Vec::new() }
    }

    /// How many moves are still to come.
    pub fn remaining(&self) -> BigUint {
        &self.beyond + self.ahead.len()
    }

    /// Writes the next moves into `buffer` and returns them. They fill it unless the range ends.
    pub fn fill<'a>(&mut self, buffer: &'a mut [Move]) -> &'a [Move] {
        let mut filled = 0;
        while filled < buffer.len()
            && let Some(span) = self.next_span(u64::MAX, (buffer.len() - filled) as u64)
        {
            let out = &mut buffer[filled..][..span.length as usize];
            self.grammar.fill(self.strategy, span.task, span.skip, out);
            filled += out.len();
        }
        &buffer[..filled]
    }

    /// The first `count` moves (or all, if there are fewer) and the rest, without computing any.
    pub fn split_at(mut self, count: impl Into<BigInt>) -> (Self, Self) {
        self.unread();
        let count = count.into().to_biguint().unwrap_or_default().min(self.beyond.clone());
        let head = Self { beyond: count.clone(), ..self.clone() };
        self.beyond -= &count;
        self.cursor.advance(&self.grammar, count, u64::MAX, |_| {});
        (head, self)
    }

    /// Cuts the range into chunks of up to `most` moves (at least one), without computing any.
    pub fn chunks(mut self, most: u64) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            self.next_span(u64::MAX, most.max(1)).map(|span| self.only(span))
        })
    }

    /// Cuts the range where the solution repeats itself, into blocks of up to `most` moves (at least one).
    ///
    /// A large block that is the whole move of a tower comes with an id, so that whatever is made of it,
    /// such as its text, can be kept and used again. On three pegs there are a dozen ids at most.
    pub fn blocks(mut self, most: u64) -> impl Iterator<Item = (Option<BlockId>, Self)> {
        std::iter::from_fn(move || {
            let span = self.next_span(most.max(1), u64::MAX)?;
            let whole = self.grammar.short_length(span.task) == Some(span.length);
            let repeats = whole && span.length > most / 4 && matches!(span.task, Task::Tower(_));
            Some((repeats.then_some(BlockId(span.task)), self.only(span)))
        })
    }

    /// The sum of `weight` over the moves, such as their size as text, without computing them.
    pub fn total(mut self, weight: impl Fn(Move) -> u64) -> BigUint {
        self.unread();
        // How often each task occurs. The largest hands its count down to its parts, until moves are left.
        let mut counts = BTreeMap::<Task, BigUint>::new();
        self.cursor.advance(&self.grammar, BigUint::ZERO, 1, |_| {});
        self.cursor
            .advance(&self.grammar, self.beyond, 1, |task| *counts.entry(task).or_default() += 1u8);
        let mut total = BigUint::ZERO;
        while let Some((task, count)) = counts.pop_last() {
            let mut own = 0u128;
            let mut add = |step| own += u128::from(weight(step));
            match task {
                Task::Move(step) => add(step),
                Task::Found { start, length } => {
                    self.grammar.stretch(start, length).iter().copied().for_each(add)
                }
                Task::Tower(_) => self.grammar.each_part(task, |part| match part {
                    Task::Move(step) => add(step),
                    _ => *counts.entry(part).or_default() += &count,
                }),
            }
            total += count * own;
        }
        total
    }

    #[inline(always)]
    fn next_span(&mut self, grain: u64, most: u64) -> Option<Span> {
        self.unread();
        let most = u64::try_from(&self.beyond).map_or(most, |beyond| beyond.min(most));
        (most > 0).then(|| {
            let span = self.cursor.take(&self.grammar, grain, most);
            self.beyond -= span.length;
            span
        })
    }

    /// Gives back what the iterator has read ahead. That all came from the cursor's current task.
    #[inline]
    fn unread(&mut self) {
        if !self.ahead.is_empty() {
            self.cursor.made -= self.ahead.len() as u64;
            self.beyond += self.ahead.len();
            self.ahead.clear();
        }
    }

    fn only(&self, span: Span) -> Self {
        let cursor = Cursor { pending: vec![span.task], made: span.skip };
        Self::new(Arc::clone(&self.grammar), self.strategy, cursor, span.length.into())
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.ahead.is_empty() {
            let span = self.next_span(u64::MAX, READ_AHEAD)?;
            self.ahead.resize(span.length as usize, Move::default());
            self.grammar.fill(self.strategy, span.task, span.skip, &mut self.ahead);
            self.ahead.reverse();
        }
        self.ahead.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining()).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Moves {}
