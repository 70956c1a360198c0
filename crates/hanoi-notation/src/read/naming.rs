//! What a list calls the pegs and the disks. The pegs' names are settled by their spelling alone, and never
//! by which names would make the moves legal.

use hanoi_solvers::{Names, Peg, Puzzle};
use logos::Logos;

use super::brief::Brief;
use super::replay::{Support, Written};
use super::report::excerpt;
use super::token::{Kind, digits, small};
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

/// The ways to write each peg. The first is the one to show.
type PegNames = Vec<Vec<String>>;

#[derive(Clone, Debug)]
pub struct Naming {
    pegs: PegNames,
    /// The lowest number of a disk: 0 or 1.
    pub lowest: u32,
    /// The number of disks, if the lowest number is the largest disk's.
    pub from_largest: Option<u32>,
    /// Whether a move goes from and to what lies under the disk, as in a planner's actions.
    has_supports: bool,
}

impl Naming {
    /// Where the numbers themselves do not tell, pegs count from 0 in a program's data and else from 1.
    pub fn settle(
        moves: &[Fields],
        is_data: bool,
        from_largest: bool,
        brief: &Brief,
    ) -> Result<Self, String> {
        // The smallest disk moves early, and the largest may move late.
        let mut early = moves.iter().take(if from_largest { usize::MAX } else { 2 });
        let has_disk_zero = early.any(|fields| fields.disk.and_then(digits) == Some("0"));
        let lowest = brief.smallest.unwrap_or(u32::from(!has_disk_zero));
        if brief.is_strict && lowest == 1 && has_disk_zero {
            return Err("the disks count from 0, and not as --smallest says".into());
        }
        let places = moves.iter().flat_map(|fields| fields.from.into_iter().chain([fields.to]));
        let is_support =
            |name: &&str| is_disk(name) && brief.lexer.labels.iter().all(|it| it != name);
        let (supports, used): (Vec<_>, Vec<_>) = places.take(512).partition(is_support);
        // `json` and `judge` number the pegs in their own way, whatever the labels.
        let may_be_own = is_data == moves.iter().all(|fields| fields.disk.is_some());
        let pegs = peg_names(&used, usize::from(!is_data), may_be_own, brief)?;
        let from_largest = from_largest.then(|| brief.puzzle.disks());
        Ok(Self { pegs, lowest, from_largest, has_supports: !supports.is_empty() })
    }

    pub fn peg(&self, name: &str) -> Option<Peg> {
        find(&self.pegs, name)
    }

    /// The move, or why there is none such.
    pub fn resolve(&self, fields: Fields) -> Result<Written, String> {
        let disk = |text: &str| {
            let index = small(text).and_then(|number| number.checked_sub(self.lowest));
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

fn find(pegs: &PegNames, name: &str) -> Option<Peg> {
    let position = |name| pegs.iter().position(|own| own.iter().any(|it| words::same(it, name)));
    Peg::new(position(name).or_else(|| position(digits(name)?))?)
}

/// The labels, or else the known names that leave the fewest of the used ones over.
fn peg_names(
    used: &[&str],
    first: usize,
    may_be_own: bool,
    brief: &Brief,
) -> Result<PegNames, String> {
    let count = brief.puzzle.pegs();
    let strays =
        |pegs: &PegNames| Vec::from_iter(used.iter().filter(|it| find(pegs, it).is_none()));
    let numbers = |first: usize| (first..first + count).map(|n| vec![n.to_string()]).collect();
    if !brief.lexer.labels.is_empty() {
        match (strays(&brief.written_labels()).len(), numbers(first)) {
            (1.., _) if brief.is_strict => {
                return Err("the pegs are not named as --labels says".into());
            }
            (1.., own) if may_be_own && strays(&own).is_empty() => return Ok(own),
            (missed, _) if 2 * missed <= used.len() => return Ok(brief.written_labels()),
            _ => {}
        }
    }
    let end = used.iter().filter_map(|it| small(it)).find(|&it| it == 0 || it as usize == count);
    let (letters, row) =
        (Peg::first(count).map(|it| vec![it.to_string()]), [Peg::A, Peg::B, Peg::C]);
    let rows = ROWS.iter().map(|names| synonyms(names, row, used));
    let roles = ROLES.iter().map(|names| synonyms(names, brief.roles().unwrap_or(row), used));
    let mut others = std::iter::once(numbers(end.map_or(first, |it| it.min(1) as usize)))
        .chain(rows.chain(roles).filter(|_| count == 3));
    let mut best = PegNames::from_iter(letters);
    let mut left = strays(&best);
    while !left.is_empty()
        && let Some(other) = others.next()
    {
        if strays(&other).len() < left.len() {
            (left, best) = (strays(&other), other);
        }
    }
    // A stray name is a wrong move. One that keeps standing in for a peg that is never named is not.
    let is_named = |peg| used.iter().any(|name| find(&best, name) == Some(peg));
    let is_rare = 2 * left.len() <= used.len() && distinct(&left).count() == left.len();
    if is_rare || Peg::first(count).all(is_named) {
        return Ok(best);
    }
    let names = Vec::from_iter(distinct(used).take(count).map(|name| excerpt(name))).join(", ");
    Err(format!("the order of the pegs {names} is not known: give it with --labels"))
}

fn distinct<T: PartialEq>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().enumerate().filter(|(at, it)| !all[..*at].contains(it)).map(|(_, it)| it)
}

/// Gives the names to the pegs in this order. A peg keeps the synonym that the list uses first.
fn synonyms(names: &[&str; 3], order: [Peg; 3], used: &[&str]) -> PegNames {
    let mut pegs = vec![Vec::new(); 3];
    for (peg, own) in order.into_iter().zip(names) {
        let chosen = used.iter().find(|name| own.split(' ').any(|it| words::same(it, name)));
        pegs[peg.index()] = chosen.unwrap_or(own).split(' ').map(String::from).collect();
    }
    pegs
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
