//! Cuts text into words, values and marks. Spaces, quotes, colour codes and Markdown's emphasis are dropped.

use super::words::{self, Cue, Sense};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Such as `3`, `3rd`, `3.0` or `peg3`.
    Number,
    /// A label, a letter, or a name with a known order. Some, such as `source`, have a sense as words too.
    Name(Sense),
    Word(Sense),
    Arrow,
    BackArrow,
    Ellipsis,
    Open,
    Close,
    Mark,
    /// The disks of one peg, such as `[3, 2]` or `Peg A: 3 2`.
    Stack,
    /// What stood in a template's placeholder.
    Field(Cue),
    /// A line that begins as the template does, and then does not fit it.
    Misfit,
    /// The end of a move within a line, such as `<br>`.
    Break,
    LineEnd {
        is_blank: bool,
    },
    Think {
        is_start: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it is in the window.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it could be a step, a disk or a peg.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Name(_))
    }

    /// Whether it is an arrow, or a word for "from" or "to".
    pub fn is_link(&self) -> bool {
        use {Cue::*, Kind::*};
        matches!(self.kind, Arrow | BackArrow | Word(Sense::Cue(From | To)))
    }

    /// Whether it belongs to a line's wording.
    pub fn is_wording(&self) -> bool {
        let is_noise =
            matches!(self.sense(), Sense::Peg | Sense::Filler | Sense::Which | Sense::Smallest);
        self.is_link() || (matches!(self.kind, Kind::Word(_)) && !is_noise)
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && self.text.starts_with(|mark| marks.contains(mark))
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::LineEnd { .. } | Kind::Break | Kind::Think { .. })
    }

    pub fn sense(&self) -> Sense {
        if let Kind::Name(sense) | Kind::Word(sense) = self.kind { sense } else { Sense::Other }
    }
}

/// The digits of a [`Kind::Number`], without leading zeros. A negative number has none.
pub fn digits(number: &str) -> Option<&str> {
    let rest = &number[number.bytes().position(|byte| byte.is_ascii_digit())?..];
    let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
    let zeros = digits.bytes().take_while(|&digit| digit == b'0').count().min(digits.len() - 1);
    (!number.starts_with('-')).then_some(&digits[zeros..])
}

/// The value of a [`Kind::Number`] that is small enough to be a disk or a peg.
pub fn small(number: &str) -> Option<u32> {
    digits(number)?.parse().ok()
}

/// The sense of the letters before a number: `d1` and `disk1` are disks, and `p1` and `peg1` are pegs.
pub fn prefix(number: &str) -> Sense {
    match &number[..run(number, |c| c.is_ascii_alphabetic())] {
        letters if letters.is_empty() || letters.len() == number.len() => Sense::Other,
        "d" | "D" => Sense::Cue(Cue::Disk),
        letters if letters.len() == 1 => Sense::Peg,
        letters => words::look_up(letters).0,
    }
}

/// The length of the start of `text` whose characters all pass the test.
pub fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// The length of the colour code that `text` starts with.
pub fn colour(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("\x1b[")?;
    let end = run(rest, |c| matches!(c, '0'..='?'));
    rest[end..].starts_with(|c: char| c.is_ascii_alphabetic()).then_some(end + 3)
}

/// What must be known of the pegs to tell their names from other words.
#[derive(Clone, Debug, Default)]
pub struct Lexer {
    /// The labels of `--labels` in each of their written forms, longest first.
    pub labels: Vec<String>,
    pub pegs: usize,
}

