//! A formulation's state, put into words with the user's names for pegs and disks.

use hanoi_solvers::{Move, Peg, State, Transfer};

use super::{Chunk, Inside, Lesson, Step};
use crate::human::{counted, grouped};
use crate::notation::move_in_words;

/// A deeper stack is shown by its two ends.
const MAX_FRAMES: usize = 10;

/// A part of a state: its name, and its value. A formulation has the same names at every move.
pub type Fact = (&'static str, String);

impl Lesson {
    /// Such as `3 disks from A to C`.
    pub fn subject(&self) -> String {
        self.tower(self.transfer)
    }

    /// Such as `disk 1 from A to C`.
    pub fn describe(&self, made: Move) -> String {
        move_in_words(made, &self.names)
    }

    /// The state, short enough for the columns of a table.
    pub fn facts(&self, step: &Step) -> Vec<Fact> {
        let state = match &step.state {
            Inside::Strategy(state) => state,
            Inside::Chunk(Chunk { number, of, first_move, last_move }) => {
                let moves = format!("{first_move} to {last_move}");
                return vec![("chunk", format!("{number} of {of}")), ("its moves", moves)];
            }
        };
        let marked = |bits| self.bits(bits, step.made.disk());
        match *state {
            State::Recursive { ref calls, .. } => vec![("call stack", self.frames(calls))],
            State::Stack { ref frames, .. } => vec![("frames", self.frames(frames))],
            State::Alternating { circle, tops, smallest_moves, .. } => vec![
                ("top disks", self.tops(circle, tops)),
                ("turn", if smallest_moves { "smallest" } else { "forced" }.into()),
                ("circle", self.circle(circle)),
            ],
            State::Gray { before, after, circle, .. } => vec![
                ("before", marked(before)),
                ("after", marked(after)),
                ("its circle", self.circle(circle)),
            ],
            State::Bitwise { number, cleared, filled, places, .. } => vec![
                ("k", marked(number)),
                ("from", self.remainder(cleared.into(), places)),
                ("to", self.remainder(u128::from(filled) + 1, places)),
            ],
            State::Blocks { runs, run, place: Some(place), .. } => vec![
                ("run", format!("{} ({})", run + 1, self.frame(runs[run]))),
                ("source", format!("copy {place} of {}", runs[run].length())),
            ],
            State::Blocks { .. } => vec![("run", "-".into()), ("source", "computed".into())],
            State::Search { frontier, seen, .. } => {
                vec![("on the ring", frontier.to_string()), ("seen so far", seen.to_string())]
            }
            _ => unreachable!("the tests explain every strategy"),
        }
    }

    /// Why the formulation makes this move, in a sentence or two.
    pub fn reason(&self, step: &Step) -> String {
        let state = match &step.state {
            Inside::Strategy(state) => state,
            Inside::Chunk(Chunk { number, first_move, .. }) => {
                let place = grouped(&(step.number - first_move + 1).into());
                return format!(
                    "It is move {place} of chunk {number}, whose thread needs nothing from the other chunks."
                );
            }
        };
        let disk = self.names.disk(step.made.disk());
        let way = self.way(step.made.from(), step.made.to());
        let bit = step.made.disk();
        match *state {
            State::Recursive { ref calls, .. } => format!(
                "The innermost call moves {}. {}",
                self.tower(calls[calls.len() - 1]),
                match bit {
                    1 => "Nothing lies on that disk, so it goes.".into(),
                    _ => format!("Its first half has cleared the way, so disk {disk} goes."),
                }
            ),
            State::Stack { ref frames, .. } => {
                let top = frames[frames.len() - 1];
                let next = top.split().map(|(.., after)| after).filter(|after| after.disks() > 0);
                let then = next.map_or("It has no second half.".into(), |after| {
                    format!("Then its second half, {}, begins.", self.frame(after))
                });
                format!(
                    "The top frame, {}, is popped and moves disk {disk}. {then}",
                    self.frame(top)
                )
            }
            State::Alternating { smallest_moves: true, .. } => {
                format!(
                    "An odd move: the smallest disk goes one peg further round its circle, {way}."
                )
            }
            State::Alternating { .. } => format!(
                "An even move: the smallest disk rests, and the only other legal move is disk {disk} {way}."
            ),
            State::Gray { .. } => format!(
                "The {} bit from the right flips, so disk {disk} goes one peg further round its circle, {way}.",
                ordinal(bit)
            ),
            State::Bitwise { .. } => format!(
                "The lowest 1 is the {} bit from the right, so disk {disk} moves. The remainders send it {way}.",
                ordinal(bit)
            ),
            State::Blocks { runs, run, place: Some(place), .. } => format!(
                "It is copied from place {place} of run {}, which moves {}.",
                run + 1,
                self.tower(runs[run])
            ),
            State::Blocks { run, .. } => format!(
                "Run {} has ended. Disk {disk} is in no run, so its move is computed from its number.",
                run + 1
            ),
            State::Search { frontier, .. } => format!(
                "Of the {} that lie {} from the start, it leads to the one on the way to the goal.",
                counted(frontier, "position"),
                counted(step.number, "move")
            ),
            _ => unreachable!("the tests explain every strategy"),
        }
    }

    fn way(&self, from: Peg, to: Peg) -> String {
        format!("from {} to {}", self.names.peg(from), self.names.peg(to))
    }

    fn tower(&self, call: Transfer) -> String {
        format!("{} {}", counted(call.disks(), "disk"), self.way(call.from(), call.to()))
    }

    fn frame(&self, call: Transfer) -> String {
        format!("{}:{}→{}", call.disks(), self.names.peg(call.from()), self.names.peg(call.to()))
    }

    fn frames(&self, calls: &[Transfer]) -> String {
        let all = |calls: &[Transfer]| {
            calls.iter().map(|&call| self.frame(call)).collect::<Vec<_>>().join(" ")
        };
        match calls.len() {
            ..=MAX_FRAMES => all(calls),
            height => {
                format!("{} ({} more) {}", all(&calls[..3]), height - 7, all(&calls[height - 4..]))
            }
        }
    }

    fn circle(&self, [first, second, third]: [Peg; 3]) -> String {
        [first, second, third, first].map(|peg| self.names.peg(peg)).join("→")
    }

    fn tops(&self, pegs: [Peg; 3], tops: [Option<u32>; 3]) -> String {
        let mut tops = [0, 1, 2].map(|place| (pegs[place], tops[place]));
        tops.sort();
        let disk =
            |top: Option<u32>| top.map_or("-".into(), |top| self.names.disk(top).to_string());
        tops.map(|(peg, top)| format!("{}:{}", self.names.peg(peg), disk(top))).join(" ")
    }

    /// A bit for each disk, with that of `disk` in brackets.
    fn bits(&self, number: u64, disk: u32) -> String {
        let mut bits = format!("{number:00$b}", self.transfer.disks() as usize);
        let place = bits.len() - disk as usize;
        bits.insert(place + 1, ']');
        bits.insert(place, '[');
        bits
    }

    fn remainder(&self, number: u128, places: [Peg; 3]) -> String {
        let place = (number % 3) as usize;
        format!("{number} mod 3 = {place}: {}", self.names.peg(places[place]))
    }
}

fn ordinal(number: u32) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}
