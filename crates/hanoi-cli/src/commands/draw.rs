use anyhow::{Result, ensure};
use clap::ValueEnum;
use hanoi_solvers::BigUint;
use hanoi_teach::picture::{animation, graph, rules, steps, towers, tree};

use crate::args::{number, puzzle::PuzzleArgs, range, report::ReportArgs};

const DEFAULT_DISKS: u32 = 4;

/// Draw the rules, a position, the recursion or the whole solution, as SVG for slides
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi draw rules -o rules.svg                  without N, there are 4 disks
  hanoi draw towers 8 --after 100 -o towers.svg
  hanoi draw steps 5 --depth 2 -o steps.svg
  hanoi draw animation 6 --pegs 4 -o four-pegs.svg
  hanoi draw graph 3 --rule adjacent -o graph.svg")]
pub struct Args {
    /// What to draw
    #[arg(value_enum, ignore_case = true)]
    picture: Picture,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// For towers: how many moves are made [default: 0, the start]
    #[arg(long, value_name = "K", value_parser = number::parse, help_heading = "Picture")]
    after: Option<BigUint>,
    /// For steps: how many levels of the recursion to open, 1 to 4 [default: 1]
    #[arg(long, value_name = "D", help_heading = "Picture")]
    #[arg(value_parser = |text: &str| number::between(text, 1, steps::MAX_DEPTH.into()))]
    depth: Option<u64>,
    #[command(flatten)]
    report: ReportArgs<Format>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Picture {
    /// The start, the goal, a legal and an illegal move (up to 16 disks)
    Rules,
    /// One position (up to 64 disks)
    Towers,
    /// The recursion's three steps (up to 16 disks)
    Steps,
    /// The solution in motion (up to 10 disks and 1,023 moves)
    Animation,
    /// The recursion's calls (up to 10 disks)
    Tree,
    /// All positions, with the solution marked (up to 7 disks)
    Graph,
}

#[derive(ValueEnum, Clone, Copy)]
enum Format {
    Svg,
}

impl Picture {
    fn max_disks(self) -> u32 {
        match self {
            Self::Rules | Self::Steps => 16,
            Self::Towers => 64,
            Self::Animation | Self::Tree => 10,
            Self::Graph => graph::MAX_DISKS,
        }
    }
}

pub fn run(Args { picture, puzzle, after, depth, report }: Args) -> Result<()> {
    let Format::Svg = report.format()?;
    ensure!(after.is_none() || picture == Picture::Towers, "--after is only for `draw towers`");
    ensure!(depth.is_none() || picture == Picture::Steps, "--depth is only for `draw steps`");
    let setup = puzzle.options.setup_with(puzzle.disks, |_| Ok(DEFAULT_DISKS))?;
    let (disks, most) = (setup.puzzle.disks(), picture.max_disks());
    ensure!(disks <= most, "{disks} disks are too many for this picture: its limit is {most}");
    let names = &setup.names;
    report.write(&match picture {
        Picture::Rules => rules::draw(&setup.puzzle, names)?,
        Picture::Towers => {
            let (plan, after) = (setup.plan()?, after.unwrap_or_default());
            range::position_after(&plan, &after)?;
            towers::draw(&plan, names, &after)?
        }
        Picture::Steps => steps::draw(&setup.lesson()?, depth.unwrap_or(1) as u32)?,
        Picture::Animation => animation::draw(&setup.plan()?, names)?,
        Picture::Tree => tree::draw(&setup.lesson()?),
        Picture::Graph => {
            graph::check(&setup.puzzle)?;
            graph::draw(&setup.plan()?, names)?
        }
    })
}