impl Lexer {
    /// Adds the tokens of the line that begins at `start`, until there are `most`. Returns where they end.
    pub fn line<'a>(
        &self,
        text: &'a str,
        mut start: usize,
        tokens: &mut Vec<Token<'a>>,
        most: usize,
    ) -> usize {
        while !matches!(text.as_bytes().get(start), None | Some(b'\n' | b'\r'))
            && tokens.len() < most
        {
            if text.as_bytes()[start] == b' ' {
                start += 1;
                continue;
            }
            let (kind, length) = self.next(&text[..start], &text[start..]);
            let token = |kind, start, length| Token { kind, text: &text[start..][..length], start };
            match kind {
                Some(Kind::Word(Sense::Other)) if self.is_pair(&text[start..][..length]) => {
                    tokens.extend([0, 1].map(|i| token(Kind::Name(Sense::Other), start + i, 1)));
                }
                _ => tokens.extend(kind.map(|kind| token(kind, start, length))),
            }
            start += length;
        }
        start
    }

    /// The length of the label that `text` starts with.
    #[inline]
    pub fn label(&self, text: &str) -> Option<usize> {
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

    fn next(&self, before: &str, text: &str) -> (Option<Kind>, usize) {
        let first = text.chars().next().unwrap_or(' ');
        let is_digit = |c: char| c.is_ascii_digit();
        let is_shaft = |c| matches!(c, '-' | '=' | '~' | '–' | '—' | '─');
        if let Some(length) = self.label(text).filter(|&end| !text[..end].chars().all(is_digit)) {
            return (Some(Kind::Name(Sense::Other)), length);
        }
        let rest = &text[first.len_utf8()..];
        let (kind, length) = match first {
            _ if first.is_whitespace() => return (None, first.len_utf8()),
            '0'..='9' if is_heading_number(before, text) => (Kind::Mark, 3),
            '0'..='9' => number(text),
            // A unit, as in `0m2s`.
            'd'..='w' if before.ends_with(is_digit) && !rest.starts_with(char::is_alphabetic) => {
                (Kind::Word(Sense::Other), 1)
            }
            _ if first.is_alphabetic() => word(text, first),
            '[' | '(' | '{' => (Kind::Open, 1),
            ']' | ')' | '}' => (Kind::Close, 1),
            '-' if rest.starts_with(is_digit) && before.ends_with([' ', ',', '[', '(']) => {
                (Kind::Number, 1 + run(rest, is_digit))
            }
            '>' if ends_tuple(before) => (Kind::Mark, 1),
            _ if first == '>' || is_shaft(first) => {
                let shaft = run(text, is_shaft);
                let head = run(&text[shaft..], |c| c == '>');
                (if head > 0 { Kind::Arrow } else { Kind::Mark }, shaft + head)
            }
            '<' if rest.starts_with(is_shaft) => (Kind::BackArrow, 1 + run(rest, is_shaft)),
            '<' => return tag(text),
            '←' | '⇐' | '⟵' | '⟸' | '⬅' => (Kind::BackArrow, first.len_utf8()),
            '→' | '⇒' | '⟶' | '⟹' | '↦' | '⇨' | '⮕' | '▶' | '►' | '»' | '➔'..='➾' => {
                (Kind::Arrow, first.len_utf8())
            }
            '…' | '⋮' | '⋯' => (Kind::Ellipsis, first.len_utf8()),
            '.' => match run(text, |c| c == '.') {
                3 => (Kind::Ellipsis, 3),
                dots => (Kind::Mark, dots),
            },
            '/' if rest.starts_with(['/', '>']) => (Kind::Mark, 2),
            '/' if rest.starts_with('*') => {
                let line = &rest[..run(rest, |c| !matches!(c, '\n' | '\r' | '/'))];
                let is_comment = rest[line.len()..].starts_with('/') && line.ends_with('*');
                return (None, if is_comment { line.len() + 2 } else { 1 });
            }
            // JSON's escapes: a character, whose digits are no number, and a line's end.
            '\\' if rest.starts_with('u')
                && text
                    .get(..6)
                    .is_some_and(|code| code[2..].chars().all(|c| c.is_ascii_hexdigit())) =>
            {
                (if &text[2..6] == "2192" { Kind::Arrow } else { Kind::Word(Sense::Other) }, 6)
            }
            '\\' if rest.starts_with('n') => (Kind::Break, 2),
            '\x1b' => return (None, colour(text).unwrap_or(1)),
            '"' | '\'' | '‘' | '’' | '“' | '”' | '*' | '_' | '`' | '$' | '\\' | '\u{200b}'
            | '\u{fe0f}' | '\u{feff}' => return (None, first.len_utf8()),
            // Letters of an older encoding.
            char::REPLACEMENT_CHARACTER => (Kind::Word(Sense::Other), run(text, |c| c == first)),
            _ => (Kind::Mark, first.len_utf8()),
        };
        (Some(kind), length)
    }

    /// Whether a word is two pegs written together, such as `AC`. One letter too far is still a peg.
    fn is_pair(&self, word: &str) -> bool {
        let &[a, b] = word.as_bytes() else { return false };
        let both = |test: &dyn Fn(u8) -> bool| test(a) && test(b);
        both(&|c| c.is_ascii_uppercase() && usize::from(c - b'A') <= self.pegs)
            || ["abc", "xyz", "XYZ", "LMR"].iter().any(|set| both(&|c| set.as_bytes().contains(&c)))
            || both(&|c| self.labels.iter().any(|label| label.as_bytes() == [c]))
    }
}

/// Whether a `>` after this text is the end of `<A, C>`, and so no arrow.
fn ends_tuple(before: &str) -> bool {
    let is_inside = |c: &char| c.is_alphanumeric() || matches!(c, ',' | ' ');
    before.chars().rev().take(16).find(|c| !is_inside(c)) == Some('<')
}

/// Whether a text starts with the number of a heading, as in `Exercise 1.3`.
fn is_heading_number(before: &str, text: &str) -> bool {
    matches!(text.as_bytes(), [_, b'.', b'1'..=b'9', b'\n' | b'\r' | b':', ..])
        && before.trim_end_matches(' ').ends_with(char::is_alphabetic)
}

