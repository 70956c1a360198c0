//! What is taught of each strategy, a file each.

mod alternating;
mod bitwise;
mod blocks;
mod gray;
mod parallel;
mod recursive;
mod search;
mod stack;
mod teaching;

use hanoi_solvers::{Strategy, internal::Choice};

pub use self::teaching::{Account, Fact, Teaching};

pub fn teaching(choice: Choice) -> &'static Teaching {
    let Choice::Sequential(strategy) = choice else { return &parallel::TEACHING };
    match strategy {
        Strategy::Recursive => &recursive::TEACHING,
        Strategy::Stack => &stack::TEACHING,
        Strategy::Alternating => &alternating::TEACHING,
        Strategy::Gray => &gray::TEACHING,
        Strategy::Bitwise => &bitwise::TEACHING,
        Strategy::Blocks => &blocks::TEACHING,
        Strategy::Search => &search::TEACHING,
        _ => unreachable!("`{strategy}` needs a file in hanoi-teach/src/strategies"),
    }
}
