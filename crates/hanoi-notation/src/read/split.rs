//! Cuts the input into lines, and a bracketed list into its items, however they are laid out.

use std::sync::LazyLock;

use memchr::{memchr2, memmem};

use super::source::MAX_LINE;

pub const MAX_ITEM: usize = 4 << 10;
pub const MAX_DEPTH: usize = 32;

/// A line, a part of one, or an item.
#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    pub line: u64,
    /// Whether it goes on from the piece before, because their line is too long for one.
    pub is_continued: bool,
    /// Whether the next piece goes on from it.
    pub goes_on: bool,
    /// Whether the input ends in it, perhaps in the middle of a word.
    pub is_last: bool,
}

#[derive(Debug)]
pub enum Event {
    Line(Piece),
    /// A bracketed list begins.
    Open,
    Item(Piece),
    /// An item lacks its closing bracket, or is beyond the limits.
    Broken(Piece),
    /// The bracketed list ends, at an ellipsis or otherwise.
    Close {
        is_cut: bool,
    },
    /// All that came before was a model's thinking.
    Forget,
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Text,
    Thinking,
    /// In a bracketed list. Its first item shows the items' bracket, and whether they nest it.
    List {
        first: Option<(u8, bool)>,
    },
}

pub struct Splitter {
    state: State,
    /// Whether bracketed lists are looked for.
    opens_lists: bool,
    is_continued: bool,
    pub is_mid_line: bool,
    pub line: u64,
    pub blank_lines: u64,
}

impl Splitter {
    pub fn new(opens_lists: bool) -> Self {
        let state = State::Text;
        Self {
            state,
            opens_lists,
            is_continued: false,
            is_mid_line: false,
            line: 1,
            blank_lines: 0,
        }
    }

    /// Whether text that was a move before would be one here too.
    pub fn is_between_moves(&self) -> bool {
        matches!(self.state, State::List { .. })
            || (self.state == State::Text && (!self.is_mid_line || self.is_continued))
    }

    /// The next event, and how many bytes it takes. `text` is longer than [`MAX_LINE`], unless it is all
    /// that is left.
    pub fn next(&mut self, text: &[u8]) -> (Event, usize) {
        let (event, length) = match self.state {
            State::List { first } => self.in_list(text, first),
            _ => self.in_text(text),
        };
        if let Some(last) = text[..length].last() {
            self.is_mid_line = !b"\r\n".contains(last);
        }
        self.line += line_ends(text, length);
        (event, length)
    }

    fn in_text(&mut self, text: &[u8]) -> (Event, usize) {
        let room = &text[..text.len().min(MAX_LINE)];
        let is_thinking = self.state == State::Thinking;
        let stop = (0..room.len()).find(|&at| match text[at] {
            b'\n' | b'\r' => true,
            b'<' => think_tag(&text[at..]).is_some(),
            b'[' | b'(' | b'{' if is_thinking || is_in_cell(&text[..at]) => false,
            b'[' | b'(' | b'{' => self.opens_lists && opens_list(&text[at..]),
            _ => false,
        });
        let line_end = stop.filter(|&at| b"\r\n".contains(&text[at]));
        let special = stop.filter(|_| line_end.is_none());
        let is_overlong = stop.is_none() && text.len() > MAX_LINE;
        let last = |bytes: &[u8]| room.iter().rposition(|byte| bytes.contains(byte));
        let gap = || last(b",;|").filter(|&at| at > MAX_LINE / 2).or(last(b" \t")).map(|at| at + 1);
        let end = stop.or_else(|| gap().filter(|_| is_overlong)).unwrap_or(room.len());
        let is_continued = std::mem::replace(&mut self.is_continued, is_overlong);
        if special == Some(0) {
            let Some(tag) = think_tag(text) else {
                self.state = State::List { first: None };
                return (Event::Open, 1);
            };
            let closes = tag.starts_with("</");
            self.state = if closes { State::Text } else { State::Thinking };
            return (
                if closes && !is_thinking { Event::Forget } else { Event::Nothing },
                tag.len(),
            );
        }
        let ending = line_end.map_or(0, |_| 1 + usize::from(text[end..].starts_with(b"\r\n")));

        let piece = Piece {
            is_continued,
            goes_on: is_overlong,
            is_last: end == text.len(),
            ..self.piece(&text[..end], 0)
        };
        let is_blank = piece.text.trim().is_empty();
        self.blank_lines +=
            u64::from(is_blank && !self.is_mid_line && special.is_none() && !is_overlong);
        let is_text = !is_blank && !is_thinking;
        (if is_text { Event::Line(piece) } else { Event::Nothing }, end + ending)
    }

