//! Reads lines by a template, letter for letter. Only the amount of space may differ.

use super::token::{Kind, Lexer, Token, colour, run};
use super::words::{self, Cue};
use crate::template::{Part, Template};

/// `{disk}{from}{to}` can be cut in several ways. No move is worth more tries than this.
const MAX_TRIES: u32 = 2000;
const MAX_NAME_BYTES: usize = 64;

/// Adds the fields of the move that begins at `start`, and returns where it ends. Without such a move, it
/// returns how many parts of the template fit.
pub fn read<'a>(
    template: &Template,
    lexer: &Lexer,
    text: &'a str,
    start: usize,
    tokens: &mut Vec<Token<'a>>,
) -> Result<usize, usize> {
    let mut fitting =
        Fitting { parts: &template.parts, lexer, text, fields: Vec::new(), reached: 0, tries: 0 };
    let end = fitting.fit(0, start).ok_or(fitting.reached)?;
    // `{from} {to}` also fits the start of `Here it is`.
    let is_word = |field: &Token| {
        matches!(field.kind, Kind::Field(Cue::From | Cue::To)) && !lexer.may_be_peg(field.text)
    };
    if fitting.fields.iter().any(is_word)
        && text[fitting.skip(end)..].starts_with(char::is_alphabetic)
    {
        return Err(0);
    }
    let end = end + run(&text[end..], |c| ",;".contains(c));
    // Empty marks at both ends make the tokens span the whole move.
    let edge = |start| Token { kind: Kind::Mark, text: "", start };
    tokens.extend(
        [edge(start)].into_iter().chain(fitting.fields.into_iter().rev()).chain([edge(end)]),
    );
    Ok(end)
}

struct Fitting<'a, 't> {
    parts: &'t [Part],
    lexer: &'t Lexer,
    text: &'a str,
    /// Last first.
    fields: Vec<Token<'a>>,
    reached: usize,
    tries: u32,
}

impl Fitting<'_, '_> {
    /// Fits the parts from `index` on to the text from `start` on, and returns where they end.
    fn fit(&mut self, index: usize, start: usize) -> Option<usize> {
        (self.reached, self.tries) = (self.reached.max(index), self.tries + 1);
        let cue = match self.parts.get(index) {
            None => return Some(start),
            Some(Part::Text(literal)) => {
                let end = literal.split_whitespace().try_fold(start, |at, word| {
                    Some(self.skip(at))
                        .filter(|&at| self.text[at..].starts_with(word))
                        .map(|at| at + word.len())
                });
                return self.fit(index + 1, end?);
            }
            Some(Part::Move) => Cue::Step,
            Some(Part::Disk) => Cue::Disk,
            Some(Part::From) => Cue::From,
            Some(Part::To) => Cue::To,
        };
        let start = self.skip(start);
        self.lengths(index, &self.text[start..]).into_iter().find_map(|length| {
            let end = (self.tries <= MAX_TRIES).then(|| self.fit(index + 1, start + length))??;
            self.fields.push(Token {
                kind: Kind::Field(cue),
                text: &self.text[start..][..length],
                start,
            });
            Some(end)
        })
    }

    /// Passes over spaces and colour codes.
    fn skip(&self, mut at: usize) -> usize {
        loop {
            at += run(&self.text[at..], |c| c.is_whitespace() && c != '\n' && c != '\r');
            let Some(length) = colour(&self.text[at..]) else { return at };
            at += length;
        }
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
