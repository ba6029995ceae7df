//! Rank-normalised split R-hat and effective sample sizes (Vehtari, Gelman, Simpson, Carpenter & Bürkner, 2021).

use std::f64::consts::SQRT_2;

use arm_std::statistics::{mean, quantile, quantiles, ranks, variance};

/// Chains have converged only if every parameter's R-hat is below this.
pub const R_HAT_LIMIT: f64 = 1.01;

/// How well some chains have sampled one parameter.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Diagnostics {
    /// The greater of the split R-hats of the draws' ranks and of their distances from the median.
    pub r_hat: f64,
    /// The effective sample size of the ranks.
    pub ess_bulk: f64,
    /// The lesser of the effective sample sizes of the 5% and 95% quantiles.
    pub ess_tail: f64,
    /// The effective sample size of the mean.
    pub ess_mean: f64,
}

impl Diagnostics {
    /// From each chain's draws. Chains that never move, differ in length or have under 8 draws show nothing, and get
    /// an infinite R-hat and no effective draws.
    pub fn new(chains: &[Vec<f64>]) -> Self {
        let length = chains.first().map_or(0, Vec::len);
        let still = |chain: &Vec<f64>| chain.iter().all(|&value| value == chain[0]);
        if length < 8 || chains.iter().any(|chain| chain.len() != length) || chains.iter().all(still) {
            return Self { r_hat: f64::INFINITY, ess_bulk: 0.0, ess_tail: 0.0, ess_mean: 0.0 };
        }
        let half = length / 2;
        let values = chains.iter().flat_map(|chain| [&chain[..half], &chain[length - half..]]).flatten().copied();
        let halves = Halves { values: values.collect(), length: half };

        let median = quantile(halves.values.iter().copied(), 0.5).unwrap_or_default();
        let (bulk, folded) = (halves.normalised(), halves.map(|value| (value - median).abs()).normalised());
        let tails = quantiles(chains.concat(), [0.05, 0.95])
            .unwrap_or_default()
            .map(|end| halves.map(|value| f64::from(value <= end)).ess());
        Self {
            r_hat: bulk.r_hat().max(folded.r_hat()),
            ess_bulk: bulk.ess(),
            ess_tail: tails[0].min(tails[1]),
            ess_mean: halves.ess(),
        }
    }

    /// The lesser of the bulk and tail effective sample sizes.
    pub fn ess(&self) -> f64 {
        self.ess_bulk.min(self.ess_tail)
    }
}

/// Half chains of the same length, one after another.
struct Halves {
    values: Vec<f64>,
    length: usize,
}

impl Halves {
    fn each(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.length)
    }

    fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self { values: self.values.iter().copied().map(change).collect(), length: self.length }
    }

    /// The normal score of each value's rank among all. Ties share their mean rank.
    fn normalised(&self) -> Self {
        let share = |rank: f64| (rank - 0.375) / (self.values.len() as f64 + 0.25);
        let scores =
            ranks(&self.values).into_iter().map(|rank| SQRT_2 * special::Error::inv_error(2.0 * share(rank) - 1.0));
        Self { values: scores.collect(), length: self.length }
    }

    /// The mean variance within a half, and the estimate of the posterior variance that adds the spread between them.
    fn variances(&self) -> (f64, f64) {
        let within = mean(self.each().filter_map(variance)).unwrap_or_default();
        let between =
            variance(&Vec::from_iter(self.each().filter_map(|half| mean(half.iter().copied())))).unwrap_or_default();
        (within, within * (1.0 - 1.0 / self.length as f64) + between)
    }

    fn r_hat(&self) -> f64 {
        let (within, pooled) = self.variances();
        if within > 0.0 { (pooled / within).sqrt() } else { f64::INFINITY }
    }

    /// The count over the autocorrelation time, which is summed by Geyer's initial monotone sequence.
    fn ess(&self) -> f64 {
        let ((within, pooled), count) = (self.variances(), self.values.len() as f64);
        if pooled == 0.0 {
            return 0.0;
        }
        let centre = |half: &[f64]| {
            let mean = mean(half.iter().copied()).unwrap_or_default();
            half.iter().map(|value| value - mean).collect::<Vec<_>>()
        };
        let centred: Vec<_> = self.each().map(centre).collect();
        let correlation = |lag: usize| {
            let products = centred.iter().flat_map(|half| half.iter().zip(&half[lag..])).map(|(a, b)| a * b);
            if lag == 0 { 1.0 } else { 1.0 - (within - products.sum::<f64>() / count) / pooled }
        };
        let (mut time, mut least) = (-1.0, f64::INFINITY);
        for lag in (0..).step_by(2) {
            let even = correlation(lag);
            let pair = even + correlation(lag + 1);
            if pair <= 0.0 || lag + 4 >= self.length {
                time += even.max(0.0);
                break;
            }
            least = least.min(pair);
            time += 2.0 * least;
        }
        count / time.max(libm::log10(count).recip())
    }
}
