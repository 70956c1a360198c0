//! Uses every public item of commit 8289600, as a program written against that release would.
//! It must compile and run unchanged on every later release. Add to it, and never edit a line.

use std::{collections::HashSet, error::Error, fmt::Debug, hash::Hash, iter::FusedIterator};

use hanoi_solvers::*;

fn is_plain<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_fused<T: FusedIterator<Item = Move> + std::panic::UnwindSafe>() {}

fn traits() {
    is_plain::<(Names, Position, Puzzle, Referee, Guide, Moves, Plan, State)>();
    is_key::<(Move, Peg, Rule, Verdict, Strategy, Transfer, BlockId)>();
    is_error::<PuzzleError>();
    is_error::<PlanError>();
    is_error::<Foul>();
    is_fused::<Moves>();
}

fn nouns() -> Result<(), Box<dyn Error>> {
    let step: Move = "2 A C".parse()?;
    assert_eq!((step.disk(), step.from(), step.to()), (2, Peg::A, Peg::C));
    assert!(step.reversed() == Move::new(2, Peg::C, Peg::A) && Move::default() < step);
    assert_eq!(Peg::first(Peg::MAX_COUNT).last(), Peg::new("z".parse::<Peg>()?.index()));

    let mut position = Position::from_smallest_first([Peg::B, Peg::B, Peg::A]);
    assert_eq!((position.disks(), position.peg_of(3), position.tower_peg()), (3, Peg::A, None));
    position.place(1..=2, Peg::A);
    assert_eq!(position.smallest_first(), Position::tower(3, Peg::A).smallest_first());
    assert_eq!(position.stacks(3), [vec![3, 2, 1], vec![], vec![]]);
    assert_eq!(Position::random(4, 3, 1).to_string(), "CABC");

    let names = Names::new(["L", "M", "R"])?.with_disks_from_zero();
    assert_eq!((names.labels().len(), names.peg(Peg::B), names.disk(1)), (3, "M", 0));
    assert_eq!(names.parse_position(&names.position(&position))?, position);
    assert_eq!((names.stacks(&position)[0][0], names.parse_peg("r")?), (2, Peg::C));
    assert_eq!(Names::stacks_in("[[1],[],[]]"), Some(Names::letters(3)?.labels().len()));

    assert_eq!(Rule::ALL[..3], [Rule::default(), "cyclic".parse()?, Rule::Adjacent]);
    assert_eq!((Rule::Cyclic.name(), Rule::Adjacent as u8), ("cyclic", 2));
    assert!(Rule::Cyclic.allows(Peg::C, Peg::A, 3));
    let puzzle = Puzzle::new(position, "CCC".parse()?, 3, Rule::Classic)?;
    assert_eq!(puzzle.between(puzzle.start().clone(), puzzle.goal().clone())?, Puzzle::tower(3)?);
    assert_eq!((puzzle.disks(), puzzle.pegs(), puzzle.rule()), (3, 3, Rule::Classic));
    assert!(puzzle.is_classic() && Puzzle::MAX_DISKS > Puzzle::MAX_VARIANT_DISKS);

    let mut referee = Referee::new(&puzzle);
    referee.play(Move::new(1, Peg::A, Peg::C))?;
    let foul = referee.play_top(Peg::A, Peg::C).unwrap_err();
    assert_eq!(foul.describe(&names), "disk 1 cannot lie on disk 0");
    assert_eq!((referee.top(Peg::A), referee.stack(Peg::A).count()), (Some(2), 2));
    assert_eq!((referee.moves(), referee.position().to_string()), (1, "AAC".into()));
    assert_eq!(referee.verdict(&7u8.into()), Verdict::Unfinished);
    assert!([Verdict::Optimal, Verdict::Solved, Verdict::WrongPeg, Verdict::Illegal].is_sorted());
    Ok(())
}

