//! What is known before a list is read: the puzzle, and what the user has said of the spelling.

use std::cmp::Reverse;

use hanoi_solvers::{Guide, Names, Peg, Position, Puzzle};

use super::token::{Kind, Lexer, Token};
use super::words::Sense;
use super::{exact, stacks};
use crate::{template::Template, write::format::Format};

#[derive(Clone, Debug)]
pub struct Brief {
    pub puzzle: Puzzle,
    /// One for each goal that is accepted. Without any, a list is held to the rules alone.
    pub guides: Vec<Guide>,
    pub names: Names,
    pub lexer: Lexer,
    /// The number of the smallest disk, if the user gave it.
    pub smallest: Option<u32>,
    /// The spelling that the user gave.
    pub template: Option<Template>,
    /// The formats of `solve`, where labels such as `to` or `#` could not be told from their surroundings.
    own_templates: Vec<Template>,
    pub is_strict: bool,
}

impl Brief {
    pub fn new(puzzle: &Puzzle, guides: Vec<Guide>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            guides,
            names: Names::letters(puzzle.pegs()).expect("a puzzle has 3 to 26 pegs"),
            lexer: Lexer { labels: Vec::new(), pegs: puzzle.pegs() },
            smallest: None,
            template: None,
            own_templates: Vec::new(),
            is_strict: false,
        }
    }

    /// Has the labels of `names` looked for.
    pub fn expect_labels(&mut self) {
        let kinds = self.names.labels().iter().map(|label| {
            let mut tokens = Vec::new();
            Lexer::default().line(label, 0, &mut tokens, 2);
            match tokens[..] {
                [Token { kind: Kind::Number, text, .. }] if text.parse::<u32>().is_ok() => {
                    Some(true)
                }
                [Token { kind: Kind::Name(_) | Kind::Word(Sense::Other), text, .. }]
                    if text == label =>
                {
                    Some(false)
                }
                _ => None,
            }
        });
        let are_numbers = Vec::from_iter(kinds);
        if are_numbers.iter().any(|own| own.is_none() || *own != are_numbers[0]) {
            self.own_templates = [Format::Text, Format::Numbered, Format::Csv, Format::Jsonl]
                .map(Format::template)
                .into();
        }
        self.lexer.labels = self.written_labels().concat();
        self.lexer.labels.sort_by_key(|label| Reverse(label.len()));
    }

    pub fn has_labels(&self) -> bool {
        !self.lexer.labels.is_empty()
    }

    /// Each label as it is, and as `csv` and `jsonl` write it.
    pub fn written_labels(&self) -> Vec<Vec<String>> {
        let formats = [Format::Text, Format::Csv, Format::Jsonl]
            .map(|format| format.symbols(&self.names).pegs);
        let forms = |peg: usize| {
            let is_only_quoted = |form: &String| {
                self.own_templates.is_empty() && *form == format!("\"{}\"", formats[0][peg])
            };
            formats
                .iter()
                .map(|pegs| pegs[peg].clone())
                .filter(|form| !is_only_quoted(form))
                .collect()
        };
        (0..self.puzzle.pegs()).map(forms).collect()
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        let mut goals = self.guides.iter().map(|guide| guide.puzzle().goal());
        position == self.puzzle.goal() || goals.any(|goal| goal == position)
    }

    /// The start, the spare peg and the goal, if a tower is to move on three pegs.
    pub fn roles(&self) -> Option<[Peg; 3]> {
        let (from, to) = (self.puzzle.start().tower_peg()?, self.puzzle.goal().tower_peg()?);
        let spare = Peg::first(3).find(|&peg| peg != from && peg != to)?;
        (from != to && self.puzzle.pegs() == 3).then_some([from, spare, to])
    }

    /// About so many tokens from the start of a text, which may begin in the middle of a line.
    pub fn tokens<'a>(&self, text: &'a str, mut is_filled: bool, most: usize) -> Vec<Token<'a>> {
        let (mut tokens, mut at) = (Vec::with_capacity(most.min(text.len() / 2)), 0);
        while at < text.len() && tokens.len() < most {
            let (start, is_line_start) = (at, at == 0 || text.as_bytes()[at - 1] <= b'\r');
            let rest_of_line = || at + text[at..].find(['\n', '\r']).unwrap_or(text.len() - at);
            let mut templates = self.template.iter().chain(&self.own_templates);
            let mut reached = 0;
            let fit = |template| {
                exact::read(template, &self.lexer, text, at, &mut tokens)
                    .map_err(|parts| reached = parts)
                    .ok()
            };
            at = match (templates.find_map(fit), &self.template) {
                (Some(end), _) => end,
                (None, None) => self.lexer.line(text, at, &mut tokens, most),
                (None, Some(template)) => {
                    let resembles = reached >= 2.max(template.parts.len() / 2);
                    let kind = if resembles { Kind::Misfit } else { Kind::Word(Sense::Other) };
                    let text = &text[at..rest_of_line()];
                    let counts = !text.trim().is_empty() && (resembles || is_line_start);
                    tokens.extend(counts.then_some(Token { kind, text, start }));
                    at + text.len()
                }
            };
            is_filled |= !text[start..at].trim_start().is_empty();
            let (kind, length) = match &text.as_bytes()[at..] {
                [b'\r', b'\n', ..] => (Kind::LineEnd { is_blank: !is_filled }, 2),
                [b'\r' | b'\n', ..] => (Kind::LineEnd { is_blank: !is_filled }, 1),
                _ => (Kind::Break, 0),
            };
            tokens.push(Token { kind, text: &text[at..][..length], start: at });
            (at, is_filled) = (at + length, is_filled && length == 0);
        }
        stacks::collapse(text, tokens, self.puzzle.pegs())
    }
}
