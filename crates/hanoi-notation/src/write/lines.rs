//! Turns moves into bytes: the plain way, from a stencil where it can, and the size of the result.

use std::io::Write;

use hanoi_solvers::{BigUint, Move, Moves};

use super::counter::{self, Counter};
use super::{page::Page, stencil::Stencil};
use crate::template::{Part, Template};

/// How a format writes the pegs and the disks.
#[derive(Clone)]
pub struct Symbols {
    pub pegs: Vec<String>,
    pub smallest: u32,
    pub disk_as_byte: bool,
}

pub struct Lines {
    template: Template,
    symbols: Symbols,
    /// How often the move's number stands in a line.
    numbers: usize,
    /// `None` for lines that are too long, or that have a placeholder before a number.
    stencil: Option<Stencil>,
}

impl Lines {
    pub fn new(template: Template, symbols: Symbols, disks: u32) -> Self {
        let numbers = template.parts.iter().filter(|part| **part == Part::Move).count();
        let mut lines = Self { template, symbols, numbers, stencil: None };
        lines.stencil = lines.tabulate(disks);
        lines
    }

    fn tabulate(&self, disks: u32) -> Option<Stencil> {
        let (lead, rest) = match (self.numbers, &self.template.parts[..]) {
            (0, rest) | (1, [Part::Move, rest @ ..]) => ("", rest),
            (1, [Part::Text(lead), Part::Move, rest @ ..]) => (lead.as_str(), rest),
            _ => return None,
        };
        Stencil::new(lead, disks, self.symbols.pegs.len(), |step, text| {
            self.spell(rest, step, None, text)
        })
    }

    /// The plain way to write a line, which the stencil only remembers.
    fn spell(&self, parts: &[Part], step: Move, number: Option<&Counter>, out: &mut Vec<u8>) {
        let Symbols { pegs, smallest, disk_as_byte } = &self.symbols;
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
            let mut done = self.stencil.as_ref().map_or(0, |stencil| {
                stencil.copy(moves, self.is_numbered().then_some(&*number), page)
            });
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

    /// The length of one line, if its number has so many digits.
    pub fn length(&self, step: Move, digits: usize) -> usize {
        let Symbols { pegs, smallest, disk_as_byte } = &self.symbols;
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
