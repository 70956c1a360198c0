//! The words, values and marks of a text.

use logos::Logos;

use super::words::{Cue, Sense};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip " ")]
#[logos(subpattern upper = r"[A-ZÀ-ÖØ-Þ]")]
#[logos(subpattern lower = r"[a-zß-öø-ɏ]")]
pub enum Kind {
    /// Such as `3`, `3rd`, or `3.0` and `3.0e+00` from a spreadsheet.
    #[regex(r"[0-9]+(st|nd|rd|th|er|º|\.0+([eE]\+0+)?)?", priority = 9)]
    Number,
    /// A label, a letter, `peg1`, or a word that can name a peg, such as `left`.
    #[regex(r"(?i:[a-z]|peg|rod|pole|tower|stack|post)_?[0-9]+|(?i:peg|rod|pole|tower)-[0-9]+")]
    Name,
    #[regex(r"([dD]_?|(?i:disk|disc|ring)[-_]?)[0-9]+", priority = 9)]
    DiskName,
    /// A word ends at the hump of `fromPeg`. In scripts without spaces, each character is a word.
    /// U+FFFD stands for a letter of an older encoding.
    #[regex(r"(?&upper)?(?&lower)+|(?&upper)+|[\u{370}-\u{1fff}]+|[\u{3040}-\u{d7ff}]")]
    #[regex(r"\u{fffd}+|[A-Za-z]\u{fffd}[a-z]+|\\u[0-9a-fA-F]{4}|<[a-z][a-z]+>|n-1")]
    Word,
    #[regex(r"[-=~–—─]*>+|[→⇒⟶⟹↦⇨⮕▶►»➔-➾]|\\u2192", priority = 20)]
    Arrow,
    #[regex(r"<[-=~–—─]+|[←⇐⟵⟸⬅]")]
    BackArrow,
    #[regex(r"\.\.\.|[…⋮⋯]", priority = 9)]
    Ellipsis,
    #[regex(r"[\[({]")]
    Open,
    #[regex(r"[\])}]")]
    Close,
    /// Any other character, a rule, a fraction, a time or a date.
    #[regex(r"[-=~–—─]+|\.+|/>|[0-9]+\.[0-9][0-9]+")]
    #[regex(r"[0-9]+:[0-5][0-9]:[0-5][0-9]([.,][0-9]+)?|20[0-9][0-9]-[01][0-9]-[0-3][0-9]")]
    #[regex(r".", priority = 0)]
    Mark,
    #[regex(r"#+[ \t]|#[A-Za-z][a-z]+|//")]
    Comment,
    #[regex(r"\r\n?|\n")]
    LineEnd,
    /// The end of a move within a line: in HTML, in a JSON string, or after a template.
    #[regex(r"<(br|BR) ?/?>|</(li|p|tr|div)>|\\n", priority = 20)]
    Break,
    #[regex(r"<think(ing)?>", priority = 30)]
    Think,
    #[regex(r"</think(ing)?>", priority = 30)]
    EndThink,
    /// Spaces, quotes, Markdown's emphasis, colour codes and HTML are dropped.
    #[regex(r#"[\t\u{a0}\u{2000}-\u{200b}\u{202f}\u{3000}\u{fe0f}\u{feff}"'‘’“”*_`$\\]"#)]
    #[regex(r"\x1b\[[0-9;?]*[a-zA-Z]|\[[0-9;]+m|/\*[^/\r\n]*\*/")]
    #[regex(r"</[a-z]+>|<([bip]|li|td|th|tr|em|code|span|strong)>", priority = 19)]
    Nothing,
    /// The disks of every peg, such as `[3, 2] [] [1]`.
    Position,
    /// What stood in a template's placeholder.
    Field,
    /// A line that begins as the template does, and then does not fit it.
    Misfit,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub sense: Sense,
    pub text: &'a str,
    /// Where it is in the window.
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str, start: usize) -> Self {
        Self { kind, sense: Sense::Other, text, start }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it could be a step, a disk or a peg.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Name | Kind::DiskName | Kind::Field)
    }

    /// Whether it is an arrow, or a word for "from" or "to".
    pub fn is_link(&self) -> bool {
        matches!(self.sense, Sense::Cue(Cue::From | Cue::To)) && !self.is_value()
    }

    /// Whether it tells one wording from another, as `the` and `peg` do not.
    pub fn is_wording(&self) -> bool {
        match self.kind {
            Kind::Word => !matches!(self.sense, Sense::Peg | Sense::Filler | Sense::Smallest),
            // A `>` may be a prompt, or the end of `<A,C>`.
            _ => self.is_link() && !self.text.starts_with('>'),
        }
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && self.text.starts_with(|mark| marks.contains(mark))
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::LineEnd | Kind::Break | Kind::Think | Kind::EndThink)
    }
}

/// The digits of a value, without leading zeros. A negative number has none.
pub fn digits(value: &str) -> Option<&str> {
    let rest = &value[value.bytes().position(|byte| byte.is_ascii_digit())?..];
    let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
    let zeros = digits.bytes().take_while(|&digit| digit == b'0').count().min(digits.len() - 1);
    (!value.starts_with('-')).then_some(&digits[zeros..])
}

/// The number in a value, if it is small enough to be a disk or a peg.
pub fn small(value: &str) -> Option<u32> {
    digits(value)?.parse().ok()
}
