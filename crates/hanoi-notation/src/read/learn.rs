//! Finds the sentences in the head of a list: lines of one shape, and which of their values are what.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hanoi_solvers::{BigUint, Puzzle};

use super::sentence::Sentence;
use super::shape::{self, Sample};
use super::token::{self, Kind, Token};
use super::words::Sense;
use crate::template::Part;

/// From this many moves on, what never varies is a word, and what is repeated is a list.
pub const SEVERAL: usize = 3;

pub struct Guess {
    pub sentence: Sentence,
    /// Whether only the order of its numbers makes it a move. Drawings can look the same.
    pub is_weak: bool,
}

/// The sentences that the lines could be written in, the likeliest first.
pub fn guesses(lines: &[(&str, Vec<Token>)], puzzle: &Puzzle) -> Vec<Guess> {
    let mut shapes = BTreeMap::<String, Vec<Sample>>::new();
    for sample in shape::samples(lines) {
        shapes.entry(sample.opening()).or_default().push(sample);
    }
    let shows_empty_peg = lines.iter().any(|(line, _)| line.contains("[]"));
    let mut guesses = Vec::new();
    for samples in shapes.into_values() {
        let columns = Columns::of(samples, puzzle);
        let Some(pegs) = columns.named_pegs().or_else(|| columns.numbered_pegs()) else { continue };
        let guess = columns.guess(pegs);
        if guess.sentence.is_bare && columns.are_positions(pegs, shows_empty_peg) {
            continue;
        }
        let (example, count) = (columns.example(), columns.samples.len());
        let varying_names = columns.of_kind(Kind::Name).filter(|&c| columns.varies(c)).count();
        let says_move = example.line.to_lowercase().contains("move ");
        let evidence = (!guess.is_weak, varying_names <= 2, !guess.sentence.is_bare);
        let rank = (count >= SEVERAL, evidence, count, says_move);
        guesses.push((Reverse((rank, example.number)), guess));
    }
    guesses.sort_by_key(|(rank, _)| *rank);
    guesses.into_iter().map(|(_, guess)| guess).collect()
}

/// Samples of one shape, whose values line up in columns.
struct Columns<'a> {
    samples: Vec<Sample<'a>>,
    width: usize,
    puzzle: &'a Puzzle,
}

impl<'a> Columns<'a> {
    /// The columns go on for as long as most of the samples agree.
    fn of(mut samples: Vec<Sample<'a>>, puzzle: &'a Puzzle) -> Self {
        let mut width = 0;
        while width < shape::MAX_VALUES {
            let mut counts = BTreeMap::<String, usize>::new();
            for shape in samples.iter().filter_map(|sample| sample.shape(width)) {
                *counts.entry(shape).or_default() += 1;
            }
            let commonest = counts.into_iter().find(|(_, count)| 2 * count > samples.len());
            let Some((shape, _)) = commonest else { break };
            samples.retain(|sample| sample.shape(width).as_ref() == Some(&shape));
            width += 1;
        }
        Self { samples, width, puzzle }
    }

