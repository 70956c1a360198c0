//! Random puzzles without repeats. All the unsolved puzzles of a kind are numbered, and the numbers are
//! shuffled. A seed must give the same puzzles in every release, so neither order may ever change.

use std::{collections::HashMap, iter::from_fn};

use crate::search::table::Distances;
use crate::{BigUint, Peg, Position, Puzzle, split_mix};

/// The unsolved puzzles of one kind. They take their disks, pegs and rule from the puzzle `like`.
pub struct Population {
    like: Puzzle,
    size: BigUint,
    starts: Starts,
}

enum Starts {
    /// Any position but the goal, of which there are `others`. The goal may vary too.
    Any {
        others: BigUint,
        is_goal_free: bool,
    },
    /// So far from the tower on this peg.
    ByFormula(Peg, BigUint),
    ByTable(Box<Distances>, u32),
}

impl Population {
    pub fn with_any_goal(like: &Puzzle) -> Self {
        let others = positions(like) - 1u8;
        Self::new(like, positions(like) * &others, Starts::Any { others, is_goal_free: true })
    }

    /// Those with the goal of `like`.
    pub fn with_goal(like: &Puzzle) -> Self {
        let others = positions(like) - 1u8;
        Self::new(like, others.clone(), Starts::Any { others, is_goal_free: false })
    }

    /// Those that are so many moves from the goal of `like`, if a formula or a table can list them.
    pub fn at_distance(like: &Puzzle, moves: &BigUint) -> Option<Self> {
        let (size, starts) = match like.goal().tower_peg().filter(|_| like.is_classic()) {
            Some(peg) => {
                let is_in_reach = moves.bits() <= like.disks().into();
                let size = BigUint::from(is_in_reach) << moves.count_ones();
                (size, Starts::ByFormula(peg, moves.clone()))
            }
            None => {
                let (table, moves) = (Distances::new(like)?, moves.try_into().unwrap_or(u32::MAX));
                (table.count_at(moves).into(), Starts::ByTable(table.into(), moves))
            }
        };
        // The one position at distance 0 is solved.
        Some(Self::new(like, if moves.bits() == 0 { BigUint::ZERO } else { size }, starts))
    }

    fn new(like: &Puzzle, size: BigUint, starts: Starts) -> Self {
        Self { like: like.clone(), size, starts }
    }

    pub fn size(&self) -> &BigUint {
        &self.size
    }

    /// All of them, in a random order. It is Fisher and Yates's shuffle, which keeps only the numbers
    /// that have left their places.
    pub fn shuffled(&self, seed: u64) -> impl Iterator<Item = Puzzle> {
        let (mut left, mut moved, mut draws) = (self.size.clone(), HashMap::new(), 1..);
        from_fn(move || {
            (left.bits() > 0).then(|| {
                // With 64 bits to spare, the remainder favours no number to any extent that could show.
                let words = draws.by_ref().take(left.bits().div_ceil(64) as usize + 1);
                let bytes = Vec::from_iter(words.flat_map(|n| split_mix(seed, n).to_le_bytes()));
                let place = BigUint::from_bytes_le(&bytes) % &left;
                left -= 1u8;
                let last = moved.remove(&left).unwrap_or_else(|| left.clone());
                let number = match place == left {
                    true => last,
                    false => moved.insert(place.clone(), last).unwrap_or(place),
                };
                self.puzzle(number)
            })
        })
    }

    fn puzzle(&self, number: BigUint) -> Puzzle {
        let mut goal = self.like.goal().clone();
        let start = match &self.starts {
            Starts::Any { others, is_goal_free } => {
                if *is_goal_free {
                    goal = self.position(&(&number / others));
                }
                // The last position stands in for the goal.
                let start = self.position(&(number % others));
                if start == goal { self.position(others) } else { start }
            }
            Starts::ByFormula(peg, moves) => self.away_from(*peg, moves, &number),
            Starts::ByTable(table, moves) => {
                let start = number.try_into().ok().and_then(|n| table.position_at(*moves, n));
                start.expect("the number is below the size")
            }
        };
        self.like.between(start, goal).expect("both have the disks and pegs of the puzzle")
    }

    /// The digits of the number are the pegs of the disks, the lowest for the smallest.
    fn position(&self, number: &BigUint) -> Position {
        let mut digits = number.to_radix_le(self.like.pegs() as u32);
        digits.resize(self.like.disks() as usize, 0);
        Position::from_smallest_first(digits.into_iter().filter_map(|digit| Peg::new(digit.into())))
    }

    /// Each bit of the distance says whether a disk is off its target. One that is off is on either of the
    /// other two pegs, as the next bit of `choices` says, and the smaller disks' target is then the third.
    fn away_from(&self, mut target: Peg, distance: &BigUint, choices: &BigUint) -> Position {
        let (mut pegs, mut chosen) = (Vec::new(), 0);
        for bit in (0..self.like.disks().into()).rev() {
            let mut peg = target;
            if distance.bit(bit) {
                let others = Vec::from_iter(Peg::first(3).filter(|&other| other != target));
                let choice = usize::from(choices.bit(chosen));
                (peg, target, chosen) = (others[choice], others[1 - choice], chosen + 1);
            }
            pegs.push(peg);
        }
        Position::from_smallest_first(pegs.into_iter().rev())
    }
}

fn positions(puzzle: &Puzzle) -> BigUint {
    BigUint::from(puzzle.pegs()).pow(puzzle.disks())
}
