//! Breadth-first search, for any rule, pegs, start and goal.
//!
//! Ties are broken by an order that must never change, since stored outputs depend on it: each ring of
//! positions is visited from the lowest [number](super::graph) up, and a position keeps the first move
//! that reaches it.

use super::budget::Budget;
use super::graph::{Arrival, Graph, ones};
use crate::{Move, Peg, PlanError, Position, Puzzle, Rule, SEARCH_LIMIT, Transfer};

const UNSEEN: Arrival = 0;
/// A search asks whether it may go on each time that it has visited so many positions.
const VISITS_PER_CHECK: usize = 1 << 14;

/// A shortest solution, found from the rules alone. Where several tie, it may not be the
/// [`Plan`](crate::Plan)'s.
pub fn search(puzzle: &Puzzle) -> Result<Vec<Move>, PlanError> {
    search_with(puzzle, |_| {})
}

/// The moves of a tower on three pegs. Its shortest solution is unique, so they are the plan's.
pub(crate) fn search_tower(
    transfer: Transfer,
    rule: Rule,
    on_ring: impl FnMut(Tally),
) -> Result<Vec<Move>, PlanError> {
    // The tower's pegs may be any three of 26. The search calls them A, B and C, in the same order.
    let mut pegs = transfer.circle();
    pegs.sort();
    let on = |peg| {
        let place = Peg::first(3).find(|place| pegs[place.index()] == peg);
        Position::tower(transfer.disks(), place.expect("it is one of the three"))
    };
    let mut moves =
        search_with(&Puzzle::new(on(transfer.from), on(transfer.to), 3, rule)?, on_ring)?;
    for step in &mut moves {
        *step = transfer.move_of(step.disk(), pegs[step.from().index()], pegs[step.to().index()]);
    }
    Ok(moves)
}

/// How far a search has got, each time that it completes a ring.
pub(crate) struct Tally {
    pub frontier: usize,
    pub seen: usize,
    pub positions: usize,
}

/// The number of positions of a puzzle, if it is within the limit.
pub(crate) fn positions(puzzle: &Puzzle) -> Result<usize, PlanError> {
    let (pegs, disks) = (puzzle.pegs(), puzzle.disks());
    let positions = pegs.checked_pow(disks).filter(|&positions| positions <= SEARCH_LIMIT as usize);
    positions.ok_or(PlanError::SearchTooLarge { pegs, disks })
}

/// A byte a position for the way back, and a bit a position for each of two rings.
pub(crate) fn memory(positions: usize) -> usize {
    positions.saturating_add(positions / 4)
}

pub(crate) fn search_with(
    puzzle: &Puzzle,
    on_ring: impl FnMut(Tally),
) -> Result<Vec<Move>, PlanError> {
    explore(puzzle, on_ring, |_| Ok(()))
}

pub(super) fn search_within(puzzle: &Puzzle, budget: &mut Budget) -> Result<Vec<Move>, PlanError> {
    let held = memory(positions(puzzle)?);
    budget.check(held)?;
    let check = |distance| {
        budget.prove(distance + 1);
        budget.check(held + distance * size_of::<Move>())
    };
    explore(puzzle, |_| {}, check)
}

/// `check` is told of a distance that the goal lies beyond, and may end the search.
fn explore(
    puzzle: &Puzzle,
    mut on_ring: impl FnMut(Tally),
    mut check: impl FnMut(usize) -> Result<(), PlanError>,
) -> Result<Vec<Move>, PlanError> {
    let positions = positions(puzzle)?;
    let graph = Graph::new(puzzle);
    let (start, goal) = (graph.pack(puzzle.start()), graph.pack(puzzle.goal()));
    let mut arrivals: Vec<Arrival> = vec![UNSEEN; positions];
    let (mut ring, mut next_ring) = (Ring::new(positions), Ring::new(positions));
    let (mut seen, mut visits, mut distance) = (1, 0, 0);
    arrivals[start as usize] = Arrival::MAX;
    ring.insert(start);
    // Under every rule each position can be reached from each other, so the goal does turn up.
    while arrivals[goal as usize] == UNSEEN {
        let mut frontier = 0;
        ring.drain(|position| {
            graph.each_neighbour(position, |neighbour, arrival| {
                if arrivals[neighbour as usize] == UNSEEN {
                    arrivals[neighbour as usize] = arrival;
                    next_ring.insert(neighbour);
                    frontier += 1;
                }
            });
            visits += 1;
            if visits % VISITS_PER_CHECK == 0 { check(distance) } else { Ok(()) }
        })?;
        std::mem::swap(&mut ring, &mut next_ring);
        seen += frontier;
        distance += 1;
        on_ring(Tally { frontier, seen, positions });
    }
    drop((ring, next_ring));

    let mut moves = vec![Move::default(); distance];
    let mut position = goal;
    for slot in moves.iter_mut().rev() {
        (*slot, position) = graph.step_back(position, arrivals[position as usize]);
    }
    Ok(moves)
}

/// The positions at one distance from the start. Bits keep the widest ring small, and the list of
/// words in use keeps the narrowest quick.
struct Ring {
    words: Vec<u64>,
    used: Vec<u32>,
}

impl Ring {
    fn new(positions: usize) -> Self {
        Self { words: vec![0; positions.div_ceil(64)], used: Vec::new() }
    }

    fn insert(&mut self, position: u32) {
        let word = &mut self.words[position as usize / 64];
        if *word == 0 {
            self.used.push(position / 64);
        }
        *word |= 1 << (position % 64);
    }

    /// Empties the ring, from the lowest position up.
    fn drain(
        &mut self,
        mut visit: impl FnMut(u32) -> Result<(), PlanError>,
    ) -> Result<(), PlanError> {
        self.used.sort_unstable();
        for index in self.used.drain(..) {
            ones(std::mem::take(&mut self.words[index as usize]))
                .try_for_each(|bit| visit(index * 64 + bit))?;
        }
        Ok(())
    }
}
