use crate::{BigUint, Move, MoveRange, Moves, Plan, PlanError, Position, Puzzle, Strategy, range};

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
    /// A shortest way on, for as long as every move is known to have been on one.
    way: Option<Way>,
    first_wasted: Option<(u64, Option<Move>)>,
}

#[derive(Clone, Debug)]
struct Way {
    plan: Plan,
    /// How many moves of the plan lie behind.
    behind: BigUint,
    ahead: Moves,
}

impl Guide {
    /// A guide between the positions at the two ends of a range of the plan, such as `..`.
    pub fn new(plan: &Plan, range: impl MoveRange) -> Result<Self, PlanError> {
        let (behind, shortest) = range::skip_and_count(range, plan.length())?;
        let last = &behind + &shortest;
        let ahead = plan.moves(&behind + 1u8..=last.clone(), Strategy::Blocks)?;
        let (start, goal) = (plan.position_after(behind.clone())?, plan.position_after(last)?);
        let puzzle = plan.puzzle().between(start, goal)?;
        let way = Some(Way { plan: plan.clone(), behind, ahead });
        Ok(Self { puzzle, shortest, followed: 0, way, first_wasted: None })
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
        let mut buffer = [Move::default(); 1024];
        while let (Some(way), [_, ..]) = (&mut self.way, moves) {
            let wanted = moves.len().min(buffer.len());
            let planned = way.ahead.fill(&mut buffer[..wanted]);
            let alike = match planned == &moves[..wanted] {
                true => wanted,
                false => planned.iter().zip(moves).take_while(|(a, b)| a == b).count(),
            };
            way.behind += alike;
            self.followed += alike as u64;
            moves = &moves[alike..];
            if alike < wanted {
                self.part(moves[0], planned.get(alike).copied());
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

    /// The distance to the goal from `position`, which is where the moves have led.
    pub fn remaining(&self, position: &Position) -> Option<BigUint> {
        match self.way {
            Some(_) => Some(&self.shortest - self.followed),
            None => Some(self.plan_from(position.clone())?.length().clone()),
        }
    }

    /// A move that brings the goal closer from `position`, which is where the moves have led.
    pub fn next_move(&self, position: &Position) -> Option<Move> {
        match &self.way {
            Some(way) => way.ahead.clone().next(),
            None => self.plan_from(position.clone())?.moves(.., Strategy::Blocks).ok()?.next(),
        }
    }

    /// `step` is not the planned move: it is either wasted, or begins another way that is as short.
    fn part(&mut self, step: Move, planned: Option<Move>) {
        let Some(Way { plan, behind, .. }) = self.way.take() else { return };
        self.followed += 1;
        if planned.is_some() {
            let mut position = plan.position_after(behind).expect("the walk is within its plan");
            position.place(step.disk()..=step.disk(), step.to());
            let Some(plan) = self.plan_from(position) else { return };
            if plan.length() + self.followed <= self.shortest {
                let ahead = plan.moves(.., Strategy::Blocks).expect("a plan has all its moves");
                self.way = Some(Way { plan, behind: BigUint::ZERO, ahead });
                return;
            }
        }
        self.first_wasted = Some((self.followed, planned));
    }

    fn plan_from(&self, position: Position) -> Option<Plan> {
        let rest = self.puzzle.between(position, self.puzzle.goal().clone()).ok()?;
        if Plan::needs_search(&rest) { None } else { Plan::new(&rest).ok() }
    }
}
