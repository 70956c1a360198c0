use anyhow::Result;

use crate::args::puzzle::PuzzleArgs;
use crate::game::{self, play::Play, terminal};

/// Solve the puzzle yourself, in the terminal, with hints if you want them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi play                    three disks; ? lists the keys, and q quits
  hanoi play 5 --from random
  hanoi play 6 --pegs 4
  hanoi play 3 --rule cyclic    or adjacent, or star")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: Args) -> Result<()> {
    terminal::run(Play::new(game::setup(&args.puzzle)?))
}
