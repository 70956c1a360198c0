//! What has come since the last move, and whether that spoils a run.

use super::replay::Stop;
use super::report::{Fault, excerpt};
use super::sign::{Look, Sign};

/// How many records stand between two moves, and how many ellipses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spacing {
    pub records: usize,
    pub dots: usize,
}

impl Spacing {
    /// The signs reach from after one move up to the next, which is the last of them.
    pub fn of(signs: &[Sign]) -> Self {
        Self { records: signs.len() - 1, dots: signs.iter().filter(|it| it.has_dots()).count() }
    }

    /// The median. A single gap shows no habit, unless each move ends in an ellipsis.
    pub fn usual(signs: &[Sign]) -> Self {
        let mut gaps = Vec::from_iter(signs.split_inclusive(Sign::is_move).skip(1).map(Self::of));
        gaps.pop();
        gaps.sort_unstable();
        let dots = signs.iter().filter(|it| it.is_plain()).all(Sign::has_dots).into();
        if gaps.len() > 1 { gaps[(gaps.len() - 1) / 2] } else { Self { records: 0, dots } }
    }
}

#[derive(Default)]
pub struct Gap {
    pub size: Spacing,
    pub has_heading: bool,
    /// The first ellipsis or doubt, which spoils a run that goes on.
    pub stop: Option<Stop>,
    /// Whether that also spoils a run that ends here.
    pub touches_last: bool,
    /// The latest doubt that would spoil a new run, and the size of the gap up to which it does.
    before_next: Option<(Fault, usize)>,
}

impl Gap {
    /// Takes a record that is no move.
    pub fn add(&mut self, sign: &Sign, look: Look, usual: Spacing) {
        let record = sign.record;
        if look == Look::Alike || (look == Look::Doubtful && !sign.has_dots()) {
            let text = excerpt(record.text);
            let reason =
                format!("\"{text}\" looks like a move, but cannot be read as one of this list");
            let fault = Fault::at(record.line, reason);
            // An item that does not close may have been cut off.
            let is_near = self.size.records <= usual.records && !record.opens;
            self.spoil(Stop::Unreadable(fault.clone()), look == Look::Alike && is_near);
            if look == Look::Alike {
                self.before_next = Some((fault, self.size.records + 1 + usual.records));
            }
        }
        self.size.records += 1;
        // The lone count that `-f judge` begins with is a heading too.
        self.has_heading |=
            !record.words.is_empty() || matches!(record.tokens, [it] if it.is_value());
    }

    /// Takes an ellipsis. It cuts the list off, unless there is one after each move.
    pub fn add_dots(&mut self, line: u64, usual: Spacing) {
        self.size.dots += 1;
        if self.size.dots > usual.dots {
            self.spoil(Stop::Cut { line }, true);
        }
    }

    fn spoil(&mut self, stop: Stop, touches_last: bool) {
        if self.stop.is_none() {
            (self.stop, self.touches_last) = (Some(stop), touches_last);
        }
    }

    pub fn before_run(self) -> Option<Stop> {
        let (fault, most) = self.before_next?;
        (self.size.records <= most).then_some(Stop::Unreadable(fault))
    }
}
