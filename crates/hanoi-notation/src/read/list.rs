//! One list of moves, whose spelling and names are settled, and which is replayed as it is read.

use super::memo::{Meaning, Memo};
use super::naming::Naming;
use super::replay::{Replay, Stop};
use super::report::Fault;
use super::spelling::{Fields, Spelling};
use super::split::Piece;
use super::token::{self, Kind, Token, digits};
use super::{Judge, excerpt, shape, table, words};

/// A shorter list is read sooner than a memo is made.
const MIN_MEMO_MOVES: u64 = 200;
/// The most of a long line's piece that can be the start of a move.
const MAX_CARRY: usize = 1024;

pub struct List<'j> {
    judge: &'j Judge,
    pub spelling: Spelling,
    naming: Naming,
    pub replay: Replay,
    pub memo: Option<Memo>,
    pub first_line: u64,
    /// How many lines it is written on.
    pub lines: u64,
    /// How many moves were read without the memo.
    pub moves: u64,
    first_step: Option<String>,
    /// Whether each line trails off, as `Moving disk 1 from A to B...` does.
    trails_off: bool,
    /// A line that looks like a move but is none. It matters only if the list goes on after it.
    pub doubt: Option<Fault>,
    /// What followed the last move, if the piece before had one.
    carry: Option<String>,
    /// What the piece before was, if that is worth remembering, and its step number.
    pub last: Option<(Meaning, Option<String>)>,
}

impl<'j> List<'j> {
    pub fn new(judge: &'j Judge, spelling: Spelling, naming: Naming, first_line: u64) -> Self {
        Self {
            judge,
            spelling,
            replay: Replay::new(judge, naming.names()),
            naming,
            memo: None,
            first_line,
            lines: 0,
            moves: 0,
            first_step: None,
            trails_off: false,
            doubt: None,
            carry: None,
            last: None,
        }
    }

    /// Plays the moves of a piece, and says whether it belongs to the list.
    pub fn read(&mut self, piece: &Piece) -> bool {
        self.last = None;
        let carried =
            self.carry.take().filter(|_| piece.is_continued).map(|carry| carry + &piece.text);
        let text = carried.as_deref().unwrap_or(&piece.text);
        let mut moves = self.spelling.read(text, &self.judge.lexer);
        let is_move =
            |fields: &&Fields| self.is_move(fields, piece.is_last && fields.span.end == text.len());
        moves.truncate(moves.iter().take_while(is_move).count());
        let Some(last) = moves.last().filter(|_| !piece.is_continued || carried.is_some()) else {
            self.pass(text, piece.line);
            return false;
        };
        let (mut end, mut separator) = (0, None);
        for fields in &moves {
            let between = &text[end..fields.span.start];
            if (end > 0 || carried.is_some()) && between.len() > 2 {
                self.pass_between(between, piece.line);
            }
            self.play(fields, piece.line);
            end = fields.span.end;
            // On a long line, the memo takes each move from one separator to the next.
            let after =
                text.as_bytes()[end..].iter().take(4).position(|byte| b",;|".contains(byte));
            let next =
                Some(end + after.unwrap_or(0)).filter(|&at| piece.is_continued && at < text.len());
            if let Some(unit) =
                separator.zip(next).and_then(|(a, b)| text.as_bytes().get(a + 1..=b))
            {
                self.remember(unit, 0);
            }
            separator = next;
        }
        let rest = &text[last.span.end..];
        let dots = rest.trim_start_matches([' ', ',', ';', ']', ')']);
        let trails_off = dots.starts_with("...") || dots.starts_with('…');
        self.trails_off |= trails_off && self.lines == 0 && moves.len() == 1;
        if trails_off && !self.trails_off {
            self.replay.stop.get_or_insert(Stop::Cut { line: piece.line });
        }
        self.lines += u64::from(carried.is_none());
        self.carry = (piece.goes_on && rest.len() <= MAX_CARRY).then(|| rest.to_owned());
        if moves.len() > 1 || piece.is_continued {
            self.last = None;
        }
        true
    }

