//! The first pieces of what may be a list. All is settled from how they are spelled, and nothing from
//! whether their moves are legal.

use std::collections::BTreeSet;

use super::learn::{self, SEVERAL};
use super::report::Fault;
use super::spelling::{Fields, Spelling};
use super::split::Piece;
use super::table::{self, Table};
use super::token::{self, Kind, Token};
use super::words::Sense;
use super::{Judge, list};
use crate::{template::Part, write::format::Format};

pub const MAX_PIECES: usize = 512;
pub const MAX_BYTES: usize = 256 << 10;
const MAX_PROMPT_CHARS: usize = 200;
/// How many of the likeliest shapes are tried.
const MAX_GUESSES: usize = 3;

/// How sure it is that something is a list. A later list replaces an earlier one of no higher rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// One or two sentences, which may be a remark.
    Few,
    /// Rows of numbers, which may be a drawing.
    Numbers,
    Sentences,
    /// A table, or a bracketed list.
    Structure,
}

pub struct Head<'a> {
    pub judge: &'a Judge,
    pub pieces: &'a [Piece],
    /// The header above the pieces.
    pub header: Option<Table>,
    /// Whether the pieces are the items of a bracketed list.
    pub is_bracketed: bool,
}

/// Where a list's first move is.
#[derive(Clone, Copy)]
pub struct Start {
    pub piece: usize,
    /// The length of what shares the piece with it.
    pub prompt: usize,
}

impl<'a> Head<'a> {
    /// The spellings to try, in order.
    pub fn spellings(&self) -> Vec<(Spelling, Rank)> {
        if let Some(template) = &self.judge.template {
            return vec![(Spelling::Exact(template.clone()), Rank::Structure)];
        } else if let Some(table) = &self.header {
            return vec![(Spelling::Table(table.clone()), Rank::Structure)];
        } else if self.is_bracketed && self.is_position_or_code() {
            return Vec::new();
        }
        let is_object = |text: &str| text.contains('{') && !text.contains("\"moves\"");
        let objects = self.texts().any(is_object).then_some(Spelling::Table(Table::Objects));
        let certain =
            objects.into_iter().chain(self.own_format()).map(|spelling| (spelling, false));

        let lines = self.texts().map(|text| (text, self.judge.lexer.tokens(text)));
        let lines: Vec<_> = lines.filter(|(_, tokens)| !token::is_drawing(tokens)).collect();
        let guesses = learn::guesses(&lines, self.judge.puzzle()).into_iter().take(MAX_GUESSES);
        let guesses = guesses.map(|guess| (Spelling::Sentence(guess.sentence), guess.is_weak));
        let rank = |is_weak| match (self.is_bracketed, is_weak) {
            (true, _) => Rank::Structure,
            (false, true) => Rank::Numbers,
            (false, false) => Rank::Sentences,
        };
        certain.chain(guesses).map(|(spelling, is_weak)| (spelling, rank(is_weak))).collect()
    }

    pub fn start(&self, spelling: &Spelling) -> Option<Start> {
        let reads =
            |piece: &Piece| !piece.is_continued && !self.read(spelling, &piece.text).is_empty();
        let mut read = (0..self.pieces.len()).filter(|&index| reads(&self.pieces[index]));
        let (first, second) = (read.next(), read.next());
        let plain = first.map(|piece| Start { piece, prompt: 0 });
        if self.header.is_some() {
            // Rows come straight after their header. One may be broken, or give the start.
            let is_prose =
                |text: &&str| text.contains(char::is_alphabetic) && !table::is_comment(text);
            return plain
                .filter(|start| self.texts().take(start.piece).filter(is_prose).count() <= 1);
        } else if self.is_bracketed {
            return plain;
        }
        // A move behind a prompt is no further from the next than that is from the one after.
        let earliest =
            first.zip(second).map_or(0, |(first, second)| first.saturating_sub(second - first));
        let prompted = |piece: usize| Some(Start { piece, prompt: self.prompt(spelling, piece)? });
        (earliest..first.unwrap_or(self.pieces.len())).rev().find_map(prompted).or(plain)
    }

