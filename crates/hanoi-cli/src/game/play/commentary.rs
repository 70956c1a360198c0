//! What the screen tells the player.

use hanoi_solvers::BigUint;

use super::{Play, Reply};
use crate::game::{Keys, Tone, adviser::Answer};
use crate::human::{counted, grouped};

pub const MAIN_KEYS: Keys = &[
    ("←→ space", "move"),
    ("u", "undo"),
    ("y", "redo"),
    ("h", "hint"),
    ("s", "solver"),
    ("r", "restart"),
];
pub const ALL_KEYS: Keys = &[
    ("1 2 3 …", "pick a peg, then its target"),
    ("← →", "go to a peg"),
    ("space enter", "lift or drop a disk there; so do ↑ and ↓"),
    ("mouse", "click two pegs, or drag a disk"),
    ("esc", "put the disk back"),
    ("u  y", "undo, redo"),
    ("r", "restart"),
    ("h", "a hint: the best next move, and why"),
    ("s", "the solver takes over, or hands back"),
    ("+  -", "the solver goes faster, slower"),
];

impl Play {
    pub(super) fn status(&self) -> String {
        let now = self.adviser.answer(self.here());
        let needed = match now {
            Answer::Known(route) if route.is_proved_shortest() => grouped(&route.length()),
            Answer::Known(route) => grouped(&route.length()) + " (presumed)",
            Answer::Searching => "searching…".into(),
            Answer::Unknown => "unknown".into(),
        };
        let before = self.previous().and_then(|position| self.adviser.answer(&position).route());
        let last = match before.zip(now.route()) {
            Some((before, now)) if now.length() < before.length() => "   Last move: good",
            Some(_) => "   Last move: wasted",
            None => "",
        };
        format!("Moves: {}   Least still needed: {needed}{last}", grouped(&self.done.len().into()))
    }

    pub(super) fn message(&self) -> (Tone, String) {
        let names = &self.setup.names;
        let plain = match (&self.reply, self.adviser.answer(self.here())) {
            _ if self.is_solved() => return (Tone::Good, self.result()),
            (Some(Reply::Foul(foul)), _) => {
                return (Tone::Bad, format!("Not allowed: {}.", foul.describe(names)));
            }
            (Some(Reply::Cannot(what)), _) => (*what).into(),
            (Some(Reply::Hint), Answer::Known(route)) => {
                route.hint(self.here(), names).expect("the goal is not reached")
            }
            (Some(Reply::Hint), Answer::Searching) => "Searching for the best move…".into(),
            (Some(Reply::Hint), Answer::Unknown) => {
                "The best move is unknown: no formula fits, and the positions are too many to search.".into()
            }
            _ if self.solver.is_running => {
                format!("The solver makes {}: + is faster, - is slower, s stops.", self.solver)
            }
            _ => self.prompt(),
        };
        (Tone::Plain, plain)
    }

    fn prompt(&self) -> String {
        let names = &self.setup.names;
        match (self.board.held(), self.here().tower_peg()) {
            (Some((disk, _)), _) => format!("Where to with disk {}?", names.disk(disk)),
            _ if self.done.is_empty() => {
                "Pick a peg, then its target: by its key, with the arrows or with the mouse.".into()
            }
            (_, Some(peg))
                if self.here() != self.setup.puzzle.start() && self.here().disks() > 1 =>
            {
                format!("The whole tower is on {}, which is not the goal.", names.peg(peg))
            }
            _ => String::new(),
        }
    }

    fn result(&self) -> String {
        let moves = BigUint::from(self.done.len());
        let help = match self.done.iter().filter(|turn| turn.by_solver).count() {
            0 => String::new(),
            helped => format!(", {} of them by the solver", grouped(&helped.into())),
        };
        let against = match self.adviser.answer(self.setup.puzzle.start()).route() {
            None => String::new(),
            Some(best) => {
                let known = if best.is_proved_shortest() { "" } else { " known" };
                match best.length() {
                    least if least == moves => format!(" That is the shortest{known} solution."),
                    least => format!(" The shortest{known} solution has {}.", grouped(&least)),
                }
            }
        };
        format!("Solved in {}{help}.{against}", counted(moves, "move"))
    }
}
