//! Finds the list that counts among pieces of text.
//!
//! A piece that the current list cannot read waits. If the list goes on, the piece was a remark. If
//! enough pieces gather, or the text ends, they are the head of the next list, if they hold one.

use super::Judge;
use super::head::{self, Head, Rank};
use super::learn::SEVERAL;
use super::list::{self, List};
use super::naming::Naming;
use super::replay::Stop;
use super::report::Fault;
use super::spelling::Spelling;
use super::split::Piece;
use super::table::Table;
use super::token::{Kind, Token};

/// A header is far shorter than this.
const MAX_HEADER_BYTES: usize = 1024;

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
                let fault = list::unreadable(&piece.text, piece.line);
                list.replay.stop.get_or_insert(Stop::Unreadable(fault));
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
        if self.waiting.len() >= head::MAX_PIECES || self.waiting_bytes >= head::MAX_BYTES {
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
            tokens.iter().any(Token::is_role)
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
        let head =
            Head { judge: self.judge, pieces: &pieces, header, is_bracketed: self.is_bracketed };
        let rest = match self.choose(&head, latest) {
            Some((rank, list, start)) => {
                self.complaint.take_if(|(other, _)| *other <= rank);
                self.found = Some((rank, list));
                pieces[start.piece].text.drain(..start.prompt);
                pieces.split_off(start.piece)
            }
            // The list before has yet to see what stood under a false header.
            None if had_header => pieces,
            None => {
                self.waiting = pieces.split_off(latest);
                self.waiting_bytes = self.waiting.iter().map(|piece| piece.text.len()).sum();
                return;
            }
        };
        // A list that reads none of its own head must not be found in it again.
        let count = rest.len();
        rest.into_iter().for_each(|piece| self.push(piece));
        if !had_header && self.waiting.len() == count {
            self.take_waiting();
        }
    }

    /// The likeliest list that outranks the current one, and its first piece.
    fn choose(&mut self, head: &Head, latest: usize) -> Option<(Rank, List<'j>, head::Start)> {
        let current = self.found.as_ref().map(|(rank, _)| *rank);
        if current == Some(Rank::Structure) && head.header.is_none() {
            return None;
        }
        for (spelling, rank) in head.spellings() {
            let Some(start) = head.start(&spelling) else { continue };
            let moves = head.moves(&spelling, start);
            let is_longer =
                self.found.as_ref().is_some_and(|(_, list)| list.moves < moves.len() as u64);
            let rank = match rank {
                Rank::Structure => rank,
                _ if moves.len() < SEVERAL => Rank::Few,
                _ if is_longer => Rank::Sentences,
                _ => rank,
            };
            let is_remark =
                rank == Rank::Few && (current.is_some() || !head.may_have_only(moves.len()));
            if is_remark || Some(rank) < current {
                continue;
            } else if start.piece >= latest {
                return None;
            }
            let line = head.pieces[start.piece].line;
            match Naming::settle(&moves, head.is_in_brackets(start), self.judge) {
                Ok(naming) => {
                    let doubt = head.broken_before(&spelling, start);
                    let mut list = List::new(self.judge, spelling, naming, line);
                    (list.lines, list.doubt) = (head.header.is_some().into(), doubt);
                    return Some((rank, list, start));
                }
                Err(reason) => {
                    self.complaint
                        .get_or_insert((rank, Fault { line: Some(line), ..Fault::new(reason) }));
                }
            }
        }
        None
    }
}
