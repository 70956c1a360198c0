//! Timings, and the figures that follow from them.

/// The fewest samples that give a 95% interval: all six fall on one side of the median once in 32 times.
pub const MIN_SAMPLES: usize = 6;
const NOISY_SPREAD: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// How often the work is done in each sample.
    pub repeats: u64,
    /// One sample from each turn.
    pub seconds: Vec<f64>,
}

/// A median, and the ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Samples {
    /// The median time to do the work once.
    pub fn once(&self) -> f64 {
        quantile(&sorted(self.seconds.clone()), 0.5) / self.repeats as f64
    }

    /// Half the distance between the quartiles, as a share of the median.
    pub fn spread(&self) -> f64 {
        let seconds = sorted(self.seconds.clone());
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| quantile(&seconds, share));
        (high - low) / 2.0 / median
    }

    pub fn is_noisy(&self) -> bool {
        self.spread() > NOISY_SPREAD
    }

    /// How many times as fast as the other, where this work is `size` times as large as that. Each sample
    /// is set against the one from the same turn.
    pub fn against(&self, other: &Self, size: f64) -> Ratio {
        let scale = size * self.repeats as f64 / other.repeats as f64;
        let turns = self.seconds.iter().zip(&other.seconds);
        let ratios = sorted(turns.map(|(own, other)| scale * other / own).collect());
        let outside = outside_interval(ratios.len());
        Ratio {
            value: quantile(&ratios, 0.5),
            low: ratios[outside],
            high: ratios[ratios.len() - 1 - outside],
        }
    }
}

impl Ratio {
    /// Such as `1.29× (1.23 to 1.35)`.
    pub fn in_words(self) -> String {
        let decimals = (2.0 - self.value.log10().floor()).clamp(0.0, 6.0) as usize;
        let Self { value, low, high } = self;
        format!("{value:.decimals$}× ({low:.decimals$} to {high:.decimals$})")
    }
}

/// How many of `count` values lie outside the interval at each end. A value falls below the true median
/// as a coin falls heads, whatever the shape of the noise. So this is the most heads that have a chance
/// of 2.5% at most, together with all fewer.
fn outside_interval(count: usize) -> usize {
    // The chances are kept as logarithms, since 2^-count may be too small for a float.
    let (mut log_chance, mut tail) = (-(count as f64) * std::f64::consts::LN_2, 0.0);
    let is_unlikely = |&heads: &usize| {
        tail += log_chance.exp();
        log_chance += ((count - heads) as f64 / (heads + 1) as f64).ln();
        tail <= 0.025
    };
    (0..count).take_while(is_unlikely).last().unwrap_or(0)
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_follow_from_fixed_timings() {
        let slow = Samples { repeats: 1, seconds: vec![4.0, 3.0, 100.0, 5.0, 2.0] };
        let fast = Samples { repeats: 10, seconds: vec![2.0, 1.5, 25.0, 2.5, 2.0] };
        assert_eq!((slow.once(), slow.spread(), fast.once()), (4.0, 0.25, 0.2));
        assert_eq!(fast.against(&slow, 2.0), Ratio { value: 40.0, low: 20.0, high: 80.0 });
    }

    #[test]
    fn the_interval_covers_the_true_ratio_19_times_in_20_and_is_no_wider_than_it_must_be() {
        // Times with a lopsided noise and a rare stall. It is the same for both, so the true ratio is 3.
        let mut random = fastrand::Rng::with_seed(1);
        let mut samples = |turns: usize, seconds: f64| {
            let noisy = |_| {
                seconds * (1.0 - random.f64().ln()) * if random.u8(..10) == 0 { 8.0 } else { 1.0 }
            };
            Samples { repeats: 1, seconds: (0..turns).map(noisy).collect() }
        };
        for (turns, most) in
            [(MIN_SAMPLES, 0.98), (9, 0.975), (17, 0.965), (40, 0.975), (1200, 0.97)]
        {
            let covers = |_: &u32| {
                let ratio = samples(turns, 1.0).against(&samples(turns, 3.0), 1.0);
                (ratio.low..=ratio.high).contains(&3.0)
            };
            let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
            assert!((0.94..most).contains(&coverage), "{turns} turns: {coverage}");
        }
    }
}