fn solutions() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::tower(3)?;
    let plan = Plan::with_progress(&puzzle, |_: usize, _: usize| {})?.searched(|_, _| {})?;
    let all: Vec<Move> = search(plan.puzzle())?;
    let plan = Plan::new(&puzzle)?;
    assert!(!Plan::needs_search(&puzzle) && plan.is_proved_shortest());
    assert!(plan.has_work_for(Strategy::Gray) && *plan.length() == BigUint::from(7u8));
    assert_eq!(plan.locate(&plan.position_after(BigInt::from(5))?)?, Some(5u8.into()));

    fn count(plan: &Plan, range: impl MoveRange) -> usize {
        plan.moves(range, Strategy::default()).unwrap().map(Move::disk).count()
    }
    let counts = [count(&plan, 2..), count(&plan, ..3), count(&plan, ..=3), count(&plan, 2..4)];
    assert_eq!((counts, count(&plan, 2u128..=4)), ([6, 2, 3, 2], 3));
    let moves = plan.moves(.., "gray".parse()?)?;
    assert_eq!(moves.clone().fill(&mut [Move::default(); 9]), all);
    assert_eq!(moves.clone().split_at(3).1.remaining(), 4u8.into());
    assert_eq!(moves.clone().chunks(2).count(), 4);
    assert_eq!(moves.clone().blocks(3).filter_map(|(id, _)| id).collect::<HashSet<_>>().len(), 2);
    assert_eq!(moves.clone().total(|step| step.disk().into()), 11u8.into());
    assert_eq!(moves.par_chunks(4, |offset: u64, _: Moves| offset, Err::<(), u64>), Err(0));

    let mut guide = Guide::new(&plan, ..)?;
    guide.follow(&[Move::new(1, Peg::A, Peg::B)]);
    assert_eq!((guide.first_wasted(), guide.better_move()), (Some(1), Some(all[0])));
    assert_eq!(guide.remaining(&"AAB".parse()?).as_ref(), Some(guide.shortest()));
    assert_eq!(guide.next_move(&"AAB".parse()?), Some("1 B C".parse()?));
    assert_eq!(guide.puzzle(), &puzzle);

    let transfer = Transfer::new(3, Peg::A, Peg::C, Peg::B).filter(|_| Transfer::MAX_DISKS == 64);
    assert_eq!(plan.transfer(), transfer);
    let transfer = transfer.unwrap();
    assert_eq!([transfer.from(), transfer.to(), transfer.via()], [Peg::A, Peg::C, Peg::B]);
    assert_eq!((transfer.disks(), transfer.length(), transfer.split().unwrap().1), (3, 7, all[3]));
    const SEARCH: (&str, u32) = (Strategy::Search.name(), Strategy::Search.max_disks());
    assert_eq!((SEARCH, Strategy::Search as u8, SEARCH_LIMIT), (("search", 16), 6, 1 << 26));
    for &strategy in Strategy::ALL {
        let mut out = [Move::default(); 6];
        strategy.fill(transfer, 1, &mut out);
        let states: Box<dyn Iterator<Item = State>> = strategy.states(transfer, 1);
        assert!(out == all[1..] && states.map(size_of_state).count() == 6);
        assert!(strategy.memory(transfer) > 0);
    }

    let large =
        Puzzle::new(Position::random(14, 4, 1), Position::random(14, 4, 2), 4, Rule::Classic)?;
    let refusal = PlanError::SearchTooLarge { pegs: 4, disks: 14 };
    assert_eq!(Plan::new(&large).unwrap_err(), refusal);
    assert_eq!(search(&large).unwrap_err(), refusal);
    Ok(())
}

fn size_of_state(state: State) -> u64 {
    match state {
        State::Recursive { calls: frames, .. } | State::Stack { frames, .. } => frames.len() as u64,
        State::Alternating { circle: [_, _, _], tops, smallest_moves: true, .. } => {
            tops.len() as u64
        }
        State::Gray { before, after, circle: [_, _, _], .. } => before ^ after,
        State::Bitwise { number, cleared, filled, places: [_, _, _], .. } => {
            number ^ cleared ^ filled
        }
        State::Blocks { runs, run, place, .. } => runs[run].length() + place.unwrap_or(0),
        State::Search { frontier, seen, .. } => (frontier + seen) as u64,
        _ => 0,
    }
}

fn errors() -> [String; 3] {
    let (peg, disk, text) = (Peg::A, 1, String::new);
    let puzzle_errors = [
        PuzzleError::TooManyDisks { disks: 1 },
        PuzzleError::PegCount { pegs: 1 },
        PuzzleError::UnknownPeg { name: text(), known: text() },
        PuzzleError::SizesDiffer { start: 1, goal: 2 },
        PuzzleError::StackCount { stacks: 1, pegs: 2 },
        PuzzleError::MissingDisk { disk },
        PuzzleError::RepeatedDisk { disk },
        PuzzleError::LargerOnSmaller { disk, under: disk },
        PuzzleError::RepeatedLabel { label: text() },
        PuzzleError::BadLabel { label: text() },
        PuzzleError::Syntax { expected: "" },
    ];
    let plan_errors = [
        PlanError::NoSuchMove { number: 1.into(), length: 0u8.into() },
        PlanError::Backwards { first: 2.into(), last: 0.into() },
        PlanError::NotClassic,
        PlanError::UnknownStrategy { name: text() },
        PlanError::Puzzle(PuzzleError::DiskZero),
        PuzzleError::DiskZero.into(),
    ];
    let fouls = [
        Foul::NoSuchPeg { peg },
        Foul::EmptyPeg { peg },
        Foul::NotOnTop { disk, peg, top: disk },
        Foul::SamePeg { peg },
        Foul::AgainstRule { rule: Rule::Cyclic, from: peg, to: peg },
        Foul::LargerOnSmaller { disk, under: disk },
    ];
    [format!("{puzzle_errors:?}"), format!("{plan_errors:?}"), format!("{fouls:?}")]
}

fn main() -> Result<(), Box<dyn Error>> {
    traits();
    errors();
    nouns()?;
    solutions()
}
