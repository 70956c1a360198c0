//! What a list calls the pegs and the disks, settled from its first moves.

use hanoi_solvers::{Names, Peg};

use super::replay::{Place, Written};
use super::spelling::Fields;
use super::token::{self, digits};
use super::words::{self, FAMILIES, Family};
use super::{Judge, excerpt};
use crate::write::format::Format;

pub struct Naming {
    /// The ways to write each peg. The first is the one to show.
    pegs: Vec<Vec<String>>,
    smallest: u32,
    /// Whether a move goes from and to what lies under the disk, as in a planner's actions.
    has_supports: bool,
}

impl Naming {
    /// Where the numbers themselves do not tell, pegs in brackets count from 0.
    pub fn settle(head: &[Fields], is_bracketed: bool, judge: &Judge) -> Result<Self, String> {
        let is_support = |name: &str| token::names_disk(name) && judge.lexer.label(name).is_none();
        let places = || head.iter().flat_map(|fields| [fields.from, fields.to]);
        let used: Vec<&str> =
            places().filter(|name| !name.is_empty() && !is_support(name)).collect();
        let has_disk_zero = head.iter().take(2).any(|f| f.disk.and_then(digits) == Some("0"));
        let smallest = judge.smallest.unwrap_or(u32::from(!has_disk_zero));
        let has_supports = places().any(is_support);
        let naming = |pegs| Self { pegs, smallest, has_supports };
        let known = |naming: &Self| used.iter().filter(|name| naming.peg(name).is_some()).count();

        let count = judge.puzzle().pegs();
        let numbers = |first: usize| (first..first + count).map(|n| vec![n.to_string()]).collect();
        let usual = usize::from(!is_bracketed);
        if judge.has_labels {
            let labelled = naming(written_labels(&judge.names));
            // `json` and `judge` number the pegs in their own way, whatever the labels.
            let is_own = is_bracketed == head.iter().all(|fields| fields.disk.is_some());
            let own = naming(numbers(usual));
            if is_own && known(&own) == used.len() && known(&labelled) < used.len() {
                return Ok(own);
            } else if 2 * known(&labelled) >= used.len() {
                return Ok(labelled);
            }
        }
        let first_number = used.iter().find_map(|name| match token::small(name)? as usize {
            0 => Some(0),
            number => (number == count).then_some(1),
        });
        let letters = Peg::first(count).map(|peg| vec![peg.to_string()]).collect();
        let families = FAMILIES.iter().filter(|_| count == 3);
        let candidates = [letters, numbers(first_number.unwrap_or(usual))]
            .into_iter()
            .chain(families.map(|family| family_names(family, &used, judge)));
        let best = candidates.map(naming).min_by_key(|naming| used.len() - known(naming));
        best.filter(|best| best.explains(&used)).ok_or_else(|| {
            let mut names: Vec<String> = Vec::new();
            for name in used.iter().map(|name| excerpt(name)) {
                if !names.contains(&name) && names.len() < count {
                    names.push(name);
                }
            }
            format!(
                "the order of the pegs {} is not known: give it with --labels",
                names.join(", ")
            )
        })
    }

    /// A stray name is a wrong move. One that keeps standing in for a peg that is never named is not.
    fn explains(&self, used: &[&str]) -> bool {
        let strays: Vec<&&str> = used.iter().filter(|name| self.peg(name).is_none()).collect();
        let is_named = |peg| used.iter().any(|name| self.peg(name) == Some(peg));
        let is_repeated = |name: &&&str| strays.iter().filter(|other| *other == name).count() > 1;
        Peg::first(self.pegs.len()).all(is_named)
            || (2 * strays.len() <= used.len() && !strays.iter().any(is_repeated))
    }

    /// Pegs and disks by number, as `-f binary` has them.
    pub fn of_bytes(judge: &Judge, first_disks: &[u8]) -> Self {
        let pegs = judge.names.labels().iter().map(|label| vec![label.clone()]).collect();
        let smallest = judge.smallest.unwrap_or(u32::from(!first_disks.contains(&0)));
        Self { pegs, smallest, has_supports: false }
    }

    pub fn peg(&self, name: &str) -> Option<Peg> {
        let find = |name: &str| {
            let is_it = |names: &Vec<String>| names.iter().any(|known| words::same(known, name));
            self.pegs.iter().position(is_it).and_then(Peg::new)
        };
        find(name).or_else(|| find(digits(name)?))
    }

    /// The disk that the list means by this number.
    pub fn disk(&self, number: u32, disks: u32) -> Option<u32> {
        number.checked_sub(self.smallest).filter(|&index| index < disks).map(|index| index + 1)
    }

    /// The move, or why there is none such.
    pub fn resolve(&self, fields: &Fields, disks: u32) -> Result<Written, String> {
        let disk = |text: &str| {
            let disk = token::small(text).and_then(|number| self.disk(number, disks));
            disk.ok_or_else(|| {
                format!("there is no disk {}", excerpt(digits(text).unwrap_or(text)))
            })
        };
        let place = |name: &str| match self.peg(name) {
            _ if name.is_empty() => Ok(Place::Unsaid),
            _ if self.has_supports && token::names_disk(name) => disk(name).map(Place::OnDisk),
            Some(peg) if self.has_supports => Ok(Place::BottomOf(peg)),
            Some(peg) => Ok(Place::Peg(peg)),
            None => Err(format!("there is no peg {}", excerpt(name))),
        };
        let (from, to) = (place(fields.from)?, place(fields.to)?);
        let written = Written::new(fields.disk.map(disk).transpose()?, from, to);
        written.ok_or_else(|| "the move does not name its disk".into())
    }

    /// The list's own names, in which to speak of its moves.
    pub fn names(&self) -> Names {
        let names = Names::new(self.pegs.iter().map(|names| names[0].as_str()));
        let names = names.expect("labels, letters, numbers and families are all distinct");
        if self.smallest == 0 { names.with_disks_from_zero() } else { names }
    }
}

/// Each label as it is, and as `csv` and `jsonl` write it.
pub fn written_labels(names: &Names) -> Vec<Vec<String>> {
    let formats =
        [Format::Text, Format::Csv, Format::Jsonl].map(|format| format.symbols(names).pegs);
    let forms = |peg: usize| {
        let label = &formats[0][peg];
        let is_only_quoted = |form: &&String| **form == format!("\"{label}\"");
        formats
            .iter()
            .map(|pegs| &pegs[peg])
            .filter(|form| !is_only_quoted(form))
            .cloned()
            .collect()
    };
    (0..names.labels().len()).map(forms).collect()
}

/// For each peg, the synonym that the list uses first, or all of them if it has used none yet.
fn family_names(family: &Family, used: &[&str], judge: &Judge) -> Vec<Vec<String>> {
    let order = if family.by_role { judge.roles } else { [Peg::A, Peg::B, Peg::C] };
    let mut pegs = vec![Vec::new(); order.len()];
    for (peg, synonyms) in order.into_iter().zip(family.pegs) {
        let chosen = used.iter().find(|name| synonyms.iter().any(|s| s.eq_ignore_ascii_case(name)));
        let names = chosen.map_or(synonyms, std::slice::from_ref);
        pegs[peg.index()] = names.iter().map(|&name| name.to_owned()).collect();
    }
    pegs
}
