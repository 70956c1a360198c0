use std::sync::{Arc, OnceLock};

use crate::{BigUint, Move, MoveRange, Moves, Plan, PlanError, Position, Puzzle};
use crate::{range::Range, search::table::Distances, way::Way};

/// Walks beside someone's legal moves, and notices the first that does not bring the goal closer.
///
/// It keeps in step with a plan, and measures a distance only where the two part. It never searches:
/// what only a search could tell stays unknown.
///
/// ```
/// use hanoi_solvers::{Guide, Plan, Puzzle};
///
/// let mut guide = Guide::new(&Plan::new(&Puzzle::tower(2)?)?, ..)?;
/// guide.follow(&["1 A B".parse()?, "1 B C".parse()?]);
/// assert_eq!((guide.first_wasted(), guide.better_move()), (Some(2), Some("2 A C".parse()?)));
/// assert_eq!(guide.remaining(&"AC".parse()?), Some(3u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guide {
    puzzle: Puzzle,
    shortest: BigUint,
    followed: u64,
    /// A shortest way on and its moves, for as long as every move is known to have been on one.
    course: Option<(Way, Moves)>,
    first_wasted: Option<(u64, Option<Move>)>,
    /// Only an exhaustive guide has a place for them.
    distances: Option<Arc<OnceLock<Option<Distances>>>>,
}

impl Guide {
    /// A guide between the positions at the two ends of a range of the plan, such as `..`.
    pub fn new(plan: &Plan, range: impl MoveRange) -> Result<Self, PlanError> {
        let range = Range::within(range, plan.length())?;
        let (goal, shortest) = (plan.position_after(range.last())?, range.count.clone());
        let way = Way::new(plan.clone(), range);
        let (puzzle, ahead) = (plan.puzzle().between(way.position(), goal)?, way.moves());
        let course = Some((way, ahead));
        Ok(Self { puzzle, shortest, followed: 0, course, first_wasted: None, distances: None })
    }

    /// Like [`new`](Self::new), but it knows every distance in a puzzle of up to 4^10 positions. Their
    /// table is made when it is first needed, and kept in the plan. It is for the sibling crates, and no
    /// promise.
    #[doc(hidden)]
    pub fn exhaustive(plan: &Plan, range: impl MoveRange) -> Result<Self, PlanError> {
        let guide = Self::new(plan, range)?;
        let shares_goal = guide.puzzle.goal() == plan.puzzle().goal();
        let distances = if shares_goal { Arc::clone(&plan.distances) } else { Arc::default() };
        Ok(Self { distances: Some(distances), ..guide })
    }

    /// The puzzle between the two ends of the range.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of moves in the range.
    pub fn shortest(&self) -> &BigUint {
        &self.shortest
    }

    /// Takes note of the next moves, which must be legal. It is fastest with many at a time.
    pub fn follow(&mut self, mut moves: &[Move]) {
        let mut buffer = vec![Move::default(); moves.len().min(1024)];
        while let (Some((way, ahead)), [_, ..]) = (&mut self.course, moves) {
            let wanted = moves.len().min(buffer.len());
            let planned = ahead.fill(&mut buffer[..wanted]);
            let alike = match planned == &moves[..wanted] {
                true => wanted,
                false => planned.iter().zip(moves).take_while(|(a, b)| a == b).count(),
            };
            way.advance(alike);
            self.followed += alike as u64;
            moves = &moves[alike..];
            if alike < wanted {
                self.depart(moves[0], planned.get(alike).copied());
                moves = &moves[1..];
            }
        }
    }

    /// The number of the first move that did not bring the goal closer.
    pub fn first_wasted(&self) -> Option<u64> {
        self.first_wasted.map(|(number, _)| number)
    }

    /// A move that would have, in its place. There is none where the goal was already reached.
    pub fn better_move(&self) -> Option<Move> {
        self.first_wasted?.1
    }

    /// The distance to the goal from any position. Where that would take a search, it is known only
    /// for the position that moves along the plan have led to.
    pub fn remaining(&self, position: &Position) -> Option<BigUint> {
        Some(self.way_from(position)?.length().clone())
    }

    /// A move that brings the goal closer from a position whose [distance](Self::remaining) is known.
    pub fn next_move(&self, position: &Position) -> Option<Move> {
        self.way_from(position)?.moves().next()
    }

    /// `step` is not the planned move: it is either wasted, or begins another way that is as short.
    fn depart(&mut self, step: Move, planned: Option<Move>) {
        let Some((way, _)) = self.course.take() else { return };
        self.followed += 1;
        if planned.is_some() {
            let mut position = way.position();
            position.apply(step);
            let Some(other) = self.way_from(&position) else { return };
            if other.length() < way.length() {
                let ahead = other.moves();
                self.course = Some((other, ahead));
                return;
            }
        }
        self.first_wasted = Some((self.followed, planned));
    }

    fn way_from(&self, position: &Position) -> Option<Way> {
        if let Some((way, _)) = self.course.as_ref().filter(|(way, _)| way.position() == *position)
        {
            return Some(way.clone());
        }
        let rest = self.puzzle.between(position.clone(), self.puzzle.goal().clone()).ok()?;
        Way::by_formula(&rest).or_else(|| {
            let distances =
                self.distances.as_ref()?.get_or_init(|| Distances::new(&rest)).as_ref()?;
            Some(Way::whole(Plan::of_found(&rest, distances.moves_from(position.clone()))))
        })
    }
}