    pub fn moves(&self, spelling: &Spelling, start: Start) -> Vec<Fields<'a>> {
        let later = self.pieces[start.piece + 1..].iter().filter(|piece| !piece.is_continued);
        let texts =
            [self.text_from(start)].into_iter().chain(later.map(|piece| piece.text.as_str()));
        texts.flat_map(|text| self.read(spelling, text)).take(MAX_PIECES).collect()
    }

    pub fn is_in_brackets(&self, start: Start) -> bool {
        let text = self.text_from(start).trim_start_matches([',', ' ']);
        self.is_bracketed || text.starts_with(['[', '(', '{'])
    }

    /// A move or two are a list where no more are needed, or where there is little else.
    pub fn may_have_only(&self, moves: usize) -> bool {
        let is_prose = |text: &&str| {
            let tokens = self.judge.lexer.tokens(text);
            !token::is_drawing(&tokens) && tokens.iter().any(|t| matches!(t.kind, Kind::Word(_)))
        };
        self.judge.needs_few_moves() || self.texts().filter(is_prose).count() <= moves + SEVERAL
    }

    /// What stands before the first move, if it is a move that cannot be read.
    pub fn broken_before(&self, spelling: &Spelling, start: Start) -> Option<Fault> {
        let before = &self.pieces[..start.piece];
        let piece = if self.is_bracketed { before.first() } else { before.last() }?;
        let tokens = self.judge.lexer.tokens(&piece.text);
        let is_broken = match spelling {
            _ if self.is_bracketed => true,
            _ if token::is_drawing(&tokens) => false,
            Spelling::Sentence(sentence) => !sentence.is_bare && sentence.breaks_off(&tokens),
            _ => spelling.resembles(&piece.text, &tokens, &self.judge.lexer),
        };
        is_broken.then(|| list::unreadable(&piece.text, piece.line))
    }

    /// Labels can be anything, even numbers or words of the sentence. So where there are labels, and the
    /// text is letter for letter what `solve` writes, nothing is left to a guess.
    fn own_format(&self) -> Option<Spelling> {
        let spelling = |format: Format| {
            let mut template = format.template();
            template.parts.pop_if(|part| *part == Part::Text("\n".into()));
            Spelling::Exact(template)
        };
        let fits = |own: &Spelling| {
            self.texts().all(|text| match &self.read(own, text)[..] {
                [one] => one.span.end == text.len() && self.judge.lexer.label(one.from).is_some(),
                _ => text.starts_with("Peg ") || ["Initially:", "Finally:"].contains(&text),
            })
        };
        let formats = [Format::Text, Format::Numbered, Format::Csv];
        formats.into_iter().filter(|_| self.judge.has_labels).map(spelling).find(fits)
    }

    /// The length of a prompt, such as `How many disks? `, that shares its line with a move.
    fn prompt(&self, spelling: &Spelling, piece: usize) -> Option<usize> {
        let line = &self.pieces[piece].text;
        let longest = line.char_indices().nth(MAX_PROMPT_CHARS).map_or(line.len(), |(end, _)| end);
        let tokens = self.judge.lexer.tokens(&line[..longest]);
        let is_word = |token: &Token| matches!(token.kind, Kind::Word(_) | Kind::Name);
        // It starts at its first word, or at an echoed N before that.
        let first = tokens.iter().position(is_word)?;
        let first = if first == 1 && tokens[0].kind == Kind::Number { 0 } else { first };
        let states_task = tokens[first..].iter().take(2).any(|token| token.sense() == Sense::Goal);
        let code = tokens.iter().position(|token| token.sense() == Sense::Code);
        let end = if states_task { 0 } else { code.unwrap_or(tokens.len()) };
        // `4 disks` belongs to a title, such as `Moving 4 disks from A to C`.
        let is_count = |at: usize| match &tokens[at..] {
            [count, noun, ..] => count.kind == Kind::Number && noun.sense() == Sense::Disks,
            _ => false,
        };
        let ends_prompt = |&at: &usize| match tokens[at].kind {
            Kind::Number => !is_count(at),
            Kind::Word(Sense::Disks) => !is_count(at.saturating_sub(1)),
            Kind::Word(Sense::Step) | Kind::Arrow => true,
            _ => tokens[at].is_one_of(":?=：？["),
        };
        let mut ends = (first..end).filter(ends_prompt).map(|at| tokens[at].end());
        ends.find(|&end| !self.read(spelling, &line[end..]).is_empty())
    }

    /// Whether the items are stacks, or a program's `[[1, source, target]]`.
    fn is_position_or_code(&self) -> bool {
        let items: Vec<Vec<Token>> =
            self.texts().map(|text| self.judge.lexer.tokens(text)).collect();
        let values = || items.iter().flatten().filter(|t| !t.is_punctuation() && t.text != "0");
        let disks: BTreeSet<&str> =
            values().filter(|t| t.kind == Kind::Number).map(|t| t.text).collect();
        let has_empty = items.iter().any(|item| item.iter().all(Token::is_punctuation));
        let pegs = self.judge.puzzle().pegs();
        let is_variable = |token: &Token| {
            token.is_role() || (token.kind == Kind::Name && !self.judge.needs_few_moves())
        };
        let is_unquoted = matches!(self.pieces, [only] if !only.text.contains(['"', '\'', ':']));
        (items.len() == pegs && disks.len() == values().count())
            || (items.len() <= pegs && has_empty)
            || (is_unquoted && values().any(is_variable))
    }

    fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.pieces.iter().filter(|piece| !piece.is_continued).map(|piece| piece.text.as_str())
    }

    fn text_from(&self, start: Start) -> &'a str {
        &self.pieces[start.piece].text[start.prompt..]
    }

    fn read(&self, spelling: &Spelling, text: &'a str) -> Vec<Fields<'a>> {
        spelling.read(text, &self.judge.lexer)
    }
}
