//! Tables for people: aligned columns of text, or Markdown.

use std::ops::Range;

use clap::builder::styling::Style;
use unicode_width::UnicodeWidthStr;

use crate::human::printable;

pub struct Table {
    /// The header comes first.
    rows: Vec<Vec<String>>,
    figures: Range<usize>,
}

impl Table {
    pub fn new(header: &[&str]) -> Self {
        Self { rows: vec![header.iter().map(|name| printable(name)).collect()], figures: 0..0 }
    }

    /// Aligns these columns to the right.
    pub fn with_figures(self, figures: Range<usize>) -> Self {
        Self { figures, ..self }
    }

    /// Adds a row. Cells beyond the header's are dropped.
    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        let row = cells.into_iter().take(self.rows[0].len()).map(|cell| printable(&cell)).collect();
        self.rows.push(row);
    }

    pub fn text(&self) -> String {
        let width = |column| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell: &String| cell.width())
                .max()
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).filter_map(width).collect();
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if self.figures.contains(&column) { padding + cell } else { format!("{cell}{padding}") }
        };
        let line = |(index, row): (usize, &Vec<String>)| {
            let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
            let style = if index == 0 { Style::new().bold() } else { Style::new() };
            format!("{style}{}{style:#}\n", cells.join("  ").trim_end())
        };
        self.rows.iter().enumerate().map(line).collect()
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| format!("| {} ", Self::escape_markdown(cell))).collect::<String>()
                + "|\n"
        };
        let rule = (0..self.rows[0].len())
            .map(|column| if self.figures.contains(&column) { "|--:" } else { "|---" });
        line(&self.rows[0])
            + &rule.collect::<String>()
            + "|\n"
            + &self.rows[1..].iter().map(line).collect::<String>()
    }

    pub fn escape_markdown(text: &str) -> String {
        text.chars()
            .flat_map(|c| r"\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]))
            .collect()
    }
}
