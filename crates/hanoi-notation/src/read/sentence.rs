//! A shape of line, made from one example and matched token by token.

use super::spelling::{Fields, show};
use super::token::{Kind, Token};
use super::words::{self, Sense};
use crate::template::Part;

#[derive(Clone, Debug)]
pub struct Sentence {
    /// Up to the move's last part. What follows that in a line is a remark.
    parts: Vec<Part>,
    /// Whether the pegs are numbers or names. A planner mixes them.
    peg_kind: Option<Kind>,
    /// Whether its first `{move}` counts the moves. Any other stands for a number of no interest.
    pub is_numbered: bool,
    /// With neither words nor arrows, punctuation is all the shape there is, so it must match.
    pub is_bare: bool,
    /// Whether a line holds many moves.
    is_repeated: bool,
    /// Whether another value may follow a bare move.
    has_more_columns: bool,
    pub shown: String,
}

impl Sentence {
    /// `slots` says which of the example's tokens are placeholders, in order.
    pub fn new(line: &str, example: &[Token], slots: &[(usize, Part)], is_repeated: bool) -> Self {
        let end = slots.last().map_or(0, |(last, _)| last + 1);
        let slot = |index| slots.iter().find(|slot| slot.0 == index).map(|slot| slot.1.clone());
        let is_plain = |i: usize| example[i].is_punctuation() || example[i].is_noise();
        let peg = slots.iter().find(|slot| slot.1 == Part::To).map(|slot| example[slot.0].kind);
        let mut sentence = Self {
            parts: Vec::new(),
            peg_kind: peg,
            is_numbered: false,
            is_bare: (0..end).all(|index| is_plain(index) || slot(index).is_some()),
            is_repeated,
            has_more_columns: is_repeated || example.get(end).is_some_and(Token::is_value),
            shown: String::new(),
        };
        let start = sentence.lead(example);
        let mut shown_to = example[if is_repeated { start } else { 0 }].start;
        for (index, token) in example.iter().enumerate().take(end).skip(start) {
            if let Some(part) = slot(index) {
                sentence.shown += &line[shown_to..token.start];
                sentence.shown += show(&part);
                shown_to = token.end();
                sentence.parts.push(part);
            } else if !sentence.ignores(token) {
                sentence.parts.push(Part::Text(literal(token).to_owned()));
            }
        }
        let closers = example[end..].iter().take_while(|token| token.is_one_of(")]}"));
        sentence.shown += &line[shown_to..closers.last().map_or(shown_to, Token::end)];
        sentence
    }

    pub fn take_any_place(&mut self) {
        self.peg_kind = None;
    }

