//! The formats of `hanoi solve`. Each is a template for its moves, and the text around them.

use std::borrow::Cow;

use hanoi_solvers::{BigUint, Names};

use super::{lines::Spelling, template::Template};

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Move disk 1 from A to B
    Text,
    /// Each line of `text` after its move number
    Numbered,
    /// The number of moves, then `1 2`, with pegs from 1
    Judge,
    /// A header, then 1,1,A,B
    Csv,
    /// {"move":"1","disk":1,"from":"A","to":"B"}
    Jsonl,
    /// One array of disk, from, to triples, with pegs from 0
    Json,
    /// Three bytes a move: disk, from, to, with pegs from 0
    Binary,
    /// No moves, for --towers alone
    None,
}

impl Format {
    /// What is written for each move.
    pub fn template(self) -> Template {
        let text = match self {
            Self::Text => "Move disk {disk} from {from} to {to}\n",
            Self::Numbered => "{move}. Move disk {disk} from {from} to {to}\n",
            Self::Judge => "{from} {to}\n",
            Self::Csv => "{move},{disk},{from},{to}\n",
            Self::Jsonl => "{{\"move\":\"{move}\",\"disk\":{disk},\"from\":{from},\"to\":{to}}}\n",
            Self::Json => ",\n[{disk},{from},{to}]",
            Self::Binary => "{disk}{from}{to}",
            Self::None => return Template::default(),
        };
        text.parse().expect("the formats' templates are valid")
    }

    /// How many bytes at the start of the template only separate a move from the one before.
    pub fn separator_length(self) -> usize {
        if self == Self::Json { ",\n".len() } else { 0 }
    }

    pub fn spelling(self, names: &Names) -> Spelling {
        let peg = |(index, label): (usize, &String)| match self {
            Self::Judge => (index + 1).to_string(),
            Self::Json => index.to_string(),
            Self::Binary => char::from(index as u8).to_string(),
            Self::Csv => csv_field(label),
            Self::Jsonl => serde_json::Value::from(label.as_str()).to_string(),
            Self::Text | Self::Numbered | Self::None => label.clone(),
        };
        Spelling {
            pegs: names.labels().iter().enumerate().map(peg).collect(),
            smallest: names.disk(1),
            disk_as_byte: self == Self::Binary,
        }
    }

    pub fn header(self, moves: &BigUint) -> String {
        match self {
            Self::Judge => format!("{moves}\n"),
            Self::Csv => "move,disk,from,to\n".into(),
            Self::Json => "[".into(),
            _ => String::new(),
        }
    }

    pub fn footer(self) -> &'static str {
        if self == Self::Json { "]\n" } else { "" }
    }

    /// Whether programs read it, so that nothing else may stand between its moves.
    pub fn is_data(self) -> bool {
        !matches!(self, Self::Text | Self::Numbered | Self::None)
    }
}

/// Users' text as a CSV field that no spreadsheet takes for a formula.
pub fn csv_field(text: &str) -> String {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let text = if is_formula { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) };
    match text.contains([',', ';', '"', '\n', '\r', '\t']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into_owned(),
    }
}
