use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

use num_bigint::BigInt;

use crate::{BigUint, PlanError};

/// Move numbers, from 1: `..`, `5..`, `..=10`, `..11`, `5..=10` or `5..11`, of any integer type or [`BigUint`].
pub trait MoveRange: sealed::Ends {}

impl<R: sealed::Ends> MoveRange for R {}

mod sealed {
    pub trait Ends {
        /// The first and the last move, where they are given.
        fn ends(self) -> (Option<super::BigInt>, Option<super::BigInt>);
    }
}

impl sealed::Ends for RangeFull {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        (None, None)
    }
}

impl<T: Into<BigInt>> sealed::Ends for RangeFrom<T> {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        (Some(self.start.into()), None)
    }
}

impl<T: Into<BigInt>> sealed::Ends for RangeToInclusive<T> {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        (None, Some(self.end.into()))
    }
}

impl<T: Into<BigInt>> sealed::Ends for RangeTo<T> {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        (None, Some(self.end.into() - 1))
    }
}

impl<T: Into<BigInt>> sealed::Ends for RangeInclusive<T> {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        let (first, last) = self.into_inner();
        (Some(first.into()), Some(last.into()))
    }
}

impl<T: Into<BigInt>> sealed::Ends for Range<T> {
    fn ends(self) -> (Option<BigInt>, Option<BigInt>) {
        (Some(self.start.into()), Some(self.end.into() - 1))
    }
}

/// How many moves of a solution come before the range, and how many are in it, which may be none.
pub(crate) fn skip_and_count(
    range: impl MoveRange,
    length: &BigUint,
) -> Result<(BigUint, BigUint), PlanError> {
    let (first, last) = range.ends();
    let first = first.unwrap_or_else(|| 1.into());
    let last = last.unwrap_or_else(|| length.clone().into());
    let within = |moves: &BigInt, number: &BigInt| {
        let moves = moves.to_biguint().filter(|moves| moves <= length);
        moves
            .ok_or_else(|| PlanError::NoSuchMove { number: number.clone(), length: length.clone() })
    };
    let (skip, end) = (within(&(&first - 1), &first)?, within(&last, &last)?);
    if end < skip {
        return Err(PlanError::Backwards { first, last });
    }
    let count = end - &skip;
    Ok((skip, count))
}
