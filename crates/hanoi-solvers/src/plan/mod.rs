pub(crate) mod cursor;
mod fill;
pub(crate) mod grammar;
mod route;
pub(crate) mod task;

use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;

use self::{cursor::Cursor, grammar::Grammar, task::Task, task::Tower};
use crate::search::plain::{self, Tally};
use crate::search::table::Distances;
use crate::{
    BigUint, Move, MoveRange, Moves, PlanError, Position, Puzzle, Rule, Strategy, Transfer,
    range::Range,
};

/// The shortest solution of a puzzle, in a form that can be entered at any move.
///
/// A puzzle has the same moves in every release, whatever the strategy. With five pegs or more, a tower's
/// solution is only [presumed](Self::is_proved_shortest) shortest.
#[derive(Clone, Debug)]
pub struct Plan {
    puzzle: Puzzle,
    grammar: Arc<Grammar>,
    tasks: Vec<Task>,
    length: BigUint,
    /// Made when an exhaustive guide first needs it, and shared by all guides to this plan's goal.
    pub(crate) distances: Arc<OnceLock<Option<Distances>>>,
}

impl Plan {
    /// Plans by formula where there is one, and else by [`search`](crate::search()), which refuses
    /// a large puzzle at once. [`Search`](crate::Search) goes much further.
    pub fn new(puzzle: &Puzzle) -> Result<Self, PlanError> {
        Self::with_progress(puzzle, |_, _| {})
    }

