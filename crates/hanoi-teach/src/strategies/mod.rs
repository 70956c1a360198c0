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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use hanoi_solvers::{Names, Puzzle};

    use super::*;
    use crate::program::{Language, printing_lines};
    use crate::{lesson::Lesson, picture::idea};

    fn lesson(disks: u32) -> Lesson {
        Lesson::new(&Puzzle::tower(disks).unwrap(), &Names::new(["Ab", "Cd", "Ef"]).unwrap())
            .unwrap()
    }

    #[test]
    fn every_strategy_has_words_and_programs_of_its_own() {
        let mut seen = HashSet::new();
        for &choice in Choice::all() {
            let about = teaching(choice);
            for part in [about.title, about.idea, about.cost, about.choose, about.python]
                .into_iter()
                .chain(about.c)
            {
                assert!(!part.is_empty() && seen.insert(part), "{choice}: {part}");
            }
            assert!(about.legend.ends_with('.') && about.picture_legend.ends_with('.'), "{choice}");
            assert_eq!(
                about.c.is_none(),
                ["vector", "search"].contains(&choice.name()),
                "{choice}"
            );

            let lesson = lesson(4);
            let steps = lesson.steps(choice, 0).unwrap();
            let branches =
                HashSet::<_>::from_iter(steps.map(|step| lesson.account(choice, &step).branch));
            for program in Language::ALL.into_iter().filter_map(|language| about.program(language))
            {
                assert_eq!(branches, (0..printing_lines(program).len()).collect(), "{program}");
            }
        }
    }

    #[test]
    fn every_move_has_its_own_picture_and_a_reason_that_leads_to_it() {
        for disks in 1..=idea::MAX_DISKS {
            let (lesson, mut seen) = (lesson(disks), HashSet::new());
            for &choice in Choice::all() {
                let steps = Vec::from_iter(lesson.steps(choice, 0).unwrap());
                for made in 0..=steps.len() as u64 {
                    let picture =
                        idea::figure(&lesson, choice, &steps, made).unwrap().body.to_string();
                    assert!(!picture.contains("NaN"), "{choice} {disks} {made}");
                    // The pegs' circles and the stack come back to where they were, but not at once.
                    assert!(seen.insert(picture) || made > 3, "{choice} {disks} {made}");
                }
                for step in &steps {
                    let reason = lesson.account(choice, step).reason;
                    let [from, to] =
                        [step.made.from(), step.made.to()].map(|peg| lesson.names.peg(peg));
                    let (k, disk) = (step.number.to_string(), format!("disk {}", step.made.disk()));
                    for part in [&k, &disk, from, to] {
                        assert!(reason.contains(part), "{choice}: no {part} in: {reason}");
                    }
                }
            }
        }
    }
}
