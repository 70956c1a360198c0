//! Each formulation in a few plain sentences.

use hanoi_solvers::Strategy;

use crate::args::strategy::Choice;

pub struct Idea {
    /// A few words, without a full stop.
    pub title: &'static str,
    pub idea: &'static str,
    pub cost: &'static str,
    /// When to choose it.
    pub choose: &'static str,
    /// How to read its state.
    pub legend: &'static str,
}

pub fn idea(choice: Choice) -> Idea {
    let Choice::Sequential(strategy) = choice else { return PARALLEL };
    match strategy {
        Strategy::Recursive => RECURSIVE,
        Strategy::Stack => STACK,
        Strategy::Alternating => ALTERNATING,
        Strategy::Gray => GRAY,
        Strategy::Bitwise => BITWISE,
        Strategy::Blocks => BLOCKS,
        Strategy::Search => SEARCH,
        _ => unreachable!("the tests explain every strategy"),
    }
}

const RECURSIVE: Idea = Idea {
    title: "The textbook recursion",
    idea: "To move a tower, move all but its largest disk out of the way, move the largest, and move the \
           others back on top of it. A tower without disks needs no move.",
    cost: "Two calls a move, and a call stack as deep as the tower is tall.",
    choose: "To understand the puzzle: it is its own proof.",
    legend: "n:X→Y is a call that moves n disks from X to Y. The last call makes the move.",
};

const STACK: Idea = Idea {
    title: "The same calls, on a stack of one's own",
    idea: "A frame is a call that has begun but still owes its middle move. Pop one, make its move, and \
           begin its second half: that pushes the half, the half's first half, and so on down to one disk.",
    cost: "A push and a pop a move, and at most a frame for each disk.",
    choose: "Where the work must pause between moves, or the language has no recursion.",
    legend: "n:X→Y is a frame that moves n disks from X to Y. The last one is popped.",
};

const ALTERNATING: Idea = Idea {
    title: "The smallest disk, then the only other move",
    idea: "On odd moves the smallest disk goes one peg further round a circle. On even moves it rests, and \
           only one move is legal: the smaller top disk of the other two pegs goes to the other.",
    cost: "A comparison every other move, and no memory but the towers.",
    choose: "To solve the puzzle by hand.",
    legend: "The top disks are those before the move; - is an empty peg.",
};

const GRAY: Idea = Idea {
    title: "Count in Gray code",
    idea: "In a Gray code each number differs from the last in one bit, and that bit names the disk to \
           move. Each disk always goes the same way round the pegs, and the next larger disk the other way.",
    cost: "A few operations a move, and the place of each disk.",
    choose: "To see that the solution is a path through the corners of a cube.",
    legend: "The flipped bit is in brackets. The rightmost bit is the smallest disk's.",
};

const BITWISE: Idea = Idea {
    title: "Each move from its number alone",
    idea: "In move k, the lowest 1 bit of k names the disk. Clear that bit, and the remainder by 3 is the \
           peg that the disk leaves. Fill the zeros below the bit and add one, and the remainder by 3 is \
           the peg that it lands on.",
    cost: "Two remainders a move, and no state at all.",
    choose: "For one move here and one there.",
    legend: "The lowest 1 bit is in brackets. From is k & (k-1), and to is (k | (k-1)) + 1.",
};

const BLOCKS: Idea = Idea {
    title: "Make it once, then copy",
    idea: "Between two moves of large disks, the small disks move as one tower, and that tower goes round \
           the pegs in a circle. So the solution is just three runs of moves, taking turns, with one move \
           of a large disk after each.",
    cost: "What copying memory costs, and at most 12 KB for the three runs.",
    choose: "For speed.",
    legend: "n:X→Y is the run that moves n small disks from X to Y.",
};

const SEARCH: Idea = Idea {
    title: "Try everything",
    idea: "Knowing only the rules, visit all positions one move from the start, then all that are two \
           moves away, and so on until the goal turns up. The way back from there is a shortest solution.",
    cost: "Time and memory for all 3^n positions, and it cannot start in the middle.",
    choose: "Where no formula is known, or to check one.",
    legend: "Move k ends on ring k: the positions that are exactly k moves from the start.",
};

const PARALLEL: Idea = Idea {
    title: "Cut it into chunks",
    idea: "No move has to wait for the one before it. So the solution is cut into chunks, each thread jumps \
           to the start of a chunk and runs `blocks` there, and the results are joined in order.",
    cost: "A jump a chunk, and memory for the chunks under way.",
    choose: "Where there is work to do on each move, such as writing its number.",
    legend: "A chunk is a quarter of the solution here; `solve` cuts thousands of moves each.",
};