    fn in_list(&mut self, text: &[u8], first: Option<(u8, bool)>) -> (Event, usize) {
        let start = gap(&text[..text.len().min(MAX_LINE / 2)]);
        let (rest, lines) = (&text[start..], line_ends(text, start));
        let mut close = |is_cut, length| {
            self.state = State::Text;
            (Event::Close { is_cut }, length)
        };
        match rest.first() {
            _ if start == MAX_LINE / 2 => (Event::Nothing, start),
            _ if is_ellipsis(rest) => close(true, start),
            Some(b']' | b')' | b'}') => close(false, start + 1),
            None | Some(b'`' | b'<') => close(false, start),
            Some(_) if opens_list(rest) => close(false, start),
            Some(&bracket @ (b'[' | b'(' | b'{')) => {
                let is_flat = first.is_some_and(|(_, nests)| !nests);
                let (item, length, is_whole) = item(rest, is_flat);
                let is_remark = first.is_some_and(|(usual, _)| usual != bracket)
                    && item.iter().any(u8::is_ascii_alphabetic);
                if (0..item.len()).any(|at| is_ellipsis(&item[at..])) && !item.contains(&b'"') {
                    return close(true, start + length);
                } else if !is_whole && (first.is_none() || length == rest.len()) {
                    return close(false, start + 1);
                }
                let nests = item[1..].contains(&bracket);
                self.state = State::List { first: first.or(Some((bracket, nests))) };
                let piece = self.piece(&item, lines);
                let event = if is_whole { Event::Item(piece) } else { Event::Broken(piece) };
                (if is_remark { Event::Nothing } else { event }, start + length)
            }
            // Words after an empty line are prose again: the list was never closed.
            Some(_) if lines > 1 => close(false, start),
            Some(_) => {
                let ends =
                    |at: &usize| b"[](){}#\r\n".contains(&rest[*at]) || is_ellipsis(&rest[*at..]);
                let room = rest.len().min(MAX_ITEM);
                let length = (1..room).find(ends).unwrap_or(room);
                let lacks_opening = rest.get(length).is_some_and(|next| b"])}".contains(next))
                    && rest[0].is_ascii_digit();
                match lacks_opening {
                    true => (Event::Item(self.piece(&rest[..=length], lines)), start + length + 1),
                    false => (Event::Nothing, start + length),
                }
            }
        }
    }

    fn piece(&self, bytes: &[u8], lines_on: u64) -> Piece {
        let text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
        Piece {
            text,
            line: self.line + lines_on,
            is_continued: false,
            goes_on: false,
            is_last: false,
        }
    }
}

/// How many lines end in the first `length` bytes.
fn line_ends(text: &[u8], length: usize) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text[..length]);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// Whether what follows is in a cell of a table, whose row must stay whole.
fn is_in_cell(line_so_far: &[u8]) -> bool {
    matches!(line_so_far, [b'|', ..] | [b'"'] | [.., b',' | b';' | b'\t', b'"'])
}

fn think_tag(text: &[u8]) -> Option<&'static str> {
    let tags = ["<think>", "</think>", "<thinking>", "</thinking>"];
    tags.into_iter().find(|tag| text.starts_with(tag.as_bytes()))
}

fn is_ellipsis(text: &[u8]) -> bool {
    ["...", "…", "⋮", "⋯"].iter().any(|dots| text.starts_with(dots.as_bytes()))
}

/// Whether a bracket opens a list: its first item is in brackets too, and is not itself such a list.
fn opens_list(text: &[u8]) -> bool {
    fn inner(text: &[u8]) -> Option<&[u8]> {
        let (outer, rest) = text.split_first()?;
        let rest = &rest[gap(rest)..];
        let inner = rest.first().filter(|inner| b"[({".contains(inner))?;
        (*outer == b'[' || outer == inner).then_some(rest)
    }
    inner(&text[..text.len().min(MAX_ITEM)]).is_some_and(|first| {
        let holds_moves = || memmem::find(&item(first, false).0, b"\"moves\"").is_some();
        inner(first).is_none() && !(first[0] == b'{' && holds_moves())
    })
}

/// The length of the spaces, commas and comments at the start.
fn gap(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(byte) = text.get(at) {
        let is_space = byte.is_ascii_whitespace() || b",;".contains(byte);
        match comment(&text[at..]) {
            0 if is_space => at += 1,
            0 if text[at..].starts_with("\u{a0}".as_bytes()) => at += 2,
            0 => break,
            length => at += length,
        }
    }
    at
}

fn comment(text: &[u8]) -> usize {
    static COMMENT_END: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("*/"));
    match text {
        [b'#', ..] | [b'/', b'/', ..] => memchr2(b'\n', b'\r', text).unwrap_or(text.len()),
        [b'/', b'*', ..] => COMMENT_END.find(text).map_or(text.len(), |end| end + 2),
        _ => 0,
    }
}

/// The item at the start, on one line and without comments; its length; and whether it is closed.
fn item(text: &[u8], is_flat: bool) -> (Vec<u8>, usize, bool) {
    let text = &text[..text.len().min(MAX_ITEM)];
    let (mut item, mut at, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' => is_quoted ^= item.last() != Some(&b'\\'),
            b'\r' | b'\n' => is_quoted = false,
            _ if is_quoted => {}
            b'#' | b'/' if comment(&text[at..]) > 0 => {
                at += comment(&text[at..]);
                continue;
            }
            b'[' | b'(' | b'{' if depth == MAX_DEPTH || (at > 0 && is_flat && byte == text[0]) => {
                break;
            }
            b'`' => break,
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth -= 1,
            _ => {}
        }
        item.push(if byte.is_ascii_whitespace() { b' ' } else { byte });
        at += 1;
        if depth == 0 {
            break;
        }
    }
    (item, at, depth == 0)
}
