//! The programs that are handed out. They are the files in this crate's `programs` folder.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Python, Self::C];

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::C => "c",
        }
    }
}

/// The lines that put out moves, from 0. They are those that print to standard output.
pub fn printing_lines(program: &str) -> Vec<usize> {
    let prints = |line: &str| line.contains(" print(") || line.contains(" printf(");
    program.lines().enumerate().filter(|(_, line)| prints(line)).map(|(index, _)| index).collect()
}
