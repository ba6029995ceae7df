//! The marginal likelihood, by bridge sampling (Bennett, 1976; Meng & Wong, 1996).

use arm_std::statistics::median;
use libm::exp;
use serde::{Deserialize, Serialize};

/// The probability of the data under a model and its priors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarginalLikelihood {
    /// Its logarithm.
    pub log: f64,
    /// The Monte Carlo standard error of that.
    pub error: f64,
}

impl MarginalLikelihood {
    /// From the log of the likelihood times the prior over some other density: at nearly independent draws from the
    /// `posterior`, and at as many from that `other`.
    pub fn bridged(posterior: &[f64], other: &[f64]) -> Option<Self> {
        // A ratio that is not a number is of a point where the model cannot be run.
        let ratios = Vec::from_iter(posterior.iter().chain(other).map(|ratio| ratio.max(f64::MIN)));
        // The chance that each draw is one from the posterior, were the logarithm this.
        let chances = |log: f64| ratios.iter().map(move |ratio| 1.0 / (1.0 + exp(log - ratio)));
        let middle = |ratios: &[f64]| median(ratios.iter().copied().filter(|ratio| ratio.is_finite()));
        let (above, below) = (middle(posterior)?, middle(other)?);
        let (mut low, mut high) = (above.min(below) - 50.0, above.max(below) + 50.0);
        for _ in 0..100 {
            let log = low.midpoint(high);
            // Each side's doubts are summed apart, since they would be lost beside 1.
            let doubts =
                |ratios: &[f64], sign: f64| ratios.iter().map(|it| 1.0 / (1.0 + exp(sign * (it - log)))).sum::<f64>();
            let (own, others) = ratios.split_at(posterior.len());
            *(if doubts(own, 1.0) < doubts(others, -1.0) { &mut low } else { &mut high }) = log;
        }
        let overlap: f64 = chances(low).map(|chance| chance * (1.0 - chance)).sum();
        let error = (1.0 / overlap - 4.0 / ratios.len() as f64).max(0.0).sqrt();
        // With no overlap, all that is known is that it lies between the two sides.
        Some(Self { log: low, error: error.min(((above - below) / 2.0).abs().max(1.0)) })
    }
}
