//! The distance from every position of a small puzzle to its goal.

use std::{fmt, iter::from_fn};

use super::graph::Graph;
use crate::{Move, Position, Puzzle};

/// The distances to one goal, found by a breadth-first search backwards from it.
pub struct Distances {
    puzzle: Puzzle,
    graph: Graph,
    /// By each position's number.
    distances: Vec<u32>,
    /// The numbers of the positions, nearest first, and lowest first among the equally near.
    nearest_first: Vec<u32>,
}

impl Distances {
    /// The most positions that a table holds, 4^10. It then takes 8 MB.
    pub const LIMIT: usize = 1 << 20;

    /// The table for a puzzle's goal, rule and pegs, unless it has too many positions.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let positions = puzzle.pegs().checked_pow(puzzle.disks()).filter(|&n| n <= Self::LIMIT)?;
        let graph = Graph::backwards(puzzle);
        let mut distances = vec![u32::MAX; positions];
        let mut nearest_first = vec![graph.pack(puzzle.goal())];
        distances[nearest_first[0] as usize] = 0;
        let mut ring = 0..1;
        while !ring.is_empty() {
            for index in ring.clone() {
                let position = nearest_first[index];
                graph.each_neighbour(position, |neighbour, _| {
                    if distances[neighbour as usize] == u32::MAX {
                        distances[neighbour as usize] = distances[position as usize] + 1;
                        nearest_first.push(neighbour);
                    }
                });
            }
            ring = ring.end..nearest_first.len();
            nearest_first[ring.clone()].sort_unstable();
        }
        Some(Self { puzzle: puzzle.clone(), graph, distances, nearest_first })
    }

    /// The fewest moves from a position of the puzzle to the goal.
    pub fn of(&self, position: &Position) -> u32 {
        self.distances[self.graph.pack(position) as usize]
    }

    /// The distance of the positions that are farthest from the goal.
    pub fn greatest(&self) -> u32 {
        self.nearest_first.last().map_or(0, |&farthest| self.distances[farthest as usize])
    }

    /// How many positions are at this distance.
    pub fn count_at(&self, distance: u32) -> usize {
        self.ring(distance).len()
    }

    /// One of the positions at this distance. They are in alphabetical order, and `index` is from 0.
    pub fn position_at(&self, distance: u32, index: usize) -> Option<Position> {
        self.ring(distance).get(index).map(|&number| self.graph.unpack(number))
    }

    /// A shortest way from a position of the puzzle to the goal.
    pub(crate) fn moves_from(&self, mut position: Position) -> Vec<Move> {
        let closer = || {
            let here = self.of(&position);
            let after = |step| {
                let mut after = position.clone();
                after.apply(step);
                after
            };
            let step = self.puzzle.legal_moves(&position).find(|&m| self.of(&after(m)) < here)?;
            position.apply(step);
            Some(step)
        };
        from_fn(closer).collect()
    }

    fn ring(&self, distance: u32) -> &[u32] {
        let of = |&number: &u32| self.distances[number as usize];
        let rest = &self.nearest_first[self.nearest_first.partition_point(|n| of(n) < distance)..];
        &rest[..rest.partition_point(|number| of(number) == distance)]
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Distances(to {})", self.puzzle.goal())
    }
}
