//! The quick way to write lines.
//!
//! Apart from its number, a line depends only on the move, and nearly all moves are of small disks. So
//! the text after the number is spelled once for each such move, and then copied.

use hanoi_solvers::{Move, Peg};

use super::{counter::Counter, page::Page};

const SMALL_DISKS: u32 = 64;

pub(super) struct Stencil {
    /// The text before the number.
    lead: Vec<u8>,
    /// The rest of the line for each move of a small disk, at its [`Stencil::slot`].
    rests: Vec<Snippet>,
    longest_rest: usize,
    slots_per_disk: usize,
}

/// A short text, padded so that it is copied by fixed-width instructions. The last byte is its length.
type Snippet = [u8; WIDE];
const WIDE: usize = 64;

fn snippet(text: &[u8]) -> Option<Snippet> {
    let mut snippet = [0; WIDE];
    snippet[..WIDE - 1].get_mut(..text.len())?.copy_from_slice(text);
    snippet[WIDE - 1] = text.len() as u8;
    Some(snippet)
}

impl Stencil {
    /// `None` if a line is too long. `spell` writes what follows the number.
    pub fn new(
        lead: &str,
        disks: u32,
        pegs: usize,
        spell: impl Fn(Move, &mut Vec<u8>),
    ) -> Option<Self> {
        let (disks, slots_per_disk) = (disks.min(SMALL_DISKS), ((pegs - 1) << 5) + pegs);
        let rests = vec![[0; WIDE]; (disks as usize + 1) * slots_per_disk];
        let mut stencil = Self { lead: lead.into(), rests, longest_rest: 0, slots_per_disk };
        let pairs = Peg::first(pegs).flat_map(|from| Peg::first(pegs).map(move |to| (from, to)));
        let mut text = Vec::new();
        for step in
            pairs.flat_map(|(from, to)| (1..=disks).map(move |disk| Move::new(disk, from, to)))
        {
            text.clear();
            spell(step, &mut text);
            let slot = stencil.slot(step);
            stencil.rests[slot] = snippet(&text)?;
            stencil.longest_rest = stencil.longest_rest.max(text.len());
        }
        Some(stencil)
    }

    /// Leaves gaps, in exchange for taking the pegs' bits just as a move holds them.
    #[inline(always)]
    fn slot(&self, step: Move) -> usize {
        step.disk() as usize * self.slots_per_disk + (step.from().index() << 5 | step.to().index())
    }

    /// Writes lines for as long as they are in the stencil and share their thousands. Returns how many.
    pub fn copy(&self, moves: &[Move], number: Option<&Counter>, page: &mut Page) -> usize {
        if self.slot(moves[0]) >= self.rests.len() {
            return 0;
        }
        let Some(number) = number else {
            let copy = if self.longest_rest <= 32 {
                Self::copy_by::<0, 32>
            } else {
                Self::copy_by::<0, WIDE>
            };
            return copy(self, moves, &[0; WIDE], &[[0; 4]; 1000], page);
        };
        let lead = snippet(&[&self.lead, number.thousands()].concat());
        let Some(lead) = lead.filter(|_| !number.thousands().is_empty()) else { return 0 };
        let copy = match (lead[WIDE - 1], self.longest_rest) {
            (..=16, ..=32) => Self::copy_by::<16, 32>,
            (..=32, ..=32) => Self::copy_by::<32, 32>,
            (..=32, ..=48) => Self::copy_by::<32, 48>,
            _ => Self::copy_by::<WIDE, WIDE>,
        };
        copy(self, moves, &lead, number.units(), page)
    }

    /// The inner loop. Each copy has a fixed width, and the next one overwrites its excess.
    fn copy_by<const LEAD: usize, const REST: usize>(
        &self,
        moves: &[Move],
        lead: &Snippet,
        units: &[[u8; 4]],
        page: &mut Page,
    ) -> usize {
        let lead_length = usize::from(lead[WIDE - 1]) % WIDE;
        let number_end = if LEAD == 0 { 0 } else { lead_length + 3 };
        let out =
            page.room(moves.len().min(units.len()) * (number_end + self.longest_rest) + 3 * WIDE);
        let (mut at, mut done) = (0, 0);
        for (&step, units) in moves.iter().zip(units) {
            let Some(rest) = self.rests.get(self.slot(step)) else { break };
            let line = &mut out[at..][..3 * WIDE];
            if LEAD > 0 {
                line[..LEAD].copy_from_slice(&lead[..LEAD]);
                line[lead_length..][..4].copy_from_slice(units);
            }
            line[number_end..][..REST].copy_from_slice(&rest[..REST]);
            at += number_end + usize::from(rest[WIDE - 1]);
            done += 1;
        }
        page.advance(at);
        done
    }
}
