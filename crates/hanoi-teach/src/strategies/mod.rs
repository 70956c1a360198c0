//! What is taught of each strategy, a file each.

mod alternating;
mod bitwise;
mod blocks;
mod gray;
mod idle;
mod parallel;
mod recursive;
mod search;
mod stack;
mod substitution;
mod teaching;
mod vector;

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
        Strategy::Idle => &idle::TEACHING,
        Strategy::Substitution => &substitution::TEACHING,
        Strategy::Vector => &vector::TEACHING,
        _ => unreachable!("`{strategy}` needs a file in hanoi-teach/src/strategies"),
    }
}
