//! A number that is read is read again from its digits.
#![no_main]

use hanoi_cli::args::number;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(value) = number::parse(text) {
        assert_eq!(number::parse(&value.to_string()).ok(), Some(value));
    }
});
