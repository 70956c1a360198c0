use hanoi_notation::human::{counted, grouped};
use hanoi_solvers::{BigUint, PlanError, PuzzleError};

/// Why something cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TeachError {
    #[error(
        "{cause}, but the strategies are shown only for a tower of up to 64 disks that goes to another of three pegs under the classic rule"
    )]
    NoLesson { cause: String },
    #[error("`search` visits all 3^n positions, so it is shown for up to {most} disks")]
    SearchTooTall { most: u32 },
    #[error("the page is for 1 to {most} disks, not {disks}")]
    PageDisks { disks: u32, most: u32 },
    #[error("an animation has at most {}, and this solution has {}: try fewer disks", counted(*most, "move"), grouped(moves))]
    AnimationTooLong { moves: BigUint, most: u32 },
    #[error(
        "the positions form a triangle only on three pegs: for {pegs} pegs, draw the animation"
    )]
    NoTriangle { pegs: usize },
    #[error("it takes 2 disks or more to show an illegal move")]
    NoIllegalMove,
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

pub(crate) type Result<T> = std::result::Result<T, TeachError>;
