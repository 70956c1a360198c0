//! A user's shell command, and the way that a name gets into it and stays a name.

use std::ffi::{OsStr, OsString};
use std::process::Command;

#[derive(Clone)]
pub struct Script {
    text: String,
    variables: Vec<(String, OsString)>,
}

impl Script {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), variables: Vec::new() }
    }

    /// Puts `value` in place of `{name}`. It travels in the environment, so the shell never parses it,
    /// and it stays one word whether or not the user put quotes around the placeholder.
    pub fn with(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        let (placeholder, variable) =
            (format!("{{{name}}}"), format!("HANOI_{}", name.to_uppercase()));
        let mut pieces = self.text.split(&placeholder);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let expansion =
                if cfg!(windows) { format!("%{variable}%") } else { format!("${{{variable}}}") };
            text += &match open_quote(&text) {
                None => format!("\"{expansion}\""),
                Some('"') => expansion,
                Some(_) => format!("'\"{expansion}\"'"),
            };
            text += piece;
        }
        self.text = text;
        self.with_variable(&variable, value)
    }

    pub fn with_variable(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name.into(), value.as_ref().into()));
        self
    }

    /// The shell that runs it, with the disks for `{n}`.
    pub fn command(&self, disks: u32) -> Command {
        let text = self.text.replace("{n}", &disks.to_string());
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(unix)]
        command.args(["-c", &text]);
        // `cmd` does not understand escaped quotes. With /S it drops the outer pair and keeps the rest.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{text}\""));
        command.envs(self.variables.iter().cloned());
        command
    }
}

/// The quote that is open at the end of this much of a command. Within `$(…)`, quoting begins anew.
fn open_quote(text: &str) -> Option<char> {
    let (mut open, mut outer, mut chars) = (None, Vec::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        match (open, c) {
            (Some(quote), _) if quote == c => open = None,
            (None, '"') => open = Some(c),
            _ if cfg!(windows) || open == Some('\'') => {}
            (None, '\'') => open = Some(c),
            (_, '\\') => _ = chars.next(),
            (_, '$') if chars.next_if_eq(&'(').is_some() => outer.push(open.take()),
            (None, ')') => open = outer.pop().flatten(),
            _ => {}
        }
    }
    open
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_one_word_in_any_quotes() {
        let name = "a  b'c\"$HOME`d`;* {n}";
        for word in [
            "{file}",
            "\"{file}\"",
            "'{file}'",
            "''\"\"{file}",
            "\"$(printf %s {file})\"",
            "\"$(: \\' \"'\"){file}\"",
        ] {
            let script =
                Script::new(&format!("printf '<%s>' {word} {{n}} {word}")).with("file", name);
            let output = script.command(3).output().unwrap().stdout;
            assert_eq!(
                String::from_utf8(output).unwrap(),
                format!("<{name}><3><{name}>"),
                "{word}"
            );
        }
    }
}
