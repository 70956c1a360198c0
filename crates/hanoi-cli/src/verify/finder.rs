//! Finds the list that counts among pieces of text.
//!
//! A piece that the current list cannot read waits. If the list goes on, the piece was a remark. If
//! enough pieces gather, or the text ends, they are the head of the next list, if they hold one.

use std::collections::BTreeSet;

use super::Judge;
use super::learn::{self, SEVERAL};
use super::list::{self, List};
use super::naming::Naming;
use super::replay::Stop;
use super::report::Fault;
use super::spelling::{Fields, Spelling};
use super::split::Piece;
use super::table::{self, Table};
use super::token::{self, Kind, Token};
use super::words::Sense;
use crate::notation::{format::Format, template::Part};

const HEAD_PIECES: usize = 512;
const HEAD_BYTES: usize = 256 << 10;
const MAX_PROMPT_CHARS: usize = 200;
/// A header is far shorter than this.
const MAX_HEADER_BYTES: usize = 1024;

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

pub struct Finder<'j> {
    judge: &'j Judge,
    /// Whether the pieces are the items of a bracketed list, which must all be moves.
    is_bracketed: bool,
    pub found: Option<(Rank, List<'j>)>,
    /// Why a list cannot be read, where that list would count.
    pub complaint: Option<(Rank, Fault)>,
    /// The header above the waiting pieces.
    header: Option<Table>,
    waiting: Vec<Piece>,
    waiting_bytes: usize,
}

impl<'j> Finder<'j> {
    pub fn new(judge: &'j Judge, is_bracketed: bool) -> Self {
        let waiting = Vec::new();
        Self {
            judge,
            is_bracketed,
            found: None,
            complaint: None,
            header: None,
            waiting,
            waiting_bytes: 0,
        }
    }

