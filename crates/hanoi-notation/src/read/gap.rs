//! What has come since the last move, and whether that spoils the list.

use super::dialect::Spacing;
use super::record::Record;
use super::replay::Stop;
use super::report::{Fault, excerpt};
use super::sign::Doubt;

#[derive(Default)]
pub struct Gap {
    pub size: Spacing,
    pub has_words: bool,
    /// Whether a header or another spelling came, so that a new run is the likelier reading.
    pub is_fresh: bool,
    pub frame: Option<Frame>,
    pub first_stray: Option<u64>,
    /// The line of an ellipsis.
    cut: Option<u64>,
    /// The first doubt of any kind, and the first with a link.
    doubt: Option<Fault>,
    linked: Option<Fault>,
    /// The latest doubt that could be a whole move.
    lost: Option<Fault>,
    /// The doubts that touch the move before and the move after.
    after_last: Option<Fault>,
    before_next: Option<Fault>,
}

/// A header or an opening bracket, whose lines belong to the next run.
pub struct Frame {
    pub line: u64,
    pub first_filled: u64,
    pub last_filled: u64,
}

impl Gap {
    pub fn is_calm(&self) -> bool {
        !self.is_fresh && self.linked.is_none()
    }

    pub fn add_frame(&mut self, record: &Record) {
        let (first_filled, last_filled) = record.filled.clone().into_inner();
        let begun = self.frame.take().filter(|_| self.is_fresh);
        let frame = begun.unwrap_or(Frame { line: record.line, first_filled, last_filled });
        (self.frame, self.is_fresh) = (Some(Frame { last_filled, ..frame }), true);
        self.before_next = None;
    }

    pub fn add_line(
        &mut self,
        record: &Record,
        doubt: Option<Doubt>,
        is_ellipsis: bool,
        usual: Spacing,
    ) {
        if let Some(Doubt { is_linked, is_alike, has_pegs }) = doubt {
            let text = excerpt(record.text);
            let reason =
                format!("\"{text}\" looks like a move, but cannot be read as one of this list");
            let fault = |applies: bool| applies.then(|| Fault::at(record.line, &reason));
            let touches = is_alike && (is_linked || usual.lines == 0);
            let is_near = self.size.lines <= usual.lines && !self.is_fresh;
            self.doubt = self.doubt.take().or(fault(true));
            self.linked = self.linked.take().or(fault(is_linked));
            self.lost = fault(is_linked || has_pegs).or(self.lost.take());
            self.after_last = self.after_last.take().or(fault(touches && is_near));
            self.before_next = fault(touches).or(self.before_next.take());
        }
        self.size.lines += 1;
        self.size.ellipses += usize::from(is_ellipsis);
        if self.size.ellipses > usual.ellipses {
            self.cut.get_or_insert(record.line);
        }
        // The lone count that `-f judge` begins with is a heading too.
        self.has_words |= record.wording().next().is_some() || record.tokens.len() == 1;
    }

    /// Why a run cannot begin on this line. One that fails at once may have lost its first move.
    pub fn before_run(
        self,
        line: u64,
        usual: Spacing,
        fails_at_once: impl Fn() -> bool,
    ) -> Option<Stop> {
        let nearest = line.saturating_sub((1 + usual.lines + usual.blanks) as u64);
        let is_near = |doubt: &Fault| doubt.line >= Some(nearest);
        let lost = self.lost.filter(|doubt| is_near(doubt) && fails_at_once());
        self.before_next.filter(is_near).or(lost).map(Stop::Unreadable)
    }

    /// Why the moves after the gap do not count. The rows of a drawing are doubted only where there are
    /// more lines than usual.
    pub fn within_run(self, usual: Spacing) -> Option<Stop> {
        let doubt = self.linked.or(self.doubt.filter(|_| self.size.lines > usual.lines));
        match (self.cut, doubt) {
            (Some(line), Some(doubt)) if doubt.line < Some(line) => Some(Stop::Unreadable(doubt)),
            (Some(line), _) => Some(Stop::Cut { line }),
            (None, doubt) => doubt.map(Stop::Unreadable),
        }
    }

    pub fn after_run(&mut self) -> Option<Stop> {
        self.cut.map(|line| Stop::Cut { line }).or(self.after_last.take().map(Stop::Unreadable))
    }
}
