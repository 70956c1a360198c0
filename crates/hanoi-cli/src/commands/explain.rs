use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use hanoi_notation::human::{counted, grouped};
use hanoi_solvers::BigUint;
use hanoi_solvers::internal::Choice;
use hanoi_teach::{json, lesson::Lesson, text};

use crate::args::report::ReportArgs;
use crate::args::{number, puzzle::PuzzleOptions, range::RangeArgs};

const DEFAULT_DISKS: u32 = 3;
const MAX_ROWS: usize = 10_000;

/// Show how each strategy finds the moves: its idea, and its state at every move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi explain                     the strategies, and when to choose each
  hanoi explain gray 4              one of them, with its state at each move
  hanoi explain 64 --move \"2^63\"    one move, in all of them
  hanoi explain 4 -o lesson.html    a page to step through, for up to 10 disks")]
pub struct Args {
    /// The number of disks [default: 3] and a strategy [default: all], in either order
    #[arg(value_name = "N|STRATEGY", num_args = 0..=2, value_parser = Word::parse)]
    words: Vec<Word>,
    /// Only this strategy
    #[arg(short, long, ignore_case = true, value_parser = crate::args::strategy::choice())]
    strategy: Option<Choice>,
    /// Why move K is what it is
    #[arg(long = "move", value_name = "K", value_parser = number::parse)]
    number: Option<BigUint>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    report: ReportArgs<Format>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Html,
}

#[derive(Clone, Copy)]
enum Word {
    Disks(u32),
    Strategy(Choice),
}

impl Word {
    fn parse(text: &str) -> Result<Self> {
        if !text.starts_with(char::is_alphabetic) {
            return number::disks(text).map(Self::Disks);
        }
        text.parse().map(Self::Strategy).map_err(|_| {
            let names: Vec<_> = Choice::all().iter().map(|choice| choice.name()).collect();
            anyhow!("expected a number of disks, or one of {}", names.join(", "))
        })
    }
}

pub fn run(args: Args) -> Result<()> {
    let format = args.report.format()?;
    let (disks, choice) = args.disks_and_choice()?;
    let lesson = args.puzzle.setup_with(disks, |_| Ok(DEFAULT_DISKS))?.lesson()?;
    if let Some(choice) = choice {
        lesson.check(choice)?;
    }
    let choices = choice.as_ref().map_or(Choice::all(), std::slice::from_ref);
    args.report.write(&match format {
        Format::Text if args.is_bare() => text::overview(),
        Format::Json if args.is_bare() => json::overview(),
        Format::Text => {
            let (skip, count) = args.moves(&lesson)?;
            let table = |&choice| text::table(&lesson, choice, skip, count);
            match args.number {
                Some(_) => text::one_move(&lesson, choices, skip + 1)?,
                None => choices.iter().map(table).collect::<Result<Vec<_>, _>>()?.join("\n\n"),
            }
        }
        Format::Json => {
            let (skip, count) = args.moves(&lesson)?;
            json::steps(&lesson, choices, skip, count)?
        }
        Format::Html => {
            ensure!(!args.range.is_given(), "the page has every move: --move K opens it at one");
            let first = if args.number.is_some() { args.moves(&lesson)?.0 + 1 } else { 0 };
            hanoi_teach::page::page(&lesson, choices, first)?
        }
    })
}

impl Args {
    /// Whether nothing in particular is asked for.
    fn is_bare(&self) -> bool {
        let names_a_puzzle = self.puzzle.from.is_some() || self.puzzle.to.is_some();
        let names_moves = self.number.is_some() || self.range.is_given();
        self.words.is_empty() && self.strategy.is_none() && !names_a_puzzle && !names_moves
    }

    fn disks_and_choice(&self) -> Result<(Option<u32>, Option<Choice>)> {
        let (mut disks, mut choice) = (None, self.strategy);
        for &word in &self.words {
            match word {
                Word::Disks(n) => ensure!(disks.replace(n).is_none(), "give one number of disks"),
                Word::Strategy(named) => ensure!(
                    choice.replace(named).is_none(),
                    "name one strategy, or none to see them all"
                ),
            }
        }
        Ok((disks, choice))
    }

    /// How many moves come before those that are asked for, and how many those are.
    fn moves(&self, lesson: &Lesson) -> Result<(u64, usize)> {
        let length = lesson.plan.length();
        if let Some(number) = &self.number {
            ensure!(!self.range.is_given(), "give --move or a range, not both");
            ensure!(
                *number != BigUint::ZERO && number <= length,
                "--move {} is outside the solution for {}, which has {}, numbered from 1",
                grouped(number),
                counted(lesson.transfer.disks(), "disk"),
                counted(length.clone(), "move")
            );
            return Ok((u64::try_from(number)? - 1, 1));
        }
        let range = self.range.within(length)?;
        ensure!(
            range.count <= MAX_ROWS.into(),
            "{} are too many for a table: the limit is {}. Ask for a range, as with --count 20, or for one with --move K",
            counted(range.count, "move"),
            grouped(&MAX_ROWS.into())
        );
        Ok((range.skip.try_into()?, range.count.try_into()?))
    }
}
