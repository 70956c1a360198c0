//! What a list calls the pegs and the disks. The pegs' names are settled by their spelling alone, and never
//! by which names would make the moves legal.

use hanoi_solvers::{Names, Peg, Puzzle};
use logos::Logos;

use super::brief::Brief;
use super::replay::{Support, Written};
use super::report::excerpt;
use super::token::{self, Kind, digits};
use super::words::{self, ROLES, ROWS};
use super::{reading::Reading, record::Record};

/// A move's disk, source and target, as they are written.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub disk: Option<&'a str>,
    pub from: Option<&'a str>,
    pub to: &'a str,
}

impl<'a> Fields<'a> {
    pub fn of(record: &Record<'a>, reading: Reading) -> Self {
        let text = |at: usize| record.operands[at].text;
        Self { disk: reading.disk.map(text), from: reading.from.map(text), to: text(reading.to) }
    }
}

/// Whether a name is a disk's, as `d2` is in a planner's `(move d1 d2 peg3)`.
fn is_disk(name: &str) -> bool {
    name.len() > 1 && Kind::lexer(name).next() == Some(Ok(Kind::DiskName))
}

#[derive(Clone, Debug)]
pub struct Naming {
    /// The ways to write each peg. The first is the one to show.
    pegs: Vec<Vec<String>>,
    /// The lowest number of a disk: 0 or 1.
    pub lowest: u32,
    /// The number of disks, if the lowest number is the largest disk's.
    pub from_largest: Option<u32>,
    /// Whether a move goes from and to what lies under the disk, as in a planner's actions.
    has_supports: bool,
}

impl Naming {
    /// Where the numbers themselves do not tell, pegs in brackets count from 0.
    pub fn settle(
        moves: &[Fields],
        is_bracketed: bool,
        from_largest: bool,
        brief: &Brief,
    ) -> Result<Self, String> {
        let is_support =
            |name: &str| is_disk(name) && !brief.lexer.labels.iter().any(|it| it == name);
        let places = || moves.iter().flat_map(|fields| fields.from.into_iter().chain([fields.to]));
        // Each name that is used, and how often.
        let mut used = Vec::<(&str, usize)>::new();
        for name in places().take(512).filter(|name| !is_support(name)) {
            match used.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => used.push((name, 1)),
            }
        }
        // The smallest disk moves early, and the largest may move late.
        let mut early = moves.iter().take(if from_largest { usize::MAX } else { 2 });
        let has_disk_zero = early.any(|fields| fields.disk.and_then(digits) == Some("0"));
        let lowest = brief.smallest.unwrap_or(u32::from(!has_disk_zero));
        if brief.is_strict && lowest == 1 && has_disk_zero {
            return Err("the disks count from 0, and not as --smallest says".into());
        }
        let has_supports = places().any(is_support);
        let from_largest = from_largest.then(|| brief.puzzle.disks());
        let naming = |pegs| Self { pegs, lowest, from_largest, has_supports };
        let strays = |naming: &Self| {
            Vec::from_iter(
                used.iter().filter(|(name, _)| naming.peg(name).is_none()).map(|&(_, count)| count),
            )
        };
        let (total, misses) =
            (used.iter().map(|(_, count)| count).sum::<usize>(), |naming: &Self| {
                strays(naming).iter().sum::<usize>()
            });