/// A whole number may end as `3rd`, `3.0` and `3.0e+00` do. A time such as `0.25` or `12:00:07` is a mark.
fn number(text: &str) -> (Kind, usize) {
    let whole = run(text, |c| c.is_ascii_digit());
    let rest = &text[whole..];
    if rest.starts_with([' ', ',', '\n']) {
        return (Kind::Number, whole);
    } else if let ending @ ("st" | "nd" | "rd" | "th" | "er" | "º") =
        &rest[..run(rest, char::is_alphabetic)]
    {
        return (Kind::Number, whole + ending.len());
    }
    let end = [".", "e+", "E+"].into_iter().fold(whole, |end, mark| {
        let rest = text[end..].strip_prefix(mark).unwrap_or("");
        let zeros = &rest[..run(rest, |c| c.is_ascii_digit())];
        if digits(zeros) == Some("0") { end + mark.len() + zeros.len() } else { end }
    });
    match rest.as_bytes() {
        [b'.', b'0'..=b'9', b'0'..=b'9', ..]
        | [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', ..]
            if end == whole =>
        {
            let time = &text[..run(text, |c| matches!(c, '0'..='9' | ':' | '.'))];
            (Kind::Mark, time.trim_end_matches([':', '.']).len())
        }
        _ => (Kind::Number, end),
    }
}

/// A word ends where the script changes, or at the hump of `fromPeg`. In scripts without spaces, each
/// character is a word.
fn word(text: &str, first: char) -> (Kind, usize) {
    let script = |c: char| c.is_alphabetic().then_some([c > 'ɏ', c > '\u{2e7f}']);
    let mut pairs = text.char_indices().skip(1).zip(text.chars());
    let is_end = |&((_, c), last): &((usize, char), char)| {
        script(c) != script(first) || c > '\u{2e7f}' || (c.is_uppercase() && last.is_lowercase())
    };
    // Most words are plain letters and a space, which is quicker to find.
    let plain = 1 + text.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
    let (word, rest) = text.split_at(match text.as_bytes().get(plain) {
        Some(next) if next.is_ascii() && !next.is_ascii_uppercase() => plain,
        _ => pairs.find(is_end).map_or(text.len(), |((end, _), _)| end),
    });
    let (sense, is_name) = words::look_up(word);
    let is_noun = word.is_ascii() && matches!(sense, Sense::Cue(Cue::Disk) | Sense::Peg);
    let joint = usize::from(rest.starts_with('_') || (is_noun && rest.starts_with('-')));
    if (is_noun || word.len() == 1) && rest[joint..].starts_with(|c: char| c.is_ascii_digit()) {
        let length = word.len() + joint + number(&rest[joint..]).1;
        if !text[length..].starts_with(|c: char| c.is_ascii_alphabetic()) {
            return (Kind::Number, length);
        }
    }
    let is_glued = |noun: &str| word.get(..3).is_some_and(|head| head.eq_ignore_ascii_case(noun));
    match word.as_bytes() {
        b"n" if rest.trim_start().starts_with(['-', '−']) => (Kind::Word(Sense::Code), 1),
        [_, _, _, b'a'..=b'c' | b'A'..=b'C'] if is_glued("peg") || is_glued("rod") => {
            (Kind::Word(Sense::Peg), 3)
        }
        _ => (if is_name { Kind::Name(sense) } else { Kind::Word(sense) }, word.len()),
    }
}

/// A tag without attributes is a word, as `<from>` is, or else is dropped.
fn tag(text: &str) -> (Option<Kind>, usize) {
    let name = &text[1..][..run(&text[1..], |c| c.is_ascii_alphabetic() || matches!(c, '/' | ' '))];
    if !text[1 + name.len()..].starts_with('>') || name.starts_with(' ') || name.len() < 2 {
        return (Some(Kind::Mark), 1);
    }
    let kind = match name.trim_end_matches(['/', ' ']) {
        "think" | "thinking" => Some(Kind::Think { is_start: true }),
        "/think" | "/thinking" => Some(Kind::Think { is_start: false }),
        "br" | "BR" | "/li" | "/p" | "/tr" | "/div" => Some(Kind::Break),
        name => match words::look_up(name) {
            (Sense::Other, false) => None,
            (Sense::Other, true) => return (None, 1),
            (sense, _) => Some(Kind::Word(sense)),
        },
    };
    (kind, name.len() + 2)
}

#[cfg(test)]
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    Lexer { labels: Vec::new(), pegs: 3 }.line(line, 0, &mut tokens, usize::MAX);
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_into_its_parts() {
        for (line, parts) in [
            ("**Move** disk1 fromPeg AC", "Move disk1 from Peg A C"),
            ("[12:00:07] 3rd --> \x1b[1mpegB\x1b[0m...", "[ 12:00:07 ] 3rd --> peg B ..."),
            ("将1号盘<br>-2, /* 9 */ 3.0", "将 1 号 盘 <br> - 2 , 3.0"),
        ] {
            assert_eq!(
                Vec::from_iter(tokens(line).iter().map(|token| token.text)).join(" "),
                parts
            );
        }
    }
}
