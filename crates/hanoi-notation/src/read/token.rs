//! Cuts a line into words, values and marks. Spaces, quotes and Markdown's emphasis are dropped.

use super::words::{self, Sense};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Such as `3`, `3rd`, `3.0` or `peg3`.
    Number,
    /// A label, a single letter, or a name with a known order.
    Name,
    Word(Sense),
    Arrow,
    BackArrow,
    Ellipsis,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it is in its line.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it could be a step, a disk or a peg.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Name)
    }

    pub fn is_arrow(&self) -> bool {
        matches!(self.kind, Kind::Arrow | Kind::BackArrow)
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.kind, Kind::Mark | Kind::Ellipsis)
    }

    /// Whether a move says the same without it.
    pub fn is_noise(&self) -> bool {
        matches!(self.kind, Kind::Word(Sense::Peg | Sense::Filler))
    }

    pub fn is_one_of(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(self.text)
    }

    /// Whether it names a peg as a move's start or end, as `source` and `target` do.
    pub fn is_role(&self) -> bool {
        self.kind == Kind::Name && matches!(self.sense(), Sense::From | Sense::To)
    }

    /// What it means as a word. Some words, such as `source`, are names too.
    pub fn sense(&self) -> Sense {
        match self.kind {
            Kind::Word(sense) => sense,
            Kind::Name => words::sense(self.text),
            _ => Sense::Other,
        }
    }
}

/// The digits of a [`Kind::Number`], without leading zeros. A negative number has none.
pub fn digits(number: &str) -> Option<&str> {
    let rest = &number[number.find(|c: char| c.is_ascii_digit())?..];
    let digits = &rest[..run(rest, |c| c.is_ascii_digit())];
    let zeros = run(digits, |c| c == '0').min(digits.len() - 1);
    (!number.starts_with('-')).then_some(&digits[zeros..])
}

/// The value of a [`Kind::Number`] that is small enough to be a disk or a peg.
pub fn small(number: &str) -> Option<u32> {
    digits(number)?.parse().ok()
}

/// Whether a value is a disk's name as planners write it, such as `d1` or `disk1`.
pub fn names_disk(value: &str) -> bool {
    let prefix = &value[..run(value, |c| c.is_ascii_alphabetic())];
    prefix.len() < value.len()
        && (prefix.eq_ignore_ascii_case("d") || words::sense(prefix) == Sense::Disk)
}

/// The length of the start of `text` whose characters all pass the test.
pub fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// What must be known of the pegs to tell their names from other words.
#[derive(Default)]
pub struct Lexer {
    /// The labels of `--labels` in each of their written forms, longest first.
    pub labels: Vec<String>,
    pub pegs: usize,
}

impl Lexer {
    pub fn tokens<'a>(&self, line: &'a str) -> Vec<Token<'a>> {
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < line.len() {
            let (kind, length) = self.next(&line[..start], &line[start..]);
            let text = &line[start..start + length];
            match kind {
                Some(Kind::Word(Sense::Other)) if self.is_pair(text) => {
                    tokens.extend([0, 1].map(|i| Token {
                        kind: Kind::Name,
                        text: &text[i..=i],
                        start: start + i,
                    }))
                }
                Some(kind) => tokens.push(Token { kind, text, start }),
                None => {}
            }
            start += length;
        }
        tokens
    }

    /// The length of the label that `text` starts with.
    pub fn label(&self, text: &str) -> Option<usize> {
        self.labels.iter().find_map(|label| {
            let (head, rest) = text.split_at_checked(label.len())?;
            let is_plain = |c: char| c.is_ascii_alphanumeric();
            let runs_on = head.ends_with(is_plain) && rest.starts_with(is_plain);
            (words::same(head, label) && !runs_on).then_some(head.len())
        })
    }

    fn next(&self, before: &str, text: &str) -> (Option<Kind>, usize) {
        let first = text.chars().next().unwrap_or(' ');
        let is_digit = |c: char| c.is_ascii_digit();
        let is_shaft = |c| "-=~–—─".contains(c);
        let (shaft, dots) = (run(text, is_shaft), run(text, |c| c == '.'));
        if let Some(length) = self.label(text).filter(|&end| !text[..end].chars().all(is_digit)) {
            return (Some(Kind::Name), length);
        }
        let (kind, length) = match first {
            '0'..='9' => (Kind::Number, number(text)),
            '-' if text[1..].starts_with(is_digit) && before.ends_with([' ', ',', '[', '(']) => {
                (Kind::Number, 1 + number(&text[1..]))
            }
            _ if text[shaft..].starts_with('>') => {
                (Kind::Arrow, shaft + run(&text[shaft..], |c| c == '>'))
            }
            '<' if text[1..].starts_with(is_shaft) => {
                (Kind::BackArrow, 1 + run(&text[1..], is_shaft))
            }
            '←' | '⇐' | '⟵' | '⟸' | '⬅' => (Kind::BackArrow, first.len_utf8()),
            '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '⮕' | '▶' | '►' | '»' | '➔'..='➾' => {
                (Kind::Arrow, first.len_utf8())
            }
            '…' | '⋮' | '⋯' => (Kind::Ellipsis, first.len_utf8()),
            '.' if dots == 3 => (Kind::Ellipsis, dots),
            // JSON's escape of a character, whose digits are no number.
            '\\' if text.starts_with("\\u") && text.get(..6).is_some_and(str::is_ascii) => {
                (Kind::Word(Sense::Other), 6)
            }
            '"' | '\'' | '‘' | '’' | '“' | '”' | '*' | '_' | '`' | '$' | '\\' | '\u{200b}'
            | '\u{fe0f}' | '\u{feff}' => return (None, first.len_utf8()),
            _ if first.is_whitespace() => return (None, first.len_utf8()),
            // Letters of an older encoding.
            char::REPLACEMENT_CHARACTER => (Kind::Word(Sense::Other), run(text, |c| c == first)),
            _ if first.is_alphabetic() => word(text, first),
            _ => (Kind::Mark, first.len_utf8().max(shaft).max(dots)),
        };
        (Some(kind), length)
    }

    /// Whether a word is two pegs written together, such as `AC`. One letter too far is still a peg.
    fn is_pair(&self, word: &str) -> bool {
        let &[a, b] = word.as_bytes() else { return false };
        let both = |test: &dyn Fn(u8) -> bool| test(a) && test(b);
        let is_label = |c: u8| self.labels.iter().any(|label| label.as_bytes() == [c]);
        both(&|c| c.is_ascii_uppercase() && usize::from(c - b'A') <= self.pegs)
            || ["abc", "xyz", "XYZ", "LMR"].iter().any(|set| both(&|c| set.as_bytes().contains(&c)))
            || both(&is_label)
    }
}