    /// Like [`new`](Self::new). A search reports how many positions it has seen, and of how many.
    pub fn with_progress(
        puzzle: &Puzzle,
        mut report: impl FnMut(usize, usize),
    ) -> Result<Self, PlanError> {
        if Self::needs_search(puzzle) {
            let report = |Tally { seen, positions, .. }| report(seen, positions);
            return Ok(Self::of_found(puzzle, plain::search_with(puzzle, report)?));
        }
        let grammar;
        let (tasks, length) = match (puzzle.start().tower_peg(), puzzle.goal().tower_peg()) {
            (Some(from), Some(to)) if from != to => {
                grammar = Grammar::of_towers(puzzle.disks(), puzzle.pegs(), puzzle.rule());
                let task = Task::Tower(Tower::new(puzzle.disks(), from, to, puzzle.pegs()));
                (vec![task], grammar.length(task).into_owned())
            }
            _ => {
                grammar = Grammar::default();
                route::between(puzzle.start(), puzzle.goal())
            }
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            grammar: Arc::new(grammar),
            tasks,
            length,
            distances: Arc::default(),
        })
    }

    pub(crate) fn of_found(puzzle: &Puzzle, found: Vec<Move>) -> Self {
        let length = found.len() as u32;
        let tasks = Vec::from_iter((length > 0).then_some(Task::Found { start: 0, length }));
        let grammar = Arc::new(Grammar::of_found(found));
        Self {
            puzzle: puzzle.clone(),
            grammar,
            tasks,
            length: length.into(),
            distances: Arc::default(),
        }
    }

    /// Whether no formula solves the puzzle, so that planning takes a search.
    pub fn needs_search(puzzle: &Puzzle) -> bool {
        let towers = puzzle.start().tower_peg().and(puzzle.goal().tower_peg()).is_some();
        let has_formula = towers && Grammar::knows(puzzle.pegs(), puzzle.rule());
        !(has_formula || puzzle.is_classic() || puzzle.start() == puzzle.goal())
    }

    /// The same solution, with each tower on three pegs found by [`Strategy::Search`] once and for all.
    /// Progress is reported as by [`with_progress`](Self::with_progress).
    pub fn searched(&self, mut report: impl FnMut(usize, usize)) -> Result<Self, PlanError> {
        if !self.grammar.found.is_empty() {
            return Ok(self.clone());
        }
        plain::positions(&self.puzzle)?;
        let (mut found, mut cursor) = (Vec::new(), self.cursor());
        while let Some(&task) = cursor.pending.last() {
            match task {
                Task::Move(step) => found.push(step),
                Task::Tower(tower) if tower.spares.count() == 1 => {
                    let transfer = tower.transfer().expect("the search's limit keeps it low");
                    let report = |Tally { seen, positions, .. }| report(seen, positions);
                    let moves = plain::search_tower(transfer, self.puzzle.rule(), report)?;
                    if found.is_empty() { found = moves } else { found.extend(moves) }
                }
                _ => {
                    cursor.open(&self.grammar);
                    continue;
                }
            }
            cursor.pending.pop();
        }
        Ok(Self::of_found(&self.puzzle, found))
    }

    /// The puzzle that this plan solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// False for Frame–Stewart on five pegs or more, which nobody has beaten or proved best.
    pub fn is_proved_shortest(&self) -> bool {
        Self::proves_shortest(&self.puzzle)
    }

    /// The same, before the puzzle is planned. It is for the sibling crates, and no promise.
    #[doc(hidden)]
    pub fn proves_shortest(puzzle: &Puzzle) -> bool {
        puzzle.pegs() < 5 || puzzle.start() == puzzle.goal() || Self::needs_search(puzzle)
    }

    /// Whether the strategy would compute anything. All but the search work on transfers, and there are
    /// none under the other rules or in a plan that needs a search.
    pub fn has_work_for(&self, strategy: Strategy) -> bool {
        strategy == Strategy::Search
            || (self.puzzle.rule() == Rule::Classic && !Self::needs_search(&self.puzzle))
    }

    /// The whole solution as one transfer, if it is one.
    pub fn transfer(&self) -> Option<Transfer> {
        match self.tasks[..] {
            [Task::Tower(tower)] => self.grammar.transfer(tower),
            _ => None,
        }
    }

    /// The moves in a range, such as `..` or `1..=10`. The ones before it are not computed.
    pub fn moves(&self, range: impl MoveRange, strategy: Strategy) -> Result<Moves, PlanError> {
        let Range { skip, count } = Range::within(range, &self.length)?;
        let plan = if strategy == Strategy::Search { &self.searched(|_, _| {})? } else { self };
        let mut cursor = plan.cursor();
        cursor.advance(&plan.grammar, skip, u64::MAX, |_| {});
        Ok(Moves::new(Arc::clone(&plan.grammar), strategy, cursor, count))
    }

    /// The move with this number, from 1. The ones before it are not computed.
    pub fn move_at(&self, number: impl Into<BigInt>) -> Result<Move, PlanError> {
        let number = number.into();
        let no_such_move =
            || PlanError::NoSuchMove { number: number.clone(), length: self.length.clone() };
        let skip = (&number - 1u8).to_biguint().filter(|skip| *skip < self.length);
        let (mut cursor, mut step) = (self.cursor(), [Move::default()]);
        cursor.advance(&self.grammar, skip.ok_or_else(no_such_move)?, u64::MAX, |_| {});
        let span = cursor.take(&self.grammar, u64::MAX, 1);
        self.grammar.fill(Strategy::Bitwise, span.task, span.skip, &mut step);
        Ok(step[0])
    }

    /// Where the disks are after so many moves; 0 is the start.
    pub fn position_after(&self, moves: impl Into<BigInt>) -> Result<Position, PlanError> {
        let moves = Range::within(..=moves, &self.length)?.count;
        let mut position = self.puzzle.start().clone();
        self.cursor().advance(&self.grammar, moves, 1, |task| match task {
            Task::Move(step) => position.apply(step),
            Task::Tower(tower) => position.place(tower.smaller + 1..=tower.largest(), tower.to),
            Task::Found { start, length } => {
                self.grammar.stretch(start, length).iter().for_each(|&step| position.apply(step));
            }
        });
        Ok(position)
    }

    /// After how many moves the solution passes through a position, if it does. For three pegs under the
    /// classic rule.
    pub fn locate(&self, position: &Position) -> Result<Option<BigUint>, PlanError> {
        if !self.puzzle.is_classic() {
            return Err(PlanError::NotClassic);
        }
        // A shortest solution reaches each of its positions by a shortest way.
        let way_there = self.puzzle.between(self.puzzle.start().clone(), position.clone())?;
        let moves = Self::new(&way_there)?.length;
        let passes = moves <= self.length && self.position_after(moves.clone())? == *position;
        Ok(passes.then_some(moves))
    }

    fn cursor(&self) -> Cursor {
        Cursor { pending: self.tasks.iter().rev().copied().collect(), made: 0 }
    }
}
