//! The stopwatch. Contestants run in turns, so that whatever disturbs the machine disturbs them alike.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::output::progress::Progress;

pub const MIN_SAMPLES: usize = 5;
/// The time is planned for this many turns, warming up included.
pub const PLANNED_TURNS: u32 = 10;
/// Beyond this, more samples tell more than longer ones.
const LONGEST_SAMPLE: Duration = Duration::from_millis(50);
const SHORTEST_SAMPLE: Duration = Duration::from_micros(200);

/// Does a contestant's work so many times.
pub type Work<'a> = Box<dyn FnMut(u64) -> Result<()> + 'a>;

#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// How often the work is done in each sample.
    pub repeats: u64,
    /// One sample from each turn.
    pub seconds: Vec<f64>,
}

/// Warms everyone up, then takes turns until the time is spent. Progress is counted in milliseconds.
pub fn take_turns(
    contestants: &mut [Work],
    time: Duration,
    progress: &mut Progress,
) -> Result<Vec<Samples>> {
    let (started, count) = (Instant::now(), contestants.len());
    let sample =
        (time / PLANNED_TURNS / count.max(1) as u32).clamp(SHORTEST_SAMPLE, LONGEST_SAMPLE);
    let mut reported = 0;
    let mut timed = |work: &mut Work, repeats| {
        let start = Instant::now();
        work(repeats)?;
        let seconds = start.elapsed().as_secs_f64().max(1e-9);
        let spent = started.elapsed().min(time).as_millis() as u64;
        progress.add(spent - std::mem::replace(&mut reported, spent));
        anyhow::Ok(seconds)
    };
    let mut all = Vec::new();
    for work in contestants.iter_mut() {
        let mut repeats = 1;
        let share = loop {
            match timed(work, repeats)? / sample.as_secs_f64() {
                share if share > 0.2 => break share,
                _ => repeats *= 4,
            }
        };
        all.push(Samples {
            repeats: (repeats as f64 / share).round().max(1.0) as u64,
            seconds: Vec::new(),
        });
    }
    let (mut turn, mut last_turn) = (0, Duration::ZERO);
    while count > 0 && (turn < MIN_SAMPLES || started.elapsed() + last_turn / 2 < time) {
        let start = Instant::now();
        // Someone else goes first each time.
        for index in (0..count).map(|index| (index + turn) % count) {
            let seconds = timed(&mut contestants[index], all[index].repeats)?;
            all[index].seconds.push(seconds);
        }
        (turn, last_turn) = (turn + 1, start.elapsed());
    }
    Ok(all)
}

/// A median, and half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    pub uncertainty: f64,
}

impl Samples {
    /// The median time to do the work once.
    pub fn once(&self) -> f64 {
        quartiles(self.seconds.clone())[1] / self.repeats as f64
    }

    /// Half the distance between the quartiles, as a share of the median.
    pub fn spread(&self) -> f64 {
        let [low, median, high] = quartiles(self.seconds.clone());
        (high - low) / 2.0 / median
    }

    /// How many times as fast as the other. Each sample is set against the one from the same turn.
    pub fn against(&self, other: &Self) -> Ratio {
        let scale = self.repeats as f64 / other.repeats as f64;
        let ratios =
            self.seconds.iter().zip(&other.seconds).map(|(own, other)| scale * other / own);
        let [low, value, high] = quartiles(ratios.collect());
        // The notch of a box plot.
        Ratio { value, uncertainty: 1.57 * (high - low) / (self.seconds.len() as f64).sqrt() }
    }
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0.25, 0.5, 0.75].map(|share| {
        let place = share * (values.len() - 1) as f64;
        let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    })
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn figures_follow_from_fixed_timings() {
        let slow = Samples { repeats: 1, seconds: vec![4.0, 3.0, 100.0, 5.0, 2.0] };
        let fast = Samples { repeats: 10, seconds: vec![2.0, 1.5, 50.0, 2.5, 1.0] };
        assert_eq!((slow.once(), slow.spread(), fast.once()), (4.0, 0.25, 0.2));
        assert_eq!(fast.against(&slow), Ratio { value: 20.0, uncertainty: 0.0 });
    }

    #[test]
    fn everyone_runs_once_in_each_of_five_turns_even_without_time() {
        let order = RefCell::new(Vec::new());
        let mut contestants = [0, 1].map(|name| -> Work {
            let order = &order;
            Box::new(move |_| {
                std::thread::sleep(SHORTEST_SAMPLE);
                order.borrow_mut().push(name);
                Ok(())
            })
        });
        take_turns(&mut contestants, Duration::ZERO, &mut Progress::hidden()).unwrap();
        assert_eq!(*order.borrow(), [0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1]);
    }
}
