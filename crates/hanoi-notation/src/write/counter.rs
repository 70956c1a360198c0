//! Move numbers, counted as text: one may have 30,103 digits, too many to convert for every line.

use hanoi_solvers::BigUint;

/// A number as its thousands, already in digits, and the rest.
#[derive(Clone, Debug)]
pub struct Counter {
    /// Empty below a thousand.
    thousands: Vec<u8>,
    units: usize,
}

/// `000` to `999`, each with a fourth byte so that it is copied in one go.
static UNITS: [[u8; 4]; 1000] = {
    let (mut table, mut n) = ([[0; 4]; 1000], 0);
    while n < 1000 {
        table[n] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8, 0];
        n += 1;
    }
    table
};

impl Counter {
    pub fn new(number: &BigUint) -> Self {
        let digits = format!("{number:03}");
        let (thousands, units) = digits.split_at(digits.len() - 3);
        Self { thousands: thousands.into(), units: units.parse().expect("three digits") }
    }

    pub fn add(&mut self, count: u64) {
        let sum = self.units as u64 + count % 1000;
        self.units = (sum % 1000) as usize;
        let mut carry = count / 1000 + sum / 1000;
        for digit in self.thousands.iter_mut().rev() {
            if carry == 0 {
                return;
            }
            carry += u64::from(*digit - b'0');
            (*digit, carry) = (b'0' + (carry % 10) as u8, carry / 10);
        }
        if carry > 0 {
            self.thousands.splice(..0, carry.to_string().into_bytes());
        }
    }

    /// The digits before the last three.
    pub fn thousands(&self) -> &[u8] {
        &self.thousands
    }

    /// The last three digits of this number and of all that share its thousands.
    pub fn units(&self) -> &'static [[u8; 4]] {
        &UNITS[self.units..]
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let zeros =
            if self.thousands.is_empty() { 2 - self.units.max(1).ilog10() as usize } else { 0 };
        out.extend(&self.thousands);
        out.extend(&UNITS[self.units][zeros..3]);
    }
}

/// The digits of all the numbers from `first` on, `count` of them, together.
pub fn total_digits(first: &BigUint, count: &BigUint) -> BigUint {
    let (digits, end) = (first.to_string().len(), first + count);
    let mut total = count * digits;
    // Every number from a power of ten on has one digit more.
    let mut power = BigUint::from(10u8).pow(digits as u32);
    while power < end {
        total += &end - &power;
        power *= 10u8;
    }
    total
}
