//! CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;

use serde::Serialize;

/// A header and the rows. Any text of a user's in them must have gone through [`csv_field`].
pub fn csv<Row: Serialize>(rows: impl IntoIterator<Item = Row>, has_header: bool) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.has_headers(has_header).quote_style(csv::QuoteStyle::Never).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.serialize(row).expect("a row is flat"));
    let bytes = writer.into_inner().expect("memory takes every write");
    String::from_utf8(bytes).expect("the rows are text")
}

/// Users' text as a CSV field that no spreadsheet takes for a formula. Semicolons and tabs are quoted
/// too, since spreadsheets in many countries split on them.
pub fn csv_field(text: &str) -> String {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let text = if is_formula { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) };
    match text.contains([',', ';', '"', '\n', '\r', '\t']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into_owned(),
    }
}
