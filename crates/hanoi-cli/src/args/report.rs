//! `-f` and `-o`: in which format a result goes where.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ValueEnum, builder::PossibleValue};

use crate::output;

/// For the commands whose result cannot be resumed. `F` lists their formats.
#[derive(clap::Args, Clone)]
#[command(about = None, long_about = None)]
pub struct ReportArgs<F: ValueEnum + Send + Sync + 'static> {
    /// The format [default: by the extension of -o, else the first one listed]
    #[arg(short, long, value_enum, ignore_case = true, help_heading = "Output")]
    format: Option<F>,
    /// Write to FILE; - is standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum TextOrJson {
    Text,
    Json,
}

impl<F: ValueEnum + Send + Sync + 'static> ReportArgs<F> {
    pub fn format(&self) -> Result<F> {
        choose_format(self.format.clone(), self.file())
    }

    /// `None` is standard output.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    pub fn write(&self, result: &str) -> Result<()> {
        output::write_result(self.file(), result)
    }

    pub fn write_pieces(&self, pieces: impl Iterator<Item = String>) -> Result<()> {
        output::write_pieces(self.file(), pieces)
    }
}

/// The argument of `-o`, unless it means standard output.
pub fn named_file(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// The name of the format that a file's extension stands for, whether or not a command can write it.
pub fn format_of_extension(file: &Path) -> Option<&'static str> {
    let extension = file.extension()?.to_str()?.to_lowercase();
    let own_names = ["csv", "json", "jsonl", "svg", "html", "png", "jpg", "jpeg", "gif", "pdf"];
    match extension.as_str() {
        "txt" => Some("text"),
        "md" => Some("markdown"),
        "bin" => Some("binary"),
        "ndjson" => Some("jsonl"),
        "htm" => Some("html"),
        _ => own_names.into_iter().find(|name| *name == extension),
    }
}

/// A name such as `moves.parquet` promises something other than the text that it gets.
pub fn note_unknown_extension(file: &Path) {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // Such names promise nothing: `moves`, `moves.3`, `run.out`.
    let is_neutral = !extension.starts_with(char::is_alphabetic)
        || ["out", "log", "text"].contains(&&*extension);
    if !is_neutral && format_of_extension(file).is_none() {
        output::note(&format!(
            "there is no .{extension} format, so {} gets plain text. For data, use .csv, .jsonl or .bin, and convert that",
            file.display()
        ));
    }
}

/// The format that `-f` chose, else the one that the file's extension names, else the first.
pub fn choose_format<F: ValueEnum>(chosen: Option<F>, file: Option<&Path>) -> Result<F> {
    let values: Vec<_> = F::value_variants().iter().filter_map(F::to_possible_value).collect();
    let names: Vec<_> = values.iter().map(PossibleValue::get_name).collect();
    chosen.map_or_else(|| Ok(F::value_variants()[format_for(file, &names)?].clone()), Ok)
}

/// Which of these formats the file's extension names. Where it names none at all, the first.
pub fn format_for(file: Option<&Path>, formats: &[&str]) -> Result<usize> {
    let Some(name) = file.and_then(format_of_extension) else { return Ok(0) };
    if let Some(place) = formats.iter().position(|format| *format == name) {
        return Ok(place);
    }
    let (known, draws) = (formats.join(", "), formats.contains(&"svg"));
    let hint = match name {
        "png" | "jpg" | "jpeg" | "gif" | "pdf" if draws => {
            "Use -o FILE.svg, which a browser or rsvg-convert can convert"
        }
        "svg" | "png" | "jpg" | "jpeg" | "gif" | "pdf" => {
            "Pictures are SVG, as from `hanoi draw towers 3 -o towers.svg`"
        }
        "html" => "The lesson page comes from `hanoi explain N -o lesson.html`",
        _ => "Choose one with -f",
    };
    bail!("cannot write {name}: the formats here are {known}. {hint}")
}