    /// The current list, if nothing has come since its last move.
    pub fn running(&mut self) -> Option<&mut List<'j>> {
        let is_running = self.waiting.is_empty() && self.header.is_none();
        self.found.as_mut().map(|(_, list)| list).filter(|list| is_running && list.doubt.is_none())
    }

    pub fn push(&mut self, piece: Piece) {
        if let Some((_, list)) = self.found.as_mut().filter(|_| self.header.is_none()) {
            if list.read(&piece) {
                self.take_waiting();
                return;
            } else if self.is_bracketed {
                list.replay
                    .stop
                    .get_or_insert(Stop::Unreadable(list::unreadable(&piece.text, piece.line)));
                return;
            } else if list.memo.is_some() && list.last.is_some() {
                // A drawing begins no list, and to keep it would halt the memo.
                return;
            }
        }
        if let Some(table) = self.header_in(&piece) {
            return self.start_table(table, piece.line);
        }
        self.waiting_bytes += piece.text.len();
        self.waiting.push(piece);
        if self.waiting.len() >= HEAD_PIECES || self.waiting_bytes >= HEAD_BYTES {
            self.settle(false);
        }
    }

    /// No more pieces come, or none that belong with these.
    pub fn flush(&mut self) {
        while !self.waiting.is_empty() {
            self.settle(true);
        }
        self.header = None;
    }

    fn take_waiting(&mut self) -> Vec<Piece> {
        self.waiting_bytes = 0;
        std::mem::take(&mut self.waiting)
    }

    fn header_in(&self, piece: &Piece) -> Option<Table> {
        let may_be = self.judge.template.is_none() && piece.text.len() <= MAX_HEADER_BYTES;
        let table = may_be.then(|| Table::under(&piece.text)).flatten();
        table.filter(|_| self.found.is_some() || !self.is_names(piece))
    }

    fn is_names(&self, piece: &Piece) -> bool {
        let tokens = self.judge.lexer.tokens(&piece.text);
        tokens.iter().all(|token| !matches!(token.kind, Kind::Word(_)))
    }

    /// `source,target` could be a move. It is a header only if the next piece has neither name.
    fn take_late_header(&self, pieces: &mut Vec<Piece>) -> Option<Table> {
        let has_role = |piece: &Piece| {
            let tokens = self.judge.lexer.tokens(&piece.text);
            tokens
                .iter()
                .any(|t| t.kind == Kind::Name && matches!(t.sense(), Sense::From | Sense::To))
        };
        let may_be = self.judge.template.is_none() && pieces.len() > 1;
        let at = pieces.iter().position(|piece| may_be && has_role(piece))?;
        let table = Table::under(&pieces[at].text)
            .filter(|_| pieces.get(at + 1).is_some_and(|p| !has_role(p)))?;
        pieces.drain(..=at);
        Some(table)
    }

    /// A header that is repeated in the middle of its table, as on a new page, starts nothing.
    fn start_table(&mut self, table: Table, line: u64) {
        let follows_rows = self.waiting.last().is_none_or(|last| last.line + 1 == line);
        let is_unbroken = follows_rows
            && self.waiting.iter().all(|row| table.read(&row.text, &self.judge.lexer).is_some());
        self.flush();
        let goes_on = self.found.as_ref().is_some_and(|(_, list)| {
            matches!(&list.spelling, Spelling::Table(current) if *current == table)
                && (table.is_numbered()
                    || (is_unbroken && list.first_line + list.lines == line + 1))
        });
        match &mut self.found {
            Some((_, list)) if goes_on => list.lines += 1,
            _ => self.header = Some(table),
        }
    }

    /// Looks for a list in the waiting pieces. Before the end, it must start early enough to show its head.
    fn settle(&mut self, is_end: bool) {
        let mut pieces = self.take_waiting();
        let header = self.header.take().or_else(|| self.take_late_header(&mut pieces));
        let latest =
            if is_end || self.is_bracketed { pieces.len() } else { pieces.len().div_ceil(2) };
        let had_header = header.is_some();
        let rest = match self.choose(&mut pieces, header, latest) {
            Some((rank, list, start)) => {
                self.complaint.take_if(|(other, _)| *other <= rank);
                self.found = Some((rank, list));
                pieces.split_off(start)
            }
            // The list before has yet to see what stood under a false header.
            None if had_header => pieces,
            None => {
                self.waiting = pieces.split_off(latest);
                self.waiting_bytes = self.waiting.iter().map(|piece| piece.text.len()).sum();
                return;
            }
        };
        let count = rest.len();
        rest.into_iter().for_each(|piece| self.push(piece));
        if !had_header && self.waiting.len() == count {
            self.take_waiting();
        }
    }

    /// The likeliest list that outranks the current one, and its first piece.
    fn choose(
        &mut self,
        pieces: &mut [Piece],
        header: Option<Table>,
        latest: usize,
    ) -> Option<(Rank, List<'j>, usize)> {
        let (judge, lexer) = (self.judge, &self.judge.lexer);
        let current = self.found.as_ref().map(|(rank, _)| *rank);
        let has_header = header.is_some();
        if (current == Some(Rank::Structure) && !has_header)
            || (self.is_bracketed && are_stacks(pieces, judge))
        {
            return None;
        }
        for (spelling, rank) in self.spellings(pieces, header) {
            let reads = |piece: &Piece| {
                !piece.is_continued && !spelling.read(&piece.text, lexer).is_empty()
            };
            let mut lines = (0..pieces.len()).filter(|&index| reads(&pieces[index]));
            let (first, second) = (lines.next(), lines.next());
            let earliest =
                first.zip(second).map_or(0, |(first, second)| (2 * first).saturating_sub(second));
            let prompted = (earliest..first.unwrap_or(pieces.len()))
                .rev()
                .filter(|_| !self.is_bracketed && !has_header);
            let prompted = prompted
                .into_iter()
                .find_map(|index| Some((index, prompt(&pieces[index].text, &spelling, judge)?)));
            let Some((start, skip)) = prompted.or(first.map(|first| (first, 0))) else { continue };
            let is_prose = |piece: &Piece| {
                piece.text.contains(char::is_alphabetic) && !table::is_comment(&piece.text)
            };
            // Rows come straight after their header. One may be broken, or give the start.
            if has_header && pieces[..start].iter().filter(|piece| is_prose(piece)).count() > 1 {
                continue;
            }
            let texts = pieces[start + 1..]
                .iter()
                .filter(|piece| !piece.is_continued)
                .map(|piece| piece.text.as_str());
            let texts = [&pieces[start].text[skip..]].into_iter().chain(texts);
            let head: Vec<Fields> =
                texts.flat_map(|text| spelling.read(text, lexer)).take(HEAD_PIECES).collect();

            let is_few = head.len() < SEVERAL && rank < Rank::Structure;
            let is_longer =
                self.found.as_ref().is_some_and(|(_, list)| list.lines < head.len() as u64);
            let rank = match rank {
                _ if is_few => Rank::Few,
                Rank::Numbers if is_longer => Rank::Sentences,
                _ => rank,
            };
            if is_few && (current.is_some() || !self.may_be_few(pieces, &head))
                || Some(rank) < current
            {
                continue;
            } else if start >= latest {
                return None;
            }
            let (text, line) = (&pieces[start].text[skip..], pieces[start].line);
            let is_bracketed = self.is_bracketed
                || text.trim_start_matches([',', ' ']).starts_with(['[', '(', '{']);
            let naming = match Naming::settle(&head, is_bracketed, judge) {
                Ok(naming) => naming,
                Err(reason) => {
                    self.complaint
                        .get_or_insert((rank, Fault { step: None, line: Some(line), reason }));
                    continue;
                }
            };
            let mut list = List::new(judge, spelling, naming, line);
            list.lines = u64::from(has_header);
            list.doubt = self.broken_start(&pieces[..start], &list.spelling);
            pieces[start].text.drain(..skip);
            return Some((rank, list, start));
        }
        None
    }

    /// The spellings to try, in order.
    fn spellings(&self, pieces: &[Piece], header: Option<Table>) -> Vec<(Spelling, Rank)> {
        let (judge, lexer) = (self.judge, &self.judge.lexer);
        let rank = |rank| if self.is_bracketed { Rank::Structure } else { rank };
        if let Some(template) = &judge.template {
            return vec![(Spelling::Exact(template.clone()), Rank::Structure)];
        } else if let Some(table) = header {
            return vec![(Spelling::Table(table), Rank::Structure)];
        }
        let mut spellings = Vec::new();
        let is_object =
            |piece: &Piece| piece.text.contains('{') && !piece.text.contains("\"moves\"");
        if pieces.iter().any(is_object) {
            spellings.push((Spelling::Table(Table::Objects), rank(Rank::Sentences)));
        }
        // Labels can be anything, even numbers or words of the sentence, so nothing is left to a guess.
        for format in
            [Format::Text, Format::Numbered, Format::Csv].into_iter().filter(|_| judge.has_labels)
        {
            let mut template = format.template();
            template.parts.pop_if(|part| *part == Part::Text("\n".into()));
            let own = Spelling::Exact(template);
            let is_own = |piece: &Piece| match &own.read(&piece.text, lexer)[..] {
                [fields] => {
                    fields.span.end == piece.text.len() && lexer.label(fields.from).is_some()
                }
                _ => {
                    piece.is_continued
                        || piece.text.starts_with("Peg ")
                        || piece.text.ends_with("ly:")
                }
            };
            if pieces.iter().all(is_own) {
                spellings.push((own, Rank::Sentences));
            }
        }
        let whole = pieces.iter().filter(|piece| !piece.is_continued);
        let lines = whole.map(|piece| (piece.text.as_str(), lexer.tokens(&piece.text)));
        let lines: Vec<_> = lines.filter(|(_, tokens)| !token::is_drawing(tokens)).collect();
        spellings.extend(learn::guesses(&lines, judge.puzzle()).into_iter().take(SEVERAL).map(
            |guess| {
                (
                    Spelling::Sentence(guess.sentence),
                    rank(if guess.is_weak { Rank::Numbers } else { Rank::Sentences }),
                )
            },
        ));
        spellings
    }

    /// A move or two are a list where no more are needed, or where there is little else.
    fn may_be_few(&self, pieces: &[Piece], head: &[Fields]) -> bool {
        let is_prose = |piece: &&Piece| {
            let tokens = self.judge.lexer.tokens(&piece.text);
            !token::is_drawing(&tokens)
                && tokens.iter().any(|token| matches!(token.kind, Kind::Word(_)))
        };
        self.judge.needs_few_moves()
            || pieces.iter().filter(is_prose).count() <= head.len() + SEVERAL
    }

    /// What stands just before the first move, if it is a move that cannot be read.
    fn broken_start(&self, before: &[Piece], spelling: &Spelling) -> Option<Fault> {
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
}