    /// Remembers the bytes of the piece before, for the next time that they come.
    pub fn remember(&mut self, bytes: &[u8], line_ends: u64) {
        if let (Some((meaning, step)), Some(&end)) = (self.last.take(), bytes.last()) {
            if self.moves >= MIN_MEMO_MOVES && matches!(meaning, Meaning::Move(_)) {
                self.memo.get_or_insert_with(|| Memo::new(end, self.first_step.as_deref()));
            }
            if let Some(memo) = &mut self.memo {
                memo.remember(bytes, step.as_deref(), meaning, line_ends);
            }
        }
    }

    /// Whether a move was left half read, where a long line was cut.
    pub fn is_mid_move(&self) -> bool {
        self.carry.as_ref().is_some_and(|carry| carry.contains(char::is_alphanumeric))
    }

    /// Words in place of both pegs are prose. Where the input ends, half a name is no name.
    fn is_move(&self, fields: &Fields, ends_input: bool) -> bool {
        let is_known = |name| self.naming.peg(name).is_some();
        let is_value = |name: &str| name.len() == 1 || digits(name).is_some();
        let starts = |label: &String| {
            label.get(..fields.to.len()).is_some_and(|l| words::same(l, fields.to))
        };
        let is_half =
            ends_input && !is_known(fields.to) && self.replay.names.labels().iter().any(starts);
        let pegs = [fields.from, fields.to];
        !is_half && (pegs.into_iter().any(is_known) || pegs.into_iter().all(is_value))
    }

    fn play(&mut self, fields: &Fields, line: u64) {
        let (step, first) =
            (fields.step.and_then(digits), self.first_step.as_deref().and_then(digits));
        let restarts =
            first.is_some() && (step == first || (step == Some("1") && first != Some("0")));
        if restarts {
            self.replay = Replay::new(self.judge, self.naming.names());
            (self.first_line, self.lines, self.doubt) = (line, 0, None);
            (self.first_step, self.memo) = (None, None);
        }
        self.moves += 1;
        if self.first_step.is_none() {
            self.first_step = fields.step.map(str::to_owned);
        }
        if let Some(doubt) = self.doubt.take() {
            self.replay.stop.get_or_insert(Stop::Unreadable(doubt));
        }
        match self.naming.resolve(fields, self.judge.puzzle().disks()) {
            Ok(written) => {
                self.replay.play(&written, line);
                self.last = Some((Meaning::Move(written), fields.step.map(str::to_owned)));
            }
            Err(reason) => self.replay.refuse(reason, line),
        }
    }

    /// Passes over a line that is no move. It may cut the list off, or cast doubt on it.
    fn pass(&mut self, text: &str, line: u64) {
        let is_table = matches!(self.spelling, Spelling::Table(_));
        if is_table && table::is_comment(text) {
            return;
        }
        let tokens = self.judge.lexer.tokens(text);
        let shows_towers = token::is_drawing(&tokens) && !is_table;
        let is_picture =
            |token: &Token| token.kind == Kind::Mark && token.text.contains(['|', '=']);
        let is_picture = !text.starts_with('|') && tokens.iter().any(is_picture);
        if has_ellipsis(&tokens) && !shows_towers && !is_picture {
            self.replay.stop.get_or_insert(Stop::Cut { line });
        } else if shows_towers || tokens.iter().all(Token::is_punctuation) {
            self.last = Some((Meaning::Drawing, None));
        } else if self.doubt.is_none()
            && !shape::is_about_towers(&tokens)
            && self.spelling.resembles(text, &tokens, &self.judge.lexer)
        {
            self.doubt = Some(unreadable(text, line));
        }
    }

    /// Passes over what stands between two moves on one line.
    fn pass_between(&mut self, text: &str, line: u64) {
        let tokens = self.judge.lexer.tokens(text);
        if has_ellipsis(&tokens) {
            self.replay.stop.get_or_insert(Stop::Cut { line });
        } else if tokens.iter().any(|token| token.is_value() || token.is_arrow()) {
            self.doubt.get_or_insert(unreadable(text, line));
        }
    }
}

fn has_ellipsis(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.kind == Kind::Ellipsis)
}

pub fn unreadable(text: &str, line: u64) -> Fault {
    let reason =
        format!("`{}` looks like a move, but cannot be read as the others are", excerpt(text));
    Fault { step: None, line: Some(line), reason }
}
