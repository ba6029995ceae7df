//! The distributions of correct and wrong response times.

use super::integral::Piece;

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
    /// The shares at which response times are usually summarised.
    pub const SHARES: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

    /// Adds another's counts.
    pub fn merge(&mut self, other: &Self) {
        let counts = other.observed.iter().chain(&other.predicted).flatten();
        let totals = self.observed.iter_mut().chain(&mut self.predicted).flatten();
        totals.zip(counts).for_each(|(total, count)| *total += count);
    }

    /// Takes the counts, and leaves no room for any.
    pub(super) fn take(&mut self) -> Self {
        Self { observed: std::mem::take(&mut self.observed), predicted: std::mem::take(&mut self.predicted) }
    }

    /// Counts one response.
    pub(super) fn observe(&mut self, correct: bool, log_time: f64) {
        self.observed[bin(log_time)][usize::from(correct)] += 1.0;
    }

    /// Spreads over the bins the correct or the wrong responses that are expected at the nodes of a `piece`.
    pub(super) fn expect(&mut self, piece: &Piece, correct: bool, counts: [f64; 4]) {
        let (from, to) = piece.span;
        let share = |index: usize| {
            let (start, end) = (edge(index).clamp(from, to), edge(index + 1).clamp(from, to));
            (end - start) * piece.profile(counts, start.midpoint(end)) + f64::MIN_POSITIVE
        };
        let shares = Vec::from_iter((bin(from)..=bin(to)).map(share));
        let (count, total) = (counts.iter().sum::<f64>(), shares.iter().sum::<f64>());
        self.predicted[bin(from)..]
            .iter_mut()
            .zip(shares)
            .for_each(|(sums, share)| sums[usize::from(correct)] += count * (share / total));
    }

    /// The number of correct or of wrong responses.
    pub fn count(&self, correct: bool) -> usize {
        self.observed.iter().map(|counts| counts[usize::from(correct)]).sum::<f64>() as usize
    }

    /// The observed and the predicted time by which this `share` of the correct or the wrong responses have come.
    pub fn quantile(&self, correct: bool, share: f64) -> Option<(f64, f64)> {
        let time = |counts| {
            reaching(counts, correct, share)
                .map(|(index, [before, after])| libm::exp(edge(index) + STEP * (share - before) / (after - before)))
        };
        time(&self.observed).zip(time(&self.predicted))
    }

    /// The number of those responses up to the bin in which the model expects to have had this `share` of them, and the
    /// share that it expects by the end of that bin.
    pub(super) fn up_to(&self, correct: bool, share: f64) -> Option<(usize, f64)> {
        let (last, [_, expected]) = reaching(&self.predicted, correct, share)?;
        Some((self.observed[..=last].iter().map(|counts| counts[usize::from(correct)]).sum::<f64>() as usize, expected))
    }

    /// The number of responses.
    pub fn responses(&self) -> usize {
        self.count(true) + self.count(false)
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

        let bar = |first: usize| {
            let bins = first..(first + merged).min(BINS);
            let edges = (libm::exp(edge(bins.start)), libm::exp(edge(bins.end)));
            let density = |counts: &[[f64; 2]]| {
                let count: f64 = counts[bins.clone()].iter().map(|count| count[usize::from(correct)]).sum();
                count / total / (edges.1 - edges.0)
            };
            TimeBin { edges, observed: density(&self.observed), predicted: density(&self.predicted) }
        };
        (fast.saturating_sub(3 * merged)..=slow).step_by(merged).map(bar).collect()
    }
}

fn bin(log_time: f64) -> usize {
    (((log_time - LEAST) / STEP) as usize).min(BINS - 1)
}

/// The log time at which a bin begins.
fn edge(bin: usize) -> f64 {
    LEAST + STEP * bin as f64
}

/// The bin in which the correct or the wrong responses reach this `share` of theirs, and the shares at its two edges.
fn reaching(counts: &[[f64; 2]], correct: bool, share: f64) -> Option<(usize, [f64; 2])> {
    let counts = counts.iter().map(|counts| counts[usize::from(correct)]);
    let total = Some(counts.clone().sum::<f64>()).filter(|&total| total > 0.0)?;
    let edges = counts.scan(0.0, |below, count| Some([std::mem::replace(below, *below + count / total), *below]));
    edges.enumerate().find(|(_, [_, after])| *after >= share)
}
