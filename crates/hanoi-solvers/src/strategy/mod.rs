//! The strategies, a file each. A file is a lesson: the idea, the step, and then how to start in the middle.

mod alternating;
mod bitwise;
mod blocks;
mod gray;
mod idle;
mod method;
mod piles;
mod recursive;
mod search;
mod stack;
mod state;
mod substitution;
mod vector;

use std::{fmt, str::FromStr};

pub use self::{state::State, vector::VECTOR_WIDTHS};

use self::method::Method;
use crate::{Move, PlanError, Transfer};

/// A way to compute the moves of a [`Transfer`]. All of them make the same moves.
///
/// To run any of them in parallel, see [`Moves::par_chunks`](crate::Moves::par_chunks).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The textbook recursion.
    Recursive,
    /// The same tree of calls, on an explicit stack.
    Stack,
    /// The smallest disk circles on odd moves, and the even moves are forced.
    Alternating,
    /// A Gray code, whose flipped bit names the disk.
    Gray,
    /// Each move from its number alone.
    Bitwise,
    /// Three repeated runs, made once and then copied. The fastest.
    #[default]
    Blocks,
    /// Breadth-first search through all positions, for towers of up to 16 disks.
    Search,
    /// One peg sits out in turn, and between the other two only one move is legal.
    Idle,
    /// Moves as letters, which a fixed rule replaces by two in each round.
    Substitution,
    /// Each move from its number, many at once in the processor's vector lanes.
    Vector,
}

impl Strategy {
    /// The one list of strategies, which drives the command, the tests and the benchmarks.
    pub const ALL: &[Self] = &[
        Self::Recursive,
        Self::Stack,
        Self::Alternating,
        Self::Idle,
        Self::Gray,
        Self::Bitwise,
        Self::Vector,
        Self::Substitution,
        Self::Blocks,
        Self::Search,
    ];

    const fn method(self) -> &'static Method {
        match self {
            Self::Recursive => &recursive::METHOD,
            Self::Stack => &stack::METHOD,
            Self::Alternating => &alternating::METHOD,
            Self::Gray => &gray::METHOD,
            Self::Bitwise => &bitwise::METHOD,
            Self::Blocks => &blocks::METHOD,
            Self::Search => &search::METHOD,
            Self::Idle => &idle::METHOD,
            Self::Substitution => &substitution::METHOD,
            Self::Vector => &vector::METHOD,
        }
    }

    /// The strategy's name, in lower case.
    pub const fn name(self) -> &'static str {
        self.method().name
    }

    /// Another name that people know it by.
    pub(crate) const fn alias(self) -> Option<&'static str> {
        match self {
            Self::Alternating => Some("iterative"),
            Self::Bitwise => Some("closed-form"),
            _ => None,
        }
    }

    /// The tallest transfer that the strategy takes.
    pub const fn max_disks(self) -> u32 {
        match self {
            Self::Search => search::MAX_DISKS,
            _ => Transfer::MAX_DISKS,
        }
    }

    /// Fills `out` with the moves that follow the first `skip`, without making those.
    ///
    /// # Panics
    /// If the transfer ends before `out` is full, or has more than [`max_disks`](Self::max_disks).
    #[inline]
    pub fn fill(self, transfer: Transfer, skip: u64, out: &mut [Move]) {
        self.check(transfer, skip, out.len());
        if !out.is_empty() {
            self.fill_within(transfer, skip, out);
        }
    }

    /// Drops what the strategy keeps from one call to the next, so that the race can time a first call.
    /// It is no promise.
    #[doc(hidden)]
    pub fn forget(self) {
        if self == Self::Blocks {
            blocks::forget();
        }
    }

    /// What the strategy has in hand as it makes each move after the first `skip`.
    ///
    /// # Panics
    /// If the transfer has fewer than `skip` moves, or more than [`max_disks`](Self::max_disks).
    pub fn states(self, transfer: Transfer, skip: u64) -> Box<dyn Iterator<Item = State>> {
        self.check(transfer, skip, 0);
        (self.method().states)(transfer, skip)
    }

    /// The bytes of state that the strategy holds while it works on a transfer, without the output.
    pub fn memory(self, transfer: Transfer) -> usize {
        (self.method().memory)(transfer)
    }

    #[inline]
    fn check(self, transfer: Transfer, skip: u64, moves: usize) {
        assert!(transfer.disks() <= self.max_disks(), "too many disks for {self}");
        let end = skip.checked_add(moves as u64);
        assert!(end.is_some_and(|end| end <= transfer.length()), "past the end of the transfer");
    }
}

/// Whatever computes the transfers of a plan: a strategy, or a contestant in a race.
pub(crate) trait Filler: Copy {
    /// Like [`Strategy::fill`], for one move or more that are known to lie within the transfer.
    fn fill_within(self, transfer: Transfer, skip: u64, out: &mut [Move]);
}

impl Filler for Strategy {
    #[inline]
    fn fill_within(self, transfer: Transfer, skip: u64, out: &mut [Move]) {
        (self.method().fill)(transfer, skip, out);
    }
}

impl<F: Fn(Transfer, u64, &mut [Move]) + ?Sized> Filler for &F {
    #[inline]
    fn fill_within(self, transfer: Transfer, skip: u64, out: &mut [Move]) {
        self(transfer, skip, out);
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = PlanError;

    fn from_str(name: &str) -> Result<Self, PlanError> {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        let found =
            Self::ALL.iter().find(|one| is_it(one.name()) || one.alias().is_some_and(is_it));
        found.copied().ok_or_else(|| PlanError::UnknownStrategy { name: name.to_owned() })
    }
}
