//! One parameter's draws.

use arm_std::statistics::{mean, quantiles, variance};

use super::Diagnostics;
use crate::Range;

const DRAWN: &str = "a marginal has at least two draws";

/// One parameter's draws, and how far they can be trusted.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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
        mean(self.chains.concat()).expect(DRAWN)
    }

    /// The posterior standard deviation.
    pub fn sd(&self) -> f64 {
        variance(&self.chains.concat()).expect(DRAWN).sqrt()
    }

    /// The values below which these shares of the draws lie: `[0.05, 0.95]` gives the 90% interval.
    pub fn quantiles<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        quantiles(self.chains.concat(), shares).expect(DRAWN)
    }
}
