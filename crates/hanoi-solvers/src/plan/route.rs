//! The shortest way between any two positions on three pegs, under the classic rule.
//!
//! Disks larger than the largest misplaced one stay. That one moves either once, with all smaller disks
//! gathered on the third peg, or twice, by way of the third peg. Neither is always shorter.

use super::task::{Task, Tower};
use crate::{BigUint, Move, Peg, Position};

/// The tasks in order, and their length.
pub(super) fn between(start: &Position, goal: &Position) -> (Vec<Task>, BigUint) {
    let Some(disk) =
        (1..=start.disks()).rev().find(|&disk| start.peg_of(disk) != goal.peg_of(disk))
    else {
        return (Vec::new(), BigUint::ZERO);
    };
    let (from, to) = (start.peg_of(disk), goal.peg_of(disk));
    let via = third(from, to);
    let largest = |from, to| Some(Task::Move(Move::new(disk, from, to)));
    let route = |gather_on, middle: &[Option<Task>], middle_length: BigUint, spread_from| {
        let (gathering, spreading) =
            (gather(start, disk - 1, gather_on), gather(goal, disk - 1, spread_from));
        let length = moves_in(&gathering) + middle_length + moves_in(&spreading);
        // To gather, the smallest disk goes first, and after each move the smaller disks follow on top.
        // To spread is the same, backwards.
        let inwards = gathering.into_iter().rev().flat_map(|step| {
            [
                Some(Task::Move(step)),
                smaller_disks(step.disk(), third(step.from(), step.to()), step.to()),
            ]
        });
        let outwards = spreading.into_iter().map(Move::reversed).flat_map(|step| {
            [
                smaller_disks(step.disk(), step.from(), third(step.from(), step.to())),
                Some(Task::Move(step)),
            ]
        });
        (
            inwards.chain(middle.iter().copied()).chain(outwards).flatten().collect::<Vec<_>>(),
            length,
        )
    };
    let once = route(via, &[largest(from, to)], 1u8.into(), via);
    let detour = [largest(from, via), smaller_disks(disk, to, from), largest(via, to)];
    let twice = route(to, &detour, (BigUint::from(1u8) << (disk - 1)) + 1u8, from);
    if once.1 <= twice.1 { once } else { twice }
}

/// To gather disks 1 to `disks` on one peg: the first move of each disk that is not yet where the larger
/// ones need it, largest first.
fn gather(position: &Position, disks: u32, mut target: Peg) -> Vec<Move> {
    let mut steps = Vec::new();
    for disk in (1..=disks).rev() {
        let peg = position.peg_of(disk);
        if peg != target {
            steps.push(Move::new(disk, peg, target));
            target = third(peg, target);
        }
    }
    steps
}

/// A move of disk d and the transfer of the smaller disks are 2^(d − 1) moves together.
fn moves_in(steps: &[Move]) -> BigUint {
    let mut sum = BigUint::ZERO;
    steps.iter().for_each(|step| sum.set_bit(u64::from(step.disk() - 1), true));
    sum
}

fn smaller_disks(disk: u32, from: Peg, to: Peg) -> Option<Task> {
    (disk > 1).then(|| Task::Tower(Tower::new(disk - 1, from, to, 3)))
}

fn third(one: Peg, other: Peg) -> Peg {
    [Peg::A, Peg::B, Peg::C][3 - one.index() - other.index()]
}
