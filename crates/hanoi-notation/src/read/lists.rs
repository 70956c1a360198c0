//! Tells one list from the next by its spelling.

use super::brief::Brief;
use super::dialect::{Dialect, Rank};
use super::follower::Follower;
use super::reading::SEVERAL;
use super::record::{Form, Record};
use super::settle::{is_likely, learn, settle};
use super::sign::{self, signs};
use super::{memo::Memo, stride::Stride};

/// The lists in the lines of a text, or those in its brackets.
#[derive(Default)]
pub struct Lists {
    pub follower: Follower,
    pub dialect: Option<Dialect>,
    pub memo: Memo<Stride>,
    /// The shapes that have come within the current list, be they moves or not.
    seen: Vec<u64>,
}

impl Lists {
    /// Reads the records that end by `offset`. The others are only looked at.
    pub fn read(&mut self, mut records: &[&Record], offset: usize, brief: &Brief) {
        let mut is_new = self.dialect.as_ref().is_none_or(|dialect| dialect.moves < SEVERAL);
        while let Some(first) = records.first().filter(|first| first.after.offset <= offset) {
            if first.form == Form::Opening {
                (self.dialect, is_new) = (None, true);
            }
            if is_new {
                self.seen.clear();
            }
            let (own, rest) = records.split_at(self.extent(records, brief));
            match (is_new.then(|| settle(own, brief)).flatten(), &mut self.dialect) {
                // A sentence or two after a list are a remark on it.
                (Some(new), old)
                    if old.as_ref().is_none_or(|old| {
                        (new.moves >= SEVERAL && new.rank > Rank::Scrap) || new.rank > old.rank
                    }) =>
                {
                    (self.follower.gap.is_fresh, self.dialect, self.memo) =
                        (true, Some(new), Memo::default());
                }
                (_, Some(old)) => {
                    learn(old, own, brief);
                    is_new = false;
                }
                (_, None) => {}
            }
            if let Some(dialect) = &mut self.dialect {
                let signs = signs(own, dialect, brief);
                if is_new {
                    dialect.spacing = sign::spacing(&signs);
                }
                let count = signs.partition_point(|(_, record)| record.after.offset <= offset);
                (0..count).for_each(|at| self.follower.take(&signs[at..], dialect, brief));
            }
            (records, is_new) = (rest, true);
        }
    }

    /// How many of the records come before the next list. That begins with a bracket, or with several
    /// moves of a shape that this one has not had.
    fn extent(&mut self, records: &[&Record], brief: &Brief) -> usize {
        let end = (1..records.len())
            .find(|&at| records[at].form == Form::Opening)
            .unwrap_or(records.len());
        let likely = Vec::from_iter(
            (0..end)
                .filter(|&at| records[at].form != Form::Prompted && is_likely(records[at], brief)),
        );
        let before = if self.seen.is_empty() { 0 } else { SEVERAL };
        for (count, &at) in likely.iter().enumerate() {
            if self.seen.contains(&records[at].shape) {
                continue;
            }
            let is_unseen =
                |ahead: &[usize]| ahead.iter().all(|&at| !self.seen.contains(&records[at].shape));
            let is_table = at > 0 && records[at - 1].form == Form::Header && count + before > 0;
            if is_table
                || (count + before >= SEVERAL
                    && likely[count..].get(..SEVERAL).is_some_and(is_unseen))
            {
                // A header goes with its table, and a spoiled first line with its list.
                let since = count.checked_sub(1).map_or(0, |last| likely[last] + 1);
                let headers = records[since..at]
                    .iter()
                    .rev()
                    .take_while(|record| record.form == Form::Header);
                return since.max(at.saturating_sub(headers.count().max(1)));
            }
            self.seen.push(records[at].shape);
        }
        end
    }

    pub fn has_sentences(&self) -> bool {
        self.dialect.as_ref().is_some_and(|dialect| dialect.rank > Rank::Positions)
    }
}
