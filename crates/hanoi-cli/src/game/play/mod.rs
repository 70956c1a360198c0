//! The mode in which the user makes the moves.

mod commentary;

use std::time::Duration;

use hanoi_solvers::{Foul, Move, Peg, Position, Referee};
use ratatui::crossterm::event::KeyCode;

use super::adviser::{Adviser, Answer};
use super::board::{Board, Spot};
use super::{Input, Mode, View, pace::Pace};
use crate::args::puzzle::Setup;

const LIFT: Duration = Duration::from_millis(110);
const FLIGHT: Duration = Duration::from_millis(260);
/// Each of the solver's moves is kept, so that it can be undone.
const MAX_SOLVER_SPEED: f64 = 200.0;
const COMMAND_KEYS: &str = "uyrhsq?+=-";

pub struct Play {
    setup: Setup,
    board: Board,
    adviser: Adviser,
    done: Vec<Turn>,
    /// The next to redo comes last.
    undone: Vec<Turn>,
    cursor: Peg,
    solver: Pace,
    /// The answer to the last input.
    reply: Option<Reply>,
}

#[derive(Clone, Copy)]
struct Turn {
    step: Move,
    by_solver: bool,
}

enum Reply {
    Hint,
    Foul(Foul),
    Cannot(&'static str),
}

impl Play {
    pub fn new(setup: Setup) -> Self {
        let mut play = Self {
            board: Board::new(setup.puzzle.start().clone()),
            adviser: Adviser::new(&setup.puzzle),
            setup,
            done: Vec::new(),
            undone: Vec::new(),
            cursor: Peg::A,
            solver: Pace::up_to(MAX_SOLVER_SPEED),
            reply: None,
        };
        play.consult();
        play
    }

    fn press(&mut self, key: KeyCode) {
        let was_solving = std::mem::take(&mut self.solver.is_running);
        let (pegs, is_held) = (self.setup.puzzle.pegs(), self.board.held().is_some());
        let beside = |steps| Peg::new((self.cursor.index() + steps) % pegs).expect("it is a peg");
        match key {
            KeyCode::Left => self.point_at(beside(pegs - 1)),
            KeyCode::Right => self.point_at(beside(1)),
            KeyCode::Char(' ') | KeyCode::Enter if !was_solving => self.pick(self.cursor),
            KeyCode::Up if !is_held => self.pick(self.cursor),
            KeyCode::Down if is_held => self.pick(self.cursor),
            KeyCode::Esc => self.put_back(),
            KeyCode::Char('u') | KeyCode::Backspace if is_held => self.put_back(),
            KeyCode::Char('u') | KeyCode::Backspace => self.undo(),
            KeyCode::Char('y') => self.redo(),
            KeyCode::Char('r') => {
                self.undone.extend(self.done.drain(..).rev());
                self.board = Board::new(self.setup.puzzle.start().clone());
            }
            KeyCode::Char('h') => self.reply = Some(Reply::Hint),
            KeyCode::Char('s') => {
                self.put_back();
                self.solver.is_running = !was_solving;
            }
            KeyCode::Char(sign @ ('+' | '=' | '-')) => {
                if sign == '-' {
                    self.solver.slower()
                } else {
                    self.solver.faster()
                }
                self.solver.is_running = was_solving;
            }
            KeyCode::Char(key) => self.peg_for(key).into_iter().for_each(|peg| self.pick(peg)),
            _ => {}
        }
    }

    /// Whether each label is a key of its own, as A, B and C are.
    fn labels_are_keys(&self) -> bool {
        let is_free =
            |label: &String| label.len() == 1 && !COMMAND_KEYS.contains(&label.to_lowercase());
        self.setup.names.labels().iter().all(is_free)
    }

    /// Digits count the pegs from 1, unless they are the labels, as in `--labels 0,1,2`.
    fn peg_keys(&self) -> &'static str {
        let has_digit = self.setup.names.labels().concat().contains(|c: char| c.is_ascii_digit());
        if has_digit && self.labels_are_keys() { "" } else { "123456789" }
    }

    fn peg_for(&self, key: char) -> Option<Peg> {
        let counted = self.peg_keys().find(key).filter(|&index| index < self.setup.puzzle.pegs());
        let labelled = self.setup.names.parse_peg(&key.to_string()).ok();
        counted.and_then(Peg::new).or(labelled.filter(|_| self.labels_are_keys()))
    }

