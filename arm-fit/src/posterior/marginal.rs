//! One parameter's draws.

use super::Diagnostics;
use crate::Range;

/// One parameter's draws, and how far they can be trusted.
#[derive(Clone, Debug, PartialEq)]
pub struct Marginal {
    /// The parameter's name.
    pub name: String,
    /// The lowest and highest value that it could take.
    pub limits: (f64, f64),
    /// Each chain's draws, in order.
    pub chains: Vec<Vec<f64>>,
    /// R-hat and effective sample sizes.
    pub diagnostics: Diagnostics,
}

impl Marginal {
    /// From the draws of chains of equal length.
    pub fn new(range: &Range, chains: Vec<Vec<f64>>) -> Self {
        Self { name: range.name().into(), limits: range.limits(), diagnostics: Diagnostics::new(&chains), chains }
    }

    /// The posterior mean.
    pub fn mean(&self) -> f64 {
        mean(&self.chains.concat())
    }

    /// The posterior standard deviation.
    pub fn sd(&self) -> f64 {
        variance(&self.chains.concat()).sqrt()
    }

    /// The values below which these shares of the draws lie: `[0.05, 0.95]` gives the 90% interval.
    pub fn quantiles<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        quantiles(self.chains.concat(), shares)
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample variance; 0 for a single value.
pub(crate) fn variance(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len().max(2) - 1) as f64
}

/// Interpolated between order statistics, as R and NumPy do by default.
pub(super) fn quantiles<const N: usize>(mut values: Vec<f64>, shares: [f64; N]) -> [f64; N] {
    values.sort_unstable_by(f64::total_cmp);
    shares.map(|share| {
        let place = share.clamp(0.0, 1.0) * (values.len() - 1) as f64;
        let (below, above) = (values[place as usize], values[place.ceil() as usize]);
        below + (above - below) * place.fract()
    })
}