    /// The second, since the first on a line may follow a prompt.
    fn example(&self) -> &Sample<'a> {
        self.samples.get(1).unwrap_or(&self.samples[0])
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.samples.iter().map(move |sample| sample.value(column).text)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..self.width).filter(move |&column| self.example().value(column).kind == kind)
    }

    fn varies(&self, column: usize) -> bool {
        self.values(column).any(|value| value != self.example().value(column).text)
    }

    /// The last word or arrow before a column.
    fn cue(&self, column: usize) -> Option<&Token<'a>> {
        let example = self.example();
        let before = &example.tokens[..example.values[column]];
        let cue = before.iter().rfind(|token| !token.is_noise() && !token.is_punctuation())?;
        let is_move_part =
            column > 0 && cue.start == example.value(column - 1).start && self.varies(column - 1);
        (!is_move_part).then_some(cue)
    }

    fn follows(&self, column: usize, sense: Sense) -> bool {
        self.cue(column).is_some_and(|cue| cue.sense() == sense)
    }

    fn follows_arrow(&self, column: usize) -> bool {
        self.cue(column).is_some_and(Token::is_arrow)
    }

    fn is_disk(&self, column: usize) -> bool {
        // In `Move top disk: 1 -> 3`, the number is a peg.
        let starts_arrow = column + 1 < self.width && self.follows_arrow(column + 1);
        let is_apart = starts_arrow && self.example().gap(column).iter().any(|t| t.is_one_of(":"));
        (self.follows(column, Sense::Disk) && !is_apart)
            || self.values(column).all(token::names_disk)
    }

    /// The 1 of `Move 1 disk`, or of a Markdown list that has `1.` on every line.
    fn is_only_one(&self, column: usize) -> bool {
        let at = self.example().values[column];
        let next = self.example().tokens.get(at + 1);
        next.is_some_and(|next| next.sense() == Sense::Disk || (at == 0 && next.is_one_of(".")))
            && !self.varies(column)
    }

    /// On P pegs no more than P − 1 disks can move in order of size, so P rising numbers are steps.
    fn is_step(&self, column: usize) -> bool {
        if self.of_kind(Kind::Number).next() != Some(column) || self.is_disk(column) {
            return false;
        }
        let parse = |value| token::digits(value)?.parse::<BigUint>().ok();
        let pegs = self.puzzle.pegs();
        let numbers: Vec<BigUint> = self.values(column).take(3 * pegs).map_while(parse).collect();
        let rises = |run: &[BigUint]| run.windows(2).all(|pair| &pair[0] + 1u8 == pair[1]);
        let example = self.example();
        let next = example.tokens.get(example.values[column] + 1);
        let is_marked = self.follows(column, Sense::Step)
            || (example.values[column] == 0 && next.is_some_and(|mark| mark.is_one_of(".)")));
        let is_no_disk = numbers.last().is_some_and(|last| *last > self.puzzle.disks().into());
        match numbers.get(..pegs) {
            // Marked steps may begin with a false start.
            Some(first) => rises(first) || (is_marked && numbers.windows(pegs).any(rises)),
            None => rises(&numbers) && (is_marked || (is_no_disk && self.width > 2)),
        }
    }

    fn named_pegs(&self) -> Option<[usize; 2]> {
        // A planner names the disk, and then what it lies on before and after: a peg or another disk.
        if let Some(disk) = self.example().planned_disk() {
            return Some([disk + 1, disk + 2]).filter(|[_, to]| *to < self.width);
        }
        let mut names: Vec<usize> = self.of_kind(Kind::Name).collect();
        let varying: Vec<usize> = names.iter().copied().filter(|&c| self.varies(c)).collect();
        // In `source A`, the first name only says what the second is.
        names.retain(|&c| {
            let is_role = self.example().value(c).is_role();
            !is_role || self.varies(c) || c + 1 == self.width || !self.follows_directly(c + 1)
        });
        if self.samples.len() >= SEVERAL && varying.len() >= 2 {
            names = varying;
        } else if self.samples.len() >= SEVERAL && varying.is_empty() {
            let is_one_move = names.len() == 2 && self.numbered_pegs().is_none();
            names.retain(|_| is_one_move);
        }
        let is_capital = |column| self.example().value(column).text.starts_with(char::is_uppercase);
        let pairs = names
            .iter()
            .enumerate()
            .flat_map(|(i, &a)| names[i + 1..].iter().map(move |&b| [a, b]));
        let alike = pairs.clone().find(|&[a, b]| is_capital(a) == is_capital(b));
        alike.or(pairs.clone().find(|&[a, b]| self.varies(a) && self.varies(b)))
    }

    fn follows_directly(&self, column: usize) -> bool {
        let is_joint = |token: &Token| token.is_noise() || token.is_one_of(":=");
        self.example().gap(column).iter().all(is_joint)
    }

    fn numbered_pegs(&self) -> Option<[usize; 2]> {
        let is_free = |&column: &usize| !self.is_disk(column) && !self.is_step(column);
        let mut free: Vec<usize> = self.of_kind(Kind::Number).filter(is_free).collect();
        if let Some(link) = (1..free.len()).find(|&i| self.is_linked([free[i - 1], free[i]])) {
            let next = free.get(link + 1).copied();
            let is_chain =
                |&next: &usize| self.follows_arrow(free[link]) && self.follows_arrow(next);
            let is_on_shaft =
                link > 1 && self.example().gap(free[link - 1]).iter().any(|t| t.text == "--");
            let from = free[link - 1 - usize::from(is_on_shaft)];
            return Some([from, next.filter(is_chain).unwrap_or(free[link])]);
        }
        // Other punctuation than that between the first two opens a remark.
        let example = self.example();
        let opens_remark = |i: usize| {
            example.gap(free[i]).iter().any(|token| token.is_one_of("[(#/|;"))
                && example.shape(free[i]) != example.shape(free[i - 1])
        };
        free.truncate((2..free.len()).find(|&i| opens_remark(i)).unwrap_or(free.len()));
        let has_disk = self.of_kind(Kind::Number).any(|column| self.is_disk(column));
        let pegs = match free[..] {
            [_, _, from, to] if self.samples.len() < self.puzzle.pegs() => [from, to],
            [_, from, to, ..] if !has_disk => [from, to],
            [.., from, to] if free.len() == 3 && self.is_disk(free[0] + 1) => [from, to],
            [from, to, ..] => [from, to],
            _ => return None,
        };
        let fits = |peg: &&str| token::small(peg).is_some_and(|n| n as usize <= self.puzzle.pegs());
        let fit = |column| 2 * self.values(column).filter(fits).count() >= self.samples.len();
        let vary = self.samples.len() < SEVERAL || pegs.iter().any(|&column| self.varies(column));
        (pegs.into_iter().all(fit) && vary).then_some(pegs)
    }

    fn is_linked(&self, [first, second]: [usize; 2]) -> bool {
        let pair = |a, b| self.follows(first, a) && self.follows(second, b);
        let goes_on = second + 1 < self.width && self.follows(second + 1, Sense::From);
        self.follows_arrow(second)
            || pair(Sense::To, Sense::From)
            || (self.follows(second, Sense::To) && !goes_on)
    }

    /// Rows such as `0 0 2`, a peg for each disk, or `[3, 2]`, a stack.
    fn are_positions(&self, [from, to]: [usize; 2], shows_empty_peg: bool) -> bool {
        let rows = || self.values(from).zip(self.values(to));
        let descends = |(below, above)| token::small(below) > token::small(above);
        let still = rows().filter(|(from, to)| from == to).count();
        (still > 1 && 4 * still > self.samples.len()) || (shows_empty_peg && rows().all(descends))
    }

    fn guess(&self, [first, second]: [usize; 2]) -> Guess {
        let example = self.example();
        let is_reversed = self.cue(second).is_some_and(|cue| cue.kind == Kind::BackArrow)
            || (self.follows(second, Sense::From) && !self.follows(first, Sense::From));
        let others = || self.of_kind(Kind::Number).filter(|&c| c != first && c != second);
        let is_appended = |column| {
            let words = example.gap(column).iter().filter(|t| !t.is_punctuation() && !t.is_noise());
            column == second + 1 && words.count() <= 1
        };
        let disk = others().find(|&c| self.is_disk(c) && (c < second || is_appended(c)));
        let could_be_disk = |&c: &usize| c < second && !self.is_step(c) && !self.is_only_one(c);
        let disk = disk.or(others().filter(could_be_disk).last());
        let end = second.max(disk.unwrap_or(0));
        let slot = |column| {
            let part =
                match column {
                    _ if column == first || column == second => {
                        if (column == first) != is_reversed { Part::From } else { Part::To }
                    }
                    _ if Some(column) == disk => Part::Disk,
                    _ if example.value(column).kind == Kind::Number => Part::Move,
                    _ => return None,
                };
            Some((example.values[column], part))
        };
        let slots: Vec<_> = (0..=end).filter_map(slot).collect();
        let mut sentence = Sentence::new(example.line, example.tokens, &slots, example.is_repeated);
        sentence.is_numbered = (0..end).any(|column| self.is_step(column));
        if example.planned_disk().is_some() {
            sentence.take_any_place();
        }
        let is_weak = example.value(second).kind == Kind::Number
            && sentence.is_bare
            && example.planned_disk().is_none();
        Guess { sentence, is_weak }
    }
}