    pub fn read<'a>(&self, tokens: &[Token<'a>]) -> Vec<Fields<'a>> {
        let (mut moves, mut start) = (Vec::new(), 0);
        let has_words = self.words().next().is_some();
        while start < tokens.len() {
            match self.fit(&tokens[start..]) {
                Ok((fields, length)) => {
                    moves.push(fields);
                    start += length;
                    if !self.is_repeated && !has_words {
                        break;
                    }
                }
                Err(_) if self.is_repeated && !moves.is_empty() => {
                    start += self.lead(&tokens[start..]) + 1;
                }
                Err(_) => break,
            }
        }
        moves
    }

    /// Whether the line begins like a move and breaks off.
    pub fn breaks_off(&self, tokens: &[Token]) -> bool {
        self.fit(tokens).is_err_and(|reached| {
            let names_a_part = |part: &Part| matches!(part, Part::Disk | Part::From | Part::To);
            2 * reached > self.parts.len() && self.parts[..reached].iter().any(names_a_part)
        })
    }

    pub fn resembles(&self, tokens: &[Token]) -> bool {
        let plain: Vec<&Token> =
            tokens.iter().filter(|token| !token.is_noise() && !token.is_punctuation()).collect();
        let is_link = |token: &Token| token.is_arrow() || token.sense() == Sense::To;
        let is_linked = plain
            .windows(3)
            .any(|three| is_link(three[1]) && self.is_peg(three[0]) && self.is_peg(three[2]));
        let is_shared = |word: &&str| tokens.iter().any(|token| words::same(token.text, word));
        let slots = self.parts.iter().filter(|part| !matches!(part, Part::Text(_))).count();
        let has_all_values = tokens.iter().filter(|token| token.is_value()).count() == slots;
        let needed = if has_all_values { 0 } else { self.words().count() / 2 };
        let is_worded_alike = self.words().filter(is_shared).count() > needed
            && tokens.iter().filter(|token| self.is_peg(token)).count() >= 2;
        let is_stub = self.is_bare
            && plain.len() == tokens.len()
            && tokens.len() <= self.parts.len()
            && tokens.first().is_some_and(Token::is_value)
            && (tokens.len() > 1 || tokens[0].kind == Kind::Name);
        let names_every_peg =
            tokens.iter().filter(|t| t.kind == Kind::Name).count() > 2 && !is_linked;
        !names_every_peg && (is_linked || is_worded_alike || is_stub || self.breaks_off(tokens))
    }

    /// The move at the start and its length in tokens, or how many parts fit.
    fn fit<'a>(&self, tokens: &[Token<'a>]) -> Result<(Fields<'a>, usize), usize> {
        let (mut fields, mut at) = (Fields::default(), self.lead(tokens));
        let start = tokens.get(at).ok_or(0usize)?.start;
        for (index, part) in self.parts.iter().enumerate() {
            at += tokens[at..].iter().take_while(|token| self.ignores(token)).count();
            let token = tokens.get(at).ok_or(index)?;
            let fits = match part {
                Part::Text(text) => words::same(literal(token), text),
                Part::Move | Part::Disk => token.kind == Kind::Number,
                _ if self.is_bare => self.is_peg(token),
                _ => token.is_value() || matches!(token.kind, Kind::Word(_)),
            };
            if !fits {
                return Err(index);
            }
            at += 1;
            let thousands = if *part == Part::Move { self.thousands(&tokens[at - 1..]) } else { 0 };
            if thousands == 0 && (self.is_numbered || *part != Part::Move) {
                fields.set(part, token.text);
            }
            at += thousands;
        }
        if self.is_bare && !self.has_more_columns && tokens.get(at).is_some_and(Token::is_value) {
            return Err(self.parts.len());
        }
        fields.span = start..tokens[at - 1].end();
        Ok((fields, at))
    }

    /// How many tokens continue a step number such as `1,024`.
    fn thousands(&self, tokens: &[Token]) -> usize {
        let is_group = |pair: &&[Token]| {
            pair[0].is_one_of(",") && pair[1].text.len() == 3 && pair[1].start == pair[0].end()
        };
        let groups = tokens[1..].chunks_exact(2).take_while(is_group);
        let groups = groups.take_while(|pair| pair[1].kind == Kind::Number);
        if self.is_bare { 0 } else { 2 * groups.count() }
    }

    /// How many tokens at the start are only bullets, indentation or separators.
    fn lead(&self, tokens: &[Token]) -> usize {
        let is_lead = |token: &&Token| match self.is_bare && !self.is_repeated {
            true => token.is_one_of(","),
            false => token.is_punctuation() || token.is_arrow() || token.is_noise(),
        };
        tokens.iter().take_while(is_lead).count()
    }

    fn is_peg(&self, token: &Token) -> bool {
        token.is_value() && self.peg_kind.is_none_or(|kind| kind == token.kind)
    }

    fn ignores(&self, token: &Token) -> bool {
        let separates = self.is_repeated && token.is_one_of(",;|");
        token.is_noise() || (token.is_punctuation() && !self.is_bare && !separates)
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(show).filter(|text| text.starts_with(char::is_alphabetic))
    }
}

/// A token's text, with all arrows of one direction alike.
pub fn literal<'a>(token: &Token<'a>) -> &'a str {
    match token.kind {
        Kind::Arrow => "->",
        Kind::BackArrow => "<-",
        _ => token.text,
    }
}
