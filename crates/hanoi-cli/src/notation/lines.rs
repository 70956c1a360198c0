//! Turns moves into bytes, quickly.
//!
//! Apart from its number, a line depends only on the move, and nearly all moves are of small disks. So
//! the text between the numbers is spelled once for each such move, and then copied from a table.

use std::io::Write;

use hanoi_solvers::{BigUint, Move, Moves, Peg};

use super::counter::{self, Counter};
use super::template::{Part, Template};

const TABLED_DISKS: u32 = 64;

/// How a format writes the pegs and the disks.
#[derive(Clone)]
pub struct Spelling {
    pub pegs: Vec<String>,
    pub smallest: u32,
    pub disk_as_byte: bool,
}

pub struct Lines {
    template: Template,
    spelling: Spelling,
    /// How often the move's number stands in a line.
    numbers: usize,
    /// The text before and after the number, for each move of a small disk. Empty if the lines are too
    /// long for it, or have several numbers.
    table: Vec<[Snippet; 2]>,
}

/// A short text, padded so that it is copied by fixed-width instructions.
#[derive(Clone, Copy)]
struct Snippet {
    bytes: [u8; Self::ROOM],
    length: u8,
}

impl Snippet {
    const ROOM: usize = 64;

    fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; Self::ROOM];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, length: text.len() as u8 })
    }

    /// Copies the text to `out[at..]`, with some rubbish after it, and returns where the text ends.
    #[inline(always)]
    fn put(&self, out: &mut [u8], at: usize) -> usize {
        const HALF: usize = Snippet::ROOM / 2;
        let room = &mut out[at..at + Self::ROOM];
        room[..HALF].copy_from_slice(&self.bytes[..HALF]);
        if usize::from(self.length) > HALF {
            room[HALF..].copy_from_slice(&self.bytes[HALF..]);
        }
        at + usize::from(self.length)
    }
}

/// Finished text in a buffer that is used again and again, and so is never zeroed twice.
#[derive(Default)]
pub struct Page {
    buffer: Vec<u8>,
    length: usize,
}

impl Page {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn push(&mut self, text: &[u8]) {
        self.room(text.len())[..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    fn room(&mut self, bytes: usize) -> &mut [u8] {
        self.buffer.resize(self.buffer.len().max(self.length + bytes), 0);
        &mut self.buffer[self.length..]
    }
}

impl Lines {
    pub fn new(template: Template, spelling: Spelling, disks: u32) -> Self {
        let numbers = template.parts.iter().filter(|part| **part == Part::Move).count();
        let mut lines = Self { template, spelling, numbers, table: Vec::new() };
        lines.table = lines.tabulate(disks.min(TABLED_DISKS)).unwrap_or_default();
        lines
    }

    fn tabulate(&self, disks: u32) -> Option<Vec<[Snippet; 2]>> {
        let (before, after) =
            match self.template.parts.split(|part| *part == Part::Move).collect::<Vec<_>>()[..] {
                [whole] => (&[][..], whole),
                [before, after] => (before, after),
                _ => return None,
            };
        let mut text = Vec::new();
        let mut snippet = |parts, step| {
            text.clear();
            self.spell(parts, step, None, &mut text);
            Snippet::new(&text)
        };
        let pegs = || Peg::first(self.spelling.pegs.len());
        let moves = (1..=disks).flat_map(|disk| {
            pegs().flat_map(move |from| pegs().map(move |to| Move::new(disk, from, to)))
        });
        moves.map(|step| Some([snippet(before, step)?, snippet(after, step)?])).collect()
    }

    /// The plain way to write a line, which the table only remembers.
    fn spell(&self, parts: &[Part], step: Move, number: Option<&Counter>, out: &mut Vec<u8>) {
        let Spelling { pegs, smallest, disk_as_byte } = &self.spelling;
        let disk = step.disk() - 1 + smallest;
        for part in parts {
            match part {
                Part::Text(text) => out.extend(text.as_bytes()),
                Part::Move => number.into_iter().for_each(|number| number.write(out)),
                Part::Disk if *disk_as_byte => out.push(disk as u8),
                Part::Disk => write!(out, "{disk}").expect("memory takes every write"),
                Part::From => out.extend(pegs[step.from().index()].as_bytes()),
                Part::To => out.extend(pegs[step.to().index()].as_bytes()),
            }
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.numbers > 0
    }

    /// Adds the lines of all the moves to the page. `number` is the first one's, and ends up past the last.
    pub fn render_all(&self, mut moves: Moves, number: &mut Counter, page: &mut Page) {
        let mut buffer = [Move::default(); 1024];
        while let batch @ [_, ..] = moves.fill(&mut buffer) {
            self.render(batch, number, page);
        }
    }

    /// Like [`Self::render_all`], for moves that are already made.
    pub fn render(&self, mut moves: &[Move], number: &mut Counter, page: &mut Page) {
        let mut line = Vec::new();
        while let [step, ..] = moves {
            let mut done = self.copy_from_table(moves, number, page);
            if done == 0 {
                line.clear();
                self.spell(&self.template.parts, *step, Some(number), &mut line);
                page.push(&line);
                done = 1;
            }
            number.add(done as u64);
            moves = &moves[done..];
        }
    }

    /// Writes lines for as long as they are in the table and share their thousands. Returns how many.
    fn copy_from_table(&self, moves: &[Move], number: &Counter, page: &mut Page) -> usize {
        let pegs = self.spelling.pegs.len();
        let entry = |step: &Move| {
            self.table.get(
                ((step.disk() as usize - 1) * pegs + step.from().index()) * pegs
                    + step.to().index(),
            )
        };
        if entry(&moves[0]).is_none() {
            return 0;
        }
        // Few enough lines that room for the longest possible ones is still small.
        let moves = &moves[..moves.len().min(256)];
        let out = page.room((moves.len() + 1) * (3 * Snippet::ROOM + 4));
        let (mut at, mut done) = (0, 0);
        if !self.is_numbered() {
            for [_, line] in moves.iter().map_while(entry) {
                (at, done) = (line.put(out, at), done + 1);
            }
        } else if let Some(thousands) =
            Snippet::new(number.thousands()).filter(|digits| digits.length > 0)
        {
            for ([before, after], units) in moves.iter().map_while(entry).zip(number.units()) {
                if before.length > 0 {
                    at = before.put(out, at);
                }
                at = thousands.put(out, at);
                out[at..at + 4].copy_from_slice(units);
                (at, done) = (after.put(out, at + 3), done + 1);
            }
        }
        page.length += at;
        done
    }

    /// The length of one line, if its number has so many digits.
    pub fn length(&self, step: Move, digits: usize) -> usize {
        let Spelling { pegs, smallest, disk_as_byte } = &self.spelling;
        let length = |part: &Part| match part {
            Part::Text(text) => text.len(),
            Part::Move => digits,
            Part::Disk if *disk_as_byte => 1,
            Part::Disk => (step.disk() - 1 + smallest).max(1).ilog10() as usize + 1,
            Part::From => pegs[step.from().index()].len(),
            Part::To => pegs[step.to().index()].len(),
        };
        self.template.parts.iter().map(length).sum()
    }

    /// The exact size of the lines of all the moves, without making them. `first` is the first one's number.
    pub fn size(&self, moves: Moves, first: &BigUint) -> BigUint {
        let digits = if self.is_numbered() {
            counter::total_digits(first, &moves.remaining())
        } else {
            BigUint::ZERO
        };
        digits * self.numbers + moves.total(|step| self.length(step, 0) as u64)
    }
}