/// The length of a number, with an ordinal's ending or the zeros of `3.0` and `3.0e+00`.
fn number(text: &str) -> usize {
    let whole = run(text, |c| c.is_ascii_digit());
    let rest = &text[whole..];
    if let ending @ ("st" | "nd" | "rd" | "th" | "er" | "º") =
        &rest[..run(rest, char::is_alphabetic)]
    {
        return whole + ending.len();
    }
    [".", "e+", "E+"].into_iter().fold(whole, |end, mark| {
        let rest = text[end..].strip_prefix(mark).unwrap_or("");
        let zeros = &rest[..run(rest, |c| c.is_ascii_digit())];
        if digits(zeros) == Some("0") { end + mark.len() + zeros.len() } else { end }
    })
}

/// A word ends where the script changes, or at the hump of `fromPeg`. Scripts without spaces have a
/// word for each character.
fn word(text: &str, first: char) -> (Kind, usize) {
    let script = |c: char| c.is_alphabetic().then_some([c > 'ɏ', c > '\u{2e7f}']);
    let mut pairs = text.char_indices().skip(1).zip(text.chars());
    let end = pairs.find(|&((_, c), last)| {
        script(c) != script(first) || c > '\u{2e7f}' || (last.is_lowercase() && c.is_uppercase())
    });
    let end = if first > '\u{2e7f}' { first.len_utf8() } else { end.map_or(text.len(), |e| e.0.0) };
    let (word, rest) = text.split_at(end);
    let sense = words::sense(word);
    let is_noun = matches!(sense, Sense::Disk | Sense::Peg);
    let joint = usize::from(rest.starts_with('_') || (is_noun && rest.starts_with('-')));
    if (is_noun || word.len() == 1) && rest[joint..].starts_with(|c: char| c.is_ascii_digit()) {
        let length = end + joint + number(&rest[joint..]);
        if !text[length..].starts_with(|c: char| c.is_ascii_alphabetic()) {
            return (Kind::Number, length);
        }
    }
    match word.to_ascii_lowercase().as_str() {
        "n" if rest.trim_start().starts_with(['-', '−']) && word == "n" => {
            (Kind::Word(Sense::Code), end)
        }
        "pega" | "pegb" | "pegc" | "roda" | "rodb" | "rodc" => (Kind::Word(Sense::Peg), 3),
        _ if words::is_name(word) => (Kind::Name, end),
        _ => (Kind::Word(sense), end),
    }
}

/// Whether a line shows the towers, as `Peg A: 3 2` or `A B C` do, and so is no move.
pub fn is_drawing(tokens: &[Token]) -> bool {
    // Of `source=0 target=2` and `source: 3 2 spare: 1 target:`, only the first is a move.
    let names = tokens.iter().filter(|token| token.kind == Kind::Name).count();
    let links = |token: &Token| {
        token.is_arrow() || (token.sense() == Sense::To && (token.kind != Kind::Name || names == 2))
    };
    let Some(first) = tokens.iter().position(Token::is_value) else { return false };
    let is_peg = tokens[first].kind == Kind::Name
        || tokens[first].text.starts_with(['p', 'P'])
        || tokens[..first].last().is_some_and(|word| word.sense() == Sense::Peg);
    let after = &tokens[first + 1..];
    let opens_stack = |token: &Token| token.is_one_of(":=|[(");
    let next_name = after.iter().position(Token::is_value).filter(|&i| after[i].kind == Kind::Name);
    is_peg
        && after.first().is_some_and(opens_stack)
        && next_name.is_none_or(|i| after.get(i + 1).is_some_and(|next| next.is_one_of(":=[(")))
        && !tokens.iter().any(links)
}
