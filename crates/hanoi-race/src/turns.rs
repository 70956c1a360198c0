//! The stopwatch. Everyone runs once in each turn, so that whatever disturbs the machine for a while
//! disturbs all alike, in every heat.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::samples::{MIN_SAMPLES, Samples};

/// The samples are cut so that this many turns fit into the time.
const PLANNED_TURNS: u32 = 25;
/// Beyond this, more samples tell more than longer ones.
const LONGEST_SAMPLE: Duration = Duration::from_millis(50);
const SHORTEST_SAMPLE: Duration = Duration::from_micros(200);

/// Does a contestant's work so many times, and says how long that took. `None` drops out of the race.
pub type Work<'a> = Box<dyn FnMut(u64) -> Result<Option<Duration>> + 'a>;

/// Work that is timed from its start to its end.
pub fn timed<'a>(mut work: impl FnMut(u64) -> Result<()> + 'a) -> Work<'a> {
    Box::new(move |repeats| {
        let start = Instant::now();
        work(repeats).map(|()| Some(start.elapsed()))
    })
}

/// Warms everyone up, then takes turns until the time is spent. Whoever dropped out has no samples.
pub fn take_turns(
    heats: &mut [Vec<Work>],
    time: Duration,
    after_each: &mut dyn FnMut(),
) -> Result<Vec<Vec<Option<Samples>>>> {
    let (started, count) = (Instant::now(), heats.iter().map(Vec::len).sum::<usize>());
    let sample =
        (time / PLANNED_TURNS / count.max(1) as u32).clamp(SHORTEST_SAMPLE, LONGEST_SAMPLE);
    let mut seconds = |work: &mut Work, repeats| -> Result<Option<f64>> {
        let time = work(repeats)?;
        after_each();
        Ok(time.map(|time| time.as_secs_f64().max(1e-9)))
    };
    let mut warm_up = |work: &mut Work| {
        let mut repeats = 1;
        loop {
            match seconds(work, repeats)?.map(|seconds| seconds / sample.as_secs_f64()) {
                Some(..0.2) => repeats *= 4,
                share => {
                    let repeats =
                        share.map(|share| (repeats as f64 / share).round().max(1.0) as u64);
                    return Ok(repeats.map(|repeats| Samples { repeats, seconds: Vec::new() }));
                }
            }
        }
    };
    let all: Result<Vec<Vec<_>>> =
        heats.iter_mut().map(|heat| heat.iter_mut().map(&mut warm_up).collect()).collect();
    let (mut all, mut turn, mut last_turn) = (all?, 0, Duration::ZERO);
    while all.iter().flatten().any(Option::is_some)
        && (turn < MIN_SAMPLES || started.elapsed() + last_turn / 2 < time)
    {
        let start = Instant::now();
        for (heat, samples) in heats.iter_mut().zip(&mut all) {
            // Someone else goes first each time.
            for place in 0..heat.len() {
                let index = (place + turn) % heat.len();
                let Some(own) = &mut samples[index] else { continue };
                match seconds(&mut heat[index], own.repeats)? {
                    Some(seconds) => own.seconds.push(seconds),
                    None => samples[index] = None,
                }
            }
        }
        (turn, last_turn) = (turn + 1, start.elapsed());
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn every_turn_goes_through_all_heats_and_there_are_six_even_without_time() {
        let order = RefCell::new(String::new());
        let work = |name: char| -> Work {
            let order = &order;
            Box::new(move |_| {
                order.borrow_mut().push(name);
                let drops_out = order.borrow().matches('x').count() == 3 && name == 'x';
                Ok((!drops_out).then_some(SHORTEST_SAMPLE))
            })
        };
        let mut heats = [vec![work('a'), work('b')], vec![work('x'), work('y')]];
        let samples = take_turns(&mut heats, Duration::ZERO, &mut || {}).unwrap();
        assert_eq!(*order.borrow(), "abxy abxy bayx aby bay aby bay".replace(' ', ""));
        let counts = samples.iter().flatten().map(|samples| Some(samples.as_ref()?.seconds.len()));
        assert_eq!(counts.collect::<Vec<_>>(), [Some(6), Some(6), None, Some(6)]);
    }
}