        let count = brief.puzzle.pegs();
        let numbers = |first: usize| (first..first + count).map(|n| vec![n.to_string()]).collect();
        let usual = usize::from(!is_bracketed);
        if brief.has_labels() {
            let (labelled, own) = (naming(brief.written_labels()), naming(numbers(usual)));
            // `json` and `judge` number the pegs in their own way, whatever the labels.
            let is_own = is_bracketed == moves.iter().all(|fields| fields.disk.is_some());
            match misses(&labelled) {
                1.. if brief.is_strict => {
                    return Err("the pegs are not named as --labels says".into());
                }
                1.. if is_own && misses(&own) == 0 => return Ok(own),
                missed if 2 * missed <= total => return Ok(labelled),
                _ => {}
            }
        }
        let first_number = used.iter().find_map(|(name, _)| match token::small(name)? as usize {
            0 => Some(0),
            number => (number == count).then_some(1),
        });
        let family = |order: [Peg; 3], synonyms: &[&str; 3]| {
            let mut pegs = vec![Vec::new(); 3];
            for (peg, synonyms) in order.into_iter().zip(synonyms) {
                // A peg keeps the synonym that the list uses first.
                let chosen = used
                    .iter()
                    .find(|(name, _)| synonyms.split(' ').any(|it| words::same(it, name)));
                pegs[peg.index()] = chosen
                    .map_or(*synonyms, |(name, _)| name)
                    .split(' ')
                    .map(String::from)
                    .collect();
            }
            pegs
        };
        let row = [Peg::A, Peg::B, Peg::C];
        let families = (ROWS.iter().map(|names| family(row, names)))
            .chain(ROLES.iter().map(|names| family(brief.roles().unwrap_or(row), names)));
        let letters = Peg::first(count).map(|peg| vec![peg.to_string()]).collect();
        let mut best = naming(letters);
        for other in [numbers(first_number.unwrap_or(usual))]
            .into_iter()
            .chain(families.filter(|_| count == 3))
            .map(naming)
        {
            match misses(&best) {
                0 => break,
                missed if misses(&other) < missed => best = other,
                _ => {}
            }
        }
        // A stray name is a wrong move. One that keeps standing in for a peg that is never named is not.
        let is_named = |peg| used.iter().any(|(name, _)| best.peg(name) == Some(peg));
        if Peg::first(count).all(is_named)
            || (2 * misses(&best) <= total && strays(&best).iter().all(|&times| times == 1))
        {
            return Ok(best);
        }
        let names =
            Vec::from_iter(used.iter().take(count).map(|(name, _)| excerpt(name))).join(", ");
        Err(format!("the order of the pegs {names} is not known: give it with --labels"))
    }

    pub fn peg(&self, name: &str) -> Option<Peg> {
        let find = |name: &str| {
            let is_it = |names: &Vec<String>| names.iter().any(|known| words::same(known, name));
            self.pegs.iter().position(is_it).and_then(Peg::new)
        };
        find(name).or_else(|| find(digits(name)?))
    }

    /// The move, or why there is none such.
    pub fn resolve(&self, fields: Fields) -> Result<Written, String> {
        let disk = |text: &str| {
            let index = token::small(text).and_then(|number| number.checked_sub(self.lowest));
            let disk = index.and_then(|index| {
                self.from_largest.map_or(index.checked_add(1), |disks| disks.checked_sub(index))
            });
            disk.filter(|&disk| (1..=Puzzle::MAX_DISKS).contains(&disk)).ok_or_else(|| {
                format!("there is no disk {}", excerpt(digits(text).unwrap_or(text)))
            })
        };
        let support = |name: &str| match self.peg(name) {
            _ if self.has_supports && is_disk(name) => disk(name).map(Support::Disk),
            Some(peg) if self.has_supports => Ok(Support::Base(peg)),
            Some(peg) => Ok(Support::Peg(peg)),
            None => Err(format!("there is no peg {}", excerpt(name))),
        };
        let (from, to) = (fields.from.map(support).transpose()?, support(fields.to)?);
        Written::new(fields.disk.map(disk).transpose()?, from, to)
            .ok_or_else(|| "the move does not name its disk".into())
    }

    /// The list's own names, in which to speak of its moves.
    pub fn names(&self) -> Names {
        let names = Names::new(self.pegs.iter().map(|names| names[0].as_str()));
        let names = names.expect("labels, letters, numbers and families are all distinct");
        if self.lowest == 0 { names.with_disks_from_zero() } else { names }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_settled_by_their_spelling() {
        let brief = crate::read::testing::brief();
        for (moves, is_bracketed, expected) in [
            ("1 2", false, Some("1 2 3")),
            ("1 2", true, Some("0 1 2")),
            ("1 3,3 0", true, Some("1 2 3")),
            ("src dst,src tmp", false, Some("src tmp dst")),
            ("red blue,red green", false, None),
        ] {
            let pairs = moves.split(',').filter_map(|pair| pair.split_once(' '));
            let fields =
                Vec::from_iter(pairs.map(|(from, to)| Fields { disk: None, from: Some(from), to }));
            let naming = Naming::settle(&fields, is_bracketed, false, &brief).ok();
            assert_eq!(naming.map(|naming| naming.names().labels().join(" ")).as_deref(), expected);
        }
    }
}