/// The length of a prompt, such as `How many disks? `, that shares its line with a move.
fn prompt(line: &str, spelling: &Spelling, judge: &Judge) -> Option<usize> {
    let tokens = judge.lexer.tokens(
        &line[..line.char_indices().nth(MAX_PROMPT_CHARS).map_or(line.len(), |(end, _)| end)],
    );
    let is_task = |token: &Token| matches!(token.sense(), Sense::Goal | Sense::Code);
    let is_word = |token: &Token| matches!(token.kind, Kind::Word(_) | Kind::Name);
    let first = tokens.iter().position(is_word)?;
    let end = tokens.iter().position(is_task).unwrap_or(tokens.len());
    // `4 disks` begins a title, such as `Moving 4 disks from A to C`.
    let is_count = |at: usize| matches!(&tokens[at..], [n, disks, ..] if n.kind == Kind::Number && disks.sense() == Sense::Disks);
    let ends_prompt = |&at: &usize| match tokens[at].kind {
        Kind::Number => !is_count(at),
        Kind::Word(Sense::Disks) => !is_count(at.saturating_sub(1)),
        Kind::Word(Sense::Step) | Kind::Arrow => true,
        _ => tokens[at].is_one_of(":?=：？["),
    };
    let mut ends = (first..end).filter(ends_prompt).map(|at| tokens[at].end());
    ends.find(|&end| !spelling.read(&line[end..], &judge.lexer).is_empty())
}

/// Whether the items of a bracketed list are a position, or a program's `[[1, source, target]]`.
fn are_stacks(items: &[Piece], judge: &Judge) -> bool {
    let tokens: Vec<Vec<Token>> = items.iter().map(|item| judge.lexer.tokens(&item.text)).collect();
    let values = || tokens.iter().flatten().filter(|token| !token.is_punctuation());
    let disks: BTreeSet<&str> =
        values().filter(|t| t.kind == Kind::Number).map(|t| t.text).collect();
    let has_empty = tokens.iter().any(|item| item.iter().all(Token::is_punctuation));
    let is_position = (items.len() == judge.puzzle().pegs() && disks.len() == values().count())
        || (has_empty && items.len() <= judge.puzzle().pegs());
    let is_variable = |token: &Token| {
        matches!(token.sense(), Sense::From | Sense::To)
            || (token.kind == Kind::Name && !judge.needs_few_moves())
    };
    let is_code = matches!(items, [only] if !only.text.contains(['"', '\'', ':']))
        && values().any(is_variable);
    is_position || is_code
}