    fn point_at(&mut self, peg: Peg) {
        self.cursor = peg;
        if let Some((disk, _)) = self.board.held() {
            self.board.fly(disk, Spot::Above(peg), LIFT);
        }
    }

    /// Lifts the peg's top disk, or drops the held disk there.
    fn pick(&mut self, peg: Peg) {
        if self.is_solved() {
            return;
        }
        self.cursor = peg;
        let mut referee = Referee::new(&self.adviser.puzzle_from(self.here()));
        match (self.board.held(), referee.top(peg)) {
            (None, Some(disk)) => self.board.fly(disk, Spot::Above(peg), LIFT),
            (None, None) => self.reply = Some(Reply::Foul(Foul::EmptyPeg { peg })),
            (Some((_, from)), _) if from == peg => self.put_back(),
            (Some((_, from)), _) => match referee.play_top(from, peg) {
                Ok(step) => {
                    self.undone.clear();
                    self.make(Turn { step, by_solver: false }, FLIGHT);
                }
                Err(foul) => {
                    self.put_back();
                    self.reply = Some(Reply::Foul(foul));
                }
            },
        }
    }

    fn put_back(&mut self) {
        if let Some((disk, from)) = self.board.held() {
            self.board.fly(disk, Spot::On(from), FLIGHT);
        }
    }

    fn make(&mut self, turn: Turn, flight: Duration) {
        let before = self.here().clone();
        self.board.make(turn.step, flight);
        self.adviser.follow(&before, turn.step, self.board.position());
        self.done.push(turn);
    }

    fn undo(&mut self) {
        match self.done.pop() {
            Some(turn) => {
                self.board.make(turn.step.reversed(), FLIGHT);
                self.undone.push(turn);
            }
            None => self.reply = Some(Reply::Cannot("There is no move to undo.")),
        }
    }

    fn redo(&mut self) {
        match self.undone.pop() {
            Some(turn) => self.make(turn, FLIGHT),
            None => self.reply = Some(Reply::Cannot("There is no move to redo.")),
        }
    }

    /// Asks for all that the screen shows, the most urgent first, and stops a solver that cannot go on.
    fn consult(&mut self) {
        let start = self.setup.puzzle.start().clone();
        let wanted = [Some(self.here().clone()), self.previous(), Some(start)];
        self.adviser.ask(&Vec::from_iter(wanted.into_iter().flatten()));
        let is_lost = matches!(self.adviser.answer(self.here()), Answer::Unknown);
        if self.solver.is_running && (is_lost || self.is_solved()) {
            self.solver.is_running = false;
            self.reply = Some(Reply::Hint);
        }
    }

    fn here(&self) -> &Position {
        self.board.position()
    }

    fn previous(&self) -> Option<Position> {
        let (last, mut position) = (self.done.last()?.step, self.here().clone());
        position.place(last.disk()..=last.disk(), last.from());
        Some(position)
    }

    fn is_solved(&self) -> bool {
        self.here() == self.setup.puzzle.goal()
    }
}

impl Mode for Play {
    fn handle(&mut self, input: Input) {
        let source = self.board.held().map(|(_, from)| from);
        match input {
            Input::Key(key) => {
                self.reply = None;
                self.press(key);
            }
            Input::Press(peg) => {
                (self.reply, self.solver.is_running) = (None, false);
                self.pick(peg);
            }
            Input::Drag(peg) => self.point_at(peg),
            Input::Release(peg) if source.is_some_and(|source| source != peg) => self.pick(peg),
            Input::Release(_) => {}
        }
        self.consult();
    }

    fn tick(&mut self, elapsed: Duration) {
        self.board.tick(elapsed);
        for _ in 0..self.solver.due(elapsed) {
            let route = self.adviser.answer(self.here()).route();
            let Some(step) = route.and_then(|route| route.next()) else { break };
            self.undone.clear();
            self.make(Turn { step, by_solver: true }, self.solver.flight());
        }
        self.consult();
    }

    fn is_busy(&self) -> bool {
        self.board.is_moving() || self.solver.is_running || self.adviser.is_searching()
    }

    fn view(&self) -> View<'_> {
        View {
            setup: &self.setup,
            board: &self.board,
            status: self.status(),
            message: self.message(),
            cursor: (!self.is_solved() && !self.solver.is_running).then_some(self.cursor),
            peg_keys: self.peg_keys(),
            panel: None,
            main_keys: commentary::MAIN_KEYS,
            all_keys: commentary::ALL_KEYS,
        }
    }
}
