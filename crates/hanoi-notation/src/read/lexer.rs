//! Cuts text into tokens, with an eye for the user's labels and template.

use logos::Logos;

use super::token::{Kind, Token, small};
use super::words::{self, Cue, Sense};
use super::{exact, stacks};
use crate::template::Template;

#[derive(Clone, Debug, Default)]
pub struct Lexer {
    pub pegs: usize,
    /// The labels of `--labels` in each of their written forms, longest first.
    pub labels: Vec<String>,
    /// The spelling that the user gave.
    pub template: Option<Template>,
    /// The formats of `solve`, where labels such as `to` or `#` could not be told from their surroundings.
    pub own_templates: Vec<Template>,
}

impl Lexer {
    /// About so many tokens from the start of a text, with one for each position, and the text that they span.
    pub fn window<'a>(&self, text: &'a str, most: usize) -> (&'a str, Vec<Token<'a>>) {
        let tokens = self.tokens(text, most);
        let end = tokens.last().filter(|_| tokens.len() >= most).map_or(text.len(), Token::end);
        (&text[..end], stacks::collapse(text, tokens, self.pegs))
    }

    pub fn tokens<'a>(&self, text: &'a str, most: usize) -> Vec<Token<'a>> {
        let mut tokens = Vec::with_capacity(most.min(text.len() / 2));
        let mut lexer = Kind::lexer(text);
        while tokens.len() < most {
            let start = lexer.span().end;
            if let Some(end) = self.given(text, start, &mut tokens) {
                lexer.bump(end - start);
            } else if let Some(kind) = lexer.next() {
                let token =
                    Token::new(kind.unwrap_or(Kind::Mark), lexer.slice(), lexer.span().start);
                self.add(token, text, &mut tokens);
            } else {
                break;
            }
        }
        tokens
    }

    /// Adds what a template or a label reads at `start`, and returns where that ends.
    fn given<'a>(&self, text: &'a str, start: usize, tokens: &mut Vec<Token<'a>>) -> Option<usize> {
        if self.template.is_none() && self.labels.is_empty() {
            return None;
        } else if tokens.last().is_none_or(Token::ends_line)
            && let Some(end) = exact::read(self, text, start, tokens)
        {
            return Some(end);
        }
        let rest = text[start..].trim_start_matches(' ');
        let label = &rest[..self.label(rest)?];
        let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
        let token = Token::new(Kind::Name, label, text.len() - rest.len());
        (!is_number).then(|| tokens.push(token)).map(|()| token.end())
    }

    /// Adds a token, as what the known words and its neighbours show it to be.
    fn add<'a>(&self, mut token: Token<'a>, text: &'a str, tokens: &mut Vec<Token<'a>>) {
        match token.kind {
            Kind::Nothing => return,
            Kind::Arrow => token.sense = Sense::Cue(Cue::To),
            Kind::BackArrow => token.sense = Sense::Cue(Cue::From),
            // The dash of `disk -2` is a minus, but not those of `1-2` and `A -2-> C`.
            Kind::Number
                if text[..token.start]
                    .strip_suffix('-')
                    .is_some_and(|it| it.ends_with([' ', ',', '[', '(']))
                    && !text[token.end()..].starts_with(['-', '>']) =>
            {
                token =
                    Token::new(Kind::Number, &text[token.start - 1..token.end()], token.start - 1);
                tokens.pop();
            }
            Kind::Word => {
                let (sense, is_name) = words::look_up(token.text.trim_matches(['<', '>']));
                (token.kind, token.sense) = (if is_name { Kind::Name } else { Kind::Word }, sense);
                if let Some(cut) =
                    self.glued(token.text).filter(|_| !is_name && sense == Sense::Other)
                {
                    let (first, second) = token.text.split_at(cut);
                    self.add(Token::new(Kind::Word, first, token.start), text, tokens);
                    token = Token::new(Kind::Name, second, token.start + cut);
                }
            }
            _ => {}
        }
        tokens.push(token);
    }

    /// Where a peg begins within a word, as in `AC` and a planner's `pegc`. One letter too far is still a peg.
    fn glued(&self, word: &str) -> Option<usize> {
        let is_letter = |c: u8| c.is_ascii_uppercase() && usize::from(c - b'A') <= self.pegs;
        let is_glued = match *word.as_bytes() {
            [a, b] => {
                (is_letter(a) && is_letter(b))
                    || [b"abc", b"xyz", b"XYZ", b"LMR"]
                        .iter()
                        .any(|set| set.contains(&a) && set.contains(&b))
                    || [a, b]
                        .iter()
                        .all(|&c| self.labels.iter().any(|label| label.as_bytes() == [c]))
            }
            [_, _, _, b'a'..=b'c' | b'A'..=b'C'] => words::look_up(&word[..3]).0 == Sense::Peg,
            _ => false,
        };
        is_glued.then(|| word.len() - 1)
    }

    /// The length of the label that `text` starts with.
    fn label(&self, text: &str) -> Option<usize> {
        self.labels.iter().find_map(|label| {
            let (head, rest) = text.split_at_checked(label.len())?;
            let is_plain = |c: char| c.is_ascii_alphanumeric();
            let runs_on = head.ends_with(is_plain) && rest.starts_with(is_plain);
            (words::same(head, label) && !runs_on).then_some(head.len())
        })
    }

    /// Whether a value could be a peg, however the list names them.
    pub fn may_be_peg(&self, value: &str) -> bool {
        self.label(value) == Some(value.len())
            || small(value).map_or_else(|| words::look_up(value).1, |peg| peg as usize <= self.pegs)
    }
}

#[cfg(test)]
mod tests {
    use crate::read::testing::tokens;

    #[test]
    fn a_line_is_cut_into_its_parts() {
        for (line, parts) in [
            ("**Move** disk1 fromPeg AC", "Move disk1 from Peg A C"),
            ("[12:00:07] 3rd --> \x1b[1mpegb\x1b[0m...", "[ 12:00:07 ] 3rd --> peg b ..."),
            ("将1号盘<br>1-2, -2 /* 9 */ 3.0", "将 1 号 盘 <br> 1 - 2 , -2 3.0"),
        ] {
            assert_eq!(Vec::from_iter(tokens(line).iter().map(|it| it.text)).join(" "), parts);
        }
    }
}
