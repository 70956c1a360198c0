//! Two algorithms of one's own in the race: `cargo run --release --example own_algorithm`.

use hanoi_race::{Move, Out, Peg, Race, RaceError, Transfer};

/// The plain recursion, as in any textbook.
fn plain(disks: u32, from: Peg, to: Peg, via: Peg, out: &mut Out) {
    if disks > 0 {
        plain(disks - 1, from, via, to, out);
        out.push(Move::new(disks, from, to));
        plain(disks - 1, via, to, from, out);
    }
}

/// A loopless algorithm: the same few operations for every move. `focus[0]` names the disk to move, from
/// 0, and the other focus pointers skip the disks that must wait.
fn loopless(tower: Transfer, out: &mut Out) {
    let disks = tower.disks() as usize;
    let mut focus: Vec<usize> = (0..=disks).collect();
    // Each disk's peg, and the two that it visits next. Every other disk circles backwards.
    let [a, b, c] = tower.circle();
    let mut circles: Vec<[Peg; 3]> =
        [[a, b, c], [a, c, b]].into_iter().cycle().take(disks).collect();
    while focus[0] < disks {
        let disk = std::mem::replace(&mut focus[0], 0);
        focus[disk] = std::mem::replace(&mut focus[disk + 1], disk + 1);
        let [from, to, third] = circles[disk];
        circles[disk] = [to, third, from];
        out.push(tower.move_of(disk as u32 + 1, from, to));
    }
}

fn main() -> Result<(), RaceError> {
    let report = Race::new(20)
        .enter_whole("loopless", loopless)
        .enter_whole("plain", |tower, out| {
            plain(tower.disks(), tower.from(), tower.to(), tower.via(), out)
        })
        .seconds(5.0)
        .run()?;
    println!("{report}");
    report.save("race.svg")
}
