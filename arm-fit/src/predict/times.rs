//! The distributions of correct and wrong response times.

/// The natural logarithms of the least time counted, about 1 ms, and of the ratio of one bin's edges.
const LEAST: f64 = -7.0;
const STEP: f64 = 0.025;
/// They reach about 20 minutes. The first and last take whatever lies beyond.
const BINS: usize = 560;

/// Observed and predicted times, counted in bins that are even in the logarithm, so that subjects can be pooled.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeDistribution {
    /// For each bin, the wrong and the correct responses.
    observed: Vec<[f64; 2]>,
    predicted: Vec<[f64; 2]>,
}

/// A bar of a histogram. A density is per second, and its area is the share of responses that it covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeBin {
    /// Its edges, in seconds.
    pub edges: (f64, f64),
    /// The density of the subjects' responses.
    pub observed: f64,
    /// The density of the model's.
    pub predicted: f64,
}

impl Default for TimeDistribution {
    fn default() -> Self {
        Self { observed: vec![[0.0; 2]; BINS], predicted: vec![[0.0; 2]; BINS] }
    }
}

impl TimeDistribution {
    /// Adds another's counts.
    pub(super) fn merge(&mut self, other: &Self) {
        let counts = other.observed.iter().chain(&other.predicted).flatten();
        let totals = self.observed.iter_mut().chain(&mut self.predicted).flatten();
        totals.zip(counts).for_each(|(total, count)| *total += count);
    }

    /// Counts one response, and its draws as one response between them. Each is (correct, log time).
    pub(super) fn add(&mut self, response: (bool, f64), draws: impl ExactSizeIterator<Item = (bool, f64)>) {
        let count = |bins: &mut [[f64; 2]], (correct, log_time): (bool, f64), weight: f64| {
            bins[(((log_time - LEAST) / STEP) as usize).min(BINS - 1)][usize::from(correct)] += weight;
        };
        count(&mut self.observed, response, 1.0);
        let weight = 1.0 / draws.len() as f64;
        draws.for_each(|draw| count(&mut self.predicted, draw, weight));
    }

    /// The number of responses.
    pub fn responses(&self) -> usize {
        self.observed.iter().flatten().sum::<f64>() as usize
    }

    /// A histogram of the correct or the wrong responses, with as many bars as their number bears. Its ends leave out
    /// the fastest and the slowest 2% of all responses, but for a margin. It is empty if there are no times.
    pub fn histogram(&self, correct: bool) -> Vec<TimeBin> {
        let total = self.responses() as f64;
        let quantile = |share: f64| {
            let mut below = 0.0;
            self.observed.iter().position(|[wrong, right]| {
                below += wrong + right;
                below > share * total
            })
        };
        let Some((fast, slow)) = quantile(0.02).zip(quantile(0.98)) else { return vec![] };
        let merged = ((slow - fast + 1) as f64 / (2.0 * total.cbrt()).min(40.0)).ceil() as usize;
        let edge = |bin: usize| libm::exp(LEAST + STEP * bin as f64);
        let bar = |first: usize| {
            let bins = first..(first + merged).min(BINS);
            let edges = (edge(bins.start), edge(bins.end));
            let density = |counts: &[[f64; 2]]| {
                let count: f64 = counts[bins.clone()].iter().map(|count| count[usize::from(correct)]).sum();
                count / total / (edges.1 - edges.0)
            };
            TimeBin { edges, observed: density(&self.observed), predicted: density(&self.predicted) }
        };
        (fast.saturating_sub(3 * merged)..=slow).step_by(merged).map(bar).collect()
    }
}
