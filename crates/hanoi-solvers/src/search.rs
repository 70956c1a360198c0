//! Breadth-first search, for any rule, pegs, start and goal.
//!
//! A position is packed as a number in base P, for P pegs, with the largest disk's peg as the highest
//! digit. Ties are broken by an order that must never change, since stored outputs depend on it: each
//! ring of positions is visited from the lowest number up, and a position keeps the first move that
//! reaches it.

use std::iter::successors;

use crate::{Move, Peg, PlanError, Position, Puzzle, Rule, SEARCH_LIMIT, Transfer};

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
    mut on_ring: impl FnMut(Tally),
) -> Result<Vec<Move>, PlanError> {
    let positions = positions(puzzle)?;
    let graph = Graph::new(puzzle);
    let (start, goal) = (graph.pack(puzzle.start()), graph.pack(puzzle.goal()));
    let mut arrivals: Vec<Arrival> = vec![UNSEEN; positions];
    let (mut ring, mut next_ring) = (Ring::new(positions), Ring::new(positions));
    let (mut seen, mut distance) = (1, 0);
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
        });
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

/// Which disk moved last and where from, as `disk × P + peg`. Within the limit that fits a byte.
type Arrival = u8;
const UNSEEN: Arrival = 0;

struct Graph {
    pegs: u32,
    /// The value of each disk's digit, smallest disk first.
    weights: Vec<u32>,
    /// For each peg, a bit for each peg that the rule lets a disk go to.
    targets: Vec<u32>,
}

impl Graph {
    fn new(puzzle: &Puzzle) -> Self {
        let pegs = puzzle.pegs();
        let targets = |from| {
            let allowed = Peg::first(pegs).filter(|&to| puzzle.rule().allows(from, to, pegs));
            allowed.map(|to| 1 << to.index()).sum::<u32>()
        };
        Self {
            pegs: pegs as u32,
            weights: (0..puzzle.disks()).map(|index| (pegs as u32).pow(index)).collect(),
            targets: Peg::first(pegs).map(targets).collect(),
        }
    }

    fn pack(&self, position: &Position) -> u32 {
        position
            .smallest_first()
            .iter()
            .zip(&self.weights)
            .map(|(peg, weight)| peg.index() as u32 * weight)
            .sum()
    }

    /// From the smallest disk up, each may move between pegs that no smaller disk has taken.
    fn each_neighbour(&self, position: u32, mut visit: impl FnMut(u32, Arrival)) {
        let (mut digits, mut free) = (position, (1u32 << self.pegs) - 1);
        for (disk, weight) in (1..).zip(&self.weights) {
            let from = digits % self.pegs;
            digits /= self.pegs;
            if free & 1 << from != 0 {
                free ^= 1 << from;
                for to in ones((self.targets[from as usize] & free).into()) {
                    visit(
                        position - from * weight + to * weight,
                        (disk * self.pegs + from) as Arrival,
                    );
                }
                if free & free.wrapping_sub(1) == 0 {
                    return; // A move needs two free pegs.
                }
            }
        }
    }

    /// The move that reached a position, and the position before it.
    fn step_back(&self, position: u32, arrival: Arrival) -> (Move, u32) {
        let (disk, from) = (u32::from(arrival) / self.pegs, u32::from(arrival) % self.pegs);
        let weight = self.weights[disk as usize - 1];
        let to = position / weight % self.pegs;
        let peg = |digit| Peg::new(digit as usize).expect("a digit is a peg");
        (Move::new(disk, peg(from), peg(to)), position - to * weight + from * weight)
    }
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
    fn drain(&mut self, mut visit: impl FnMut(u32)) {
        self.used.sort_unstable();
        for index in self.used.drain(..) {
            ones(std::mem::take(&mut self.words[index as usize]))
                .for_each(|bit| visit(index * 64 + bit));
        }
    }
}

/// The places of the 1 bits, lowest first.
fn ones(bits: u64) -> impl Iterator<Item = u32> {
    let rests = successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(u64::trailing_zeros)
}
