//! A line with placeholders, such as `Move disk {disk} from {from} to {to}`.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Move,
    Disk,
    From,
    To,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    pub parts: Vec<Part>,
}

const PLACEHOLDERS: [(&str, Part); 4] =
    [("{move}", Part::Move), ("{disk}", Part::Disk), ("{from}", Part::From), ("{to}", Part::To)];
const HELP: &str = "the placeholders are {move}, {disk}, {from} and {to}, and {{ and }} are braces";

/// With this limit a line stays below a few megabytes, even where a move number has 30,103 digits.
const MAX_PLACEHOLDERS: usize = 64;

impl Template {
    pub fn push_text(&mut self, text: &str) {
        match self.parts.last_mut() {
            Some(Part::Text(last)) => last.push_str(text),
            _ => self.parts.push(Part::Text(text.to_owned())),
        }
    }
}

impl FromStr for Template {
    type Err = anyhow::Error;

    fn from_str(mut rest: &str) -> Result<Self> {
        let (mut template, mut placeholders) = (Self::default(), 0);
        while let Some(next) = rest.chars().next() {
            let taken = if let Some((name, part)) =
                PLACEHOLDERS.into_iter().find(|(name, _)| rest.starts_with(name))
            {
                template.parts.push(part);
                placeholders += 1;
                name.len()
            } else if rest.starts_with("{{") || rest.starts_with("}}") {
                template.push_text(&rest[..1]);
                2
            } else if let Some(end) = rest.find('}').filter(|_| next == '{') {
                bail!("unknown placeholder {}: {HELP}", rest[..=end].escape_debug());
            } else if next == '{' || next == '}' {
                bail!("a {next} stands alone: {HELP}");
            } else {
                template.push_text(&rest[..next.len_utf8()]);
                next.len_utf8()
            };
            rest = &rest[taken..];
        }
        ensure!(placeholders > 0, "it has no placeholder: {HELP}");
        ensure!(
            placeholders <= MAX_PLACEHOLDERS,
            "it may have at most {MAX_PLACEHOLDERS} placeholders"
        );
        Ok(template)
    }
}
