//! A point of the input, with all that is needed to read on from there.

use std::rc::Rc;

use super::header::Header;
use super::record::{Form, Record};
use super::words::Sense;

#[derive(Clone, Debug, Default)]
pub struct Place {
    /// Where it is in the window.
    pub offset: usize,
    pub line_ends: u64,
    /// How many lines that are not blank have begun.
    pub filled: u64,
    pub is_mid_line: bool,
    pub is_in_comment: bool,
    pub is_thinking: bool,
    pub header: Option<Rc<Header>>,
    /// It waits for the next record that could be a move.
    pub frame: Option<Frame>,
}

/// A header or an opening bracket, whose lines belong to the list that follows.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub is_bracket: bool,
    /// Its line, counted without the blank ones.
    pub filled: u64,
}

impl Place {
    pub fn advance(&mut self, text: &str, offset: usize) {
        let mut rest = &text.as_bytes()[self.offset..offset];
        while !rest.is_empty() {
            let end = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let (line, after) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
            if !self.is_mid_line && !line.trim_ascii_start().is_empty() {
                (self.filled, self.is_mid_line) = (self.filled + 1, true);
            }
            if end.is_some() && !(line.ends_with(b"\r") && after.starts_with(b"\n")) {
                (self.line_ends, self.is_mid_line) = (self.line_ends + 1, false);
            }
            rest = after;
        }
        self.offset = offset;
    }

    /// Takes note of a record, and returns the frame that it is the first move in. Prose ends the wait.
    pub fn frame_for(&mut self, record: &Record) -> Option<Frame> {
        let is_code = || record.tokens.iter().any(|it| it.sense == Sense::Code);
        let own = Frame { is_bracket: record.opens, filled: record.first_filled };
        if record.opens && !is_code() {
            self.frame = Some(own);
        }
        match record.form {
            Form::Header => _ = self.frame.get_or_insert(own),
            _ if self.is_in_comment => {}
            Form::Row if record.family().is_some() => return self.frame.take(),
            _ if record.family().is_some() => return self.frame.take().filter(|it| it.is_bracket),
            _ if !record.opens && (record.closes || !record.words.is_empty()) => self.frame = None,
            _ => {}
        }
        None
    }
}
