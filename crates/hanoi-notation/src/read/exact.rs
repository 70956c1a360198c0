//! Reads lines by a template, letter for letter. Only the amount of space may differ.

use super::spelling::Fields;
use super::token::{Lexer, run};
use super::words;
use crate::template::{Part, Template};

/// `{disk}{from}{to}` can be cut in several ways. No line is worth more tries than this.
const MAX_TRIES: u32 = 2000;
const MAX_NAME_BYTES: usize = 64;

pub fn read<'a>(template: &Template, line: &'a str, lexer: &Lexer) -> Vec<Fields<'a>> {
    let (mut moves, mut start) = (Vec::new(), 0);
    while let Ok(mut fields) = attempt(template, &line[start..], lexer) {
        let end = start + fields.span.end;
        fields.span = start..end;
        moves.push(fields);
        start = end + run(&line[end..], |c| ",;".contains(c));
    }
    moves
}

pub fn resembles(template: &Template, line: &str, lexer: &Lexer) -> bool {
    attempt(template, line, lexer).is_err_and(|reached| reached >= 2.max(template.parts.len() / 2))
}

/// The move at the start of the line, or how many parts of the template fit.
fn attempt<'a>(template: &Template, line: &'a str, lexer: &Lexer) -> Result<Fields<'a>, usize> {
    let parts = &template.parts;
    let mut search = Search { parts, lexer, fields: Fields::default(), reached: 0, tries: 0 };
    let rest = search.fit(0, line).ok_or(search.reached)?;
    Ok(Fields { span: 0..line.len() - rest.len(), ..search.fields })
}

struct Search<'a, 't> {
    parts: &'t [Part],
    lexer: &'t Lexer,
    fields: Fields<'a>,
    reached: usize,
    tries: u32,
}

impl<'a> Search<'a, '_> {
    /// Fits the parts from `index` on, and returns what is left of the text.
    fn fit(&mut self, index: usize, text: &'a str) -> Option<&'a str> {
        self.reached = self.reached.max(index);
        self.tries += 1;
        let Some(part) = self.parts.get(index) else { return Some(text) };
        if let Part::Text(literal) = part {
            let mut words = literal.split_whitespace();
            let rest = words.try_fold(text, |rest, word| rest.trim_start().strip_prefix(word))?;
            return self.fit(index + 1, rest);
        }
        let text = text.trim_start();
        for length in self.lengths(index, text) {
            if self.tries > MAX_TRIES {
                break;
            }
            if let Some(rest) = self.fit(index + 1, &text[length..]) {
                self.fields.set(part, &text[..length]);
                return Some(rest);
            }
        }
        None
    }

    /// The lengths that a placeholder's value could have, the likeliest first.
    fn lengths(&self, index: usize, text: &str) -> Vec<usize> {
        let is_peg = matches!(self.parts[index], Part::From | Part::To);
        let whole = run(text, |c| if is_peg { c.is_alphanumeric() } else { c.is_ascii_digit() });
        let runs_on = match self.parts.get(index + 1) {
            Some(Part::Text(next)) => next.starts_with(char::is_alphanumeric),
            next => next.is_some(),
        };
        let is_label = |label: &&String| {
            is_peg
                && (runs_on || label.len() >= whole)
                && text.get(..label.len()).is_some_and(|head| words::same(head, label))
        };
        let labels = self.lexer.labels.iter().filter(is_label).map(String::len);
        let mut cuts: Vec<usize> = (1..whole.min(MAX_NAME_BYTES))
            .filter(|&cut| runs_on && text.is_char_boundary(cut))
            .chain((whole > 0).then_some(whole))
            .collect();
        if !is_peg {
            cuts.reverse();
        }
        labels.chain(cuts).collect()
    }
}
