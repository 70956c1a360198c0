//! The phrases that lessons share, with the user's names for pegs and disks.

use hanoi_notation::human::counted;
use hanoi_solvers::{Move, Names, Peg, Transfer};
use serde_json::{Value, json};

/// A deeper stack is shown by its two ends.
const MAX_FRAMES: usize = 10;

pub struct Wording<'a> {
    pub names: &'a Names,
    /// The height of the lesson's tower.
    pub disks: u32,
}

impl Wording<'_> {
    pub fn disk(&self, disk: u32) -> u32 {
        self.names.disk(disk)
    }

    pub fn pegs<const N: usize>(&self, pegs: [Peg; N]) -> [&str; N] {
        pegs.map(|peg| self.names.peg(peg))
    }

    /// Such as `from A to C`.
    pub fn way(&self, made: Move) -> String {
        format!("from {} to {}", self.names.peg(made.from()), self.names.peg(made.to()))
    }

    /// Such as `3 disks from A to C`.
    pub fn tower(&self, call: Transfer) -> String {
        let [from, to] = self.pegs([call.from(), call.to()]);
        format!("{} from {from} to {to}", counted(call.disks(), "disk"))
    }

    pub fn call_as_json(&self, call: Transfer) -> Value {
        let [from, to, via] = self.pegs([call.from(), call.to(), call.via()]);
        json!({"disks": call.disks(), "from": from, "to": to, "via": via})
    }

    pub fn calls_as_json(&self, calls: &[Transfer]) -> Value {
        calls.iter().map(|&call| self.call_as_json(call)).collect()
    }

    /// Such as `3:A→C`.
    pub fn frame(&self, call: Transfer) -> String {
        format!("{}:{}→{}", call.disks(), self.names.peg(call.from()), self.names.peg(call.to()))
    }

    pub fn frames(&self, calls: &[Transfer]) -> String {
        let all = |calls: &[Transfer]| {
            calls.iter().map(|&call| self.frame(call)).collect::<Vec<_>>().join(" ")
        };
        match calls.len() {
            ..=MAX_FRAMES => all(calls),
            height => {
                format!("{} ({} more) {}", all(&calls[..3]), height - 7, all(&calls[height - 4..]))
            }
        }
    }

    pub fn circle(&self, [first, second, third]: [Peg; 3]) -> String {
        [first, second, third, first].map(|peg| self.names.peg(peg)).join("→")
    }

    pub fn tops<const N: usize>(&self, pegs: [Peg; N], tops: [Option<u32>; N]) -> String {
        let mut tops: [_; N] = std::array::from_fn(|place| (pegs[place], tops[place]));
        tops.sort();
        let disk =
            |top: Option<u32>| top.map_or("-".into(), |top| self.names.disk(top).to_string());
        tops.map(|(peg, top)| format!("{}:{}", self.names.peg(peg), disk(top))).join(" ")
    }

    /// A bit for each disk.
    pub fn bits(&self, number: u64) -> String {
        format!("{number:00$b}", self.disks as usize)
    }

    /// A bit for each disk, with that of `disk` in brackets.
    pub fn marked_bits(&self, number: u64, disk: u32) -> String {
        let mut bits = self.bits(number);
        let place = bits.len() - disk as usize;
        bits.insert(place + 1, ']');
        bits.insert(place, '[');
        bits
    }

    pub fn remainder(&self, number: u128, places: [Peg; 3]) -> String {
        let place = (number % 3) as usize;
        format!("{number} mod 3 = {place}: {}", self.names.peg(places[place]))
    }
}
