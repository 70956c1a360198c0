//! Quantities and foreign text, made fit for people to read.

use std::ops::Div;

use hanoi_solvers::{BigUint, Move, Names};

/// A rough quantity, kept as its logarithm because 2^100000 is far beyond an `f64`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Amount {
    log10: f64,
}

const YEAR: f64 = 365.25 * 86_400.0;

impl Amount {
    /// Such as `512`, `18.4 million` or `1.27e30`.
    pub fn count(self) -> String {
        let words = [" million", " billion", " trillion", " quadrillion", " quintillion"];
        match self.value() {
            value if value < 999_499.5 => grouped(&(value.round() as u64).into()),
            _ => (self / 1e6).in_steps(&words).unwrap_or_else(|| self.scientific()),
        }
    }

    /// Such as `340 M` or `1.25 G`, for rates in tables.
    pub fn metric(self) -> String {
        self.in_steps(&["", " k", " M", " G", " T"]).unwrap_or_else(|| self.scientific())
    }

    /// Such as `96 B` or `24.0 TB`.
    pub fn bytes(self) -> String {
        let units = [" kB", " MB", " GB", " TB", " PB", " EB", " ZB", " YB"];
        match self.value() {
            value if value < 999.5 => format!("{value:.0} B"),
            _ => (self / 1e3).in_steps(&units).unwrap_or_else(|| self.scientific() + " B"),
        }
    }

    /// Seconds, such as `3.20 ms`, `12.1 days` or `585 billion years`.
    pub fn duration(self) -> String {
        let units = [
            (YEAR, "years"),
            (86_400.0, "days"),
            (3600.0, "hours"),
            (60.0, "min"),
            (1.0, "s"),
            (1e-3, "ms"),
            (1e-6, "µs"),
        ];
        let seconds = self.value();
        match units.into_iter().find(|(unit, _)| seconds >= unit * 0.9995) {
            _ if seconds == 0.0 => "0 s".into(),
            _ if seconds >= 1000.0 * YEAR => (self / YEAR).count() + " years",
            Some((unit, name)) => format!("{} {name}", three_digits(seconds / unit)),
            None => format!("{} ns", three_digits(seconds * 1e9)),
        }
    }

    /// Such as `1.84e19`, which is also a JSON number.
    pub fn scientific(self) -> String {
        if self.value() == 0.0 {
            return "0".into();
        }
        // The nudge keeps 9.996 from being rounded to 10.00.
        let exponent = (self.log10 + 0.000_217).floor();
        format!("{:.2}e{exponent}", 10f64.powf(self.log10 - exponent))
    }

    pub fn from_log10(log10: f64) -> Self {
        Self { log10 }
    }

    pub fn log10(self) -> f64 {
        self.log10
    }

    /// Infinite where it is too large.
    pub fn value(self) -> f64 {
        10f64.powf(self.log10)
    }

    fn in_steps(self, thousands: &[&str]) -> Option<String> {
        let step = ((self.log10 + 0.000_217) / 3.0).max(0.0) as usize;
        let unit = thousands.get(step)?;
        Some(three_digits(self.value() / 1000f64.powi(step as i32)) + unit)
    }
}

impl From<f64> for Amount {
    fn from(value: f64) -> Self {
        Self { log10: value.log10() }
    }
}

impl From<&BigUint> for Amount {
    fn from(value: &BigUint) -> Self {
        let dropped = value.bits().saturating_sub(64);
        let head = u64::try_from(value >> dropped).unwrap_or(u64::MAX) as f64;
        Self { log10: head.log10() + dropped as f64 * std::f64::consts::LOG10_2 }
    }
}

impl Div<f64> for Amount {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "logarithms divide by subtracting")]
    fn div(self, divisor: f64) -> Self {
        Self { log10: self.log10 - divisor.log10() }
    }
}

/// Such as `1.25`, `12.5` or `125`.
pub fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// An exact number with its thousands marked, or a rough one where it would fill the screen.
pub fn grouped(number: &BigUint) -> String {
    if number.bits() > 128 {
        return format!("about {}", Amount::from(number).scientific());
    }
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Such as `1 move` or `1,023 moves`.
pub fn counted(number: impl Into<BigUint>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(&number), if number == 1u8.into() { "" } else { "s" })
}

/// Such as `1st` or `12th`.
pub fn ordinal(number: u32) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}

/// Such as `disk 1 from A to C`, for use in a sentence.
pub fn move_in_words(step: Move, names: &Names) -> String {
    let (from, to) = (names.peg(step.from()), names.peg(step.to()));
    format!("disk {} from {from} to {to}", names.disk(step.disk()))
}

/// Users' text with its control characters spelled out, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Writes the characters that could drive a terminal as JSON does. `serde_json` lets U+009B pass.
pub fn escape_controls(text: &str) -> String {
    let escape = |c: char| match c.is_control() && !c.is_ascii_whitespace() {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_read_naturally() {
        let monks = Amount::from(&BigUint::from(u64::MAX));
        assert_eq!(monks.duration(), "585 billion years");
        assert_eq!(monks.count(), "18.4 quintillion");
        assert_eq!(Amount::from(&(BigUint::from(1u8) << 100_000)).bytes(), "9.99e30102 B");
        for (seconds, text) in
            [(0.0, "0 s"), (2.5e-9, "2.50 ns"), (1.0, "1.00 s"), (1023.0, "17.1 min")]
        {
            assert_eq!(Amount::from(seconds + seconds * 1e-9).duration(), text);
        }
        for (bytes, text) in
            [(0.0, "0 B"), (999.0, "999 B"), (999_999.0, "1.00 MB"), (24e12, "24.0 TB")]
        {
            assert_eq!(Amount::from(bytes).bytes(), text);
        }
        assert_eq!(counted(1023u32, "move"), "1,023 moves");
    }
}
