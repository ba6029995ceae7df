//! One parameter's draws.

use arm_std::statistics::{mean, quantiles, variance};

use super::{Diagnostics, R_HAT_LIMIT};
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
        Self::within(range.name(), range.limits(), chains)
    }

    /// The same for anything that has a name and limits.
    pub(crate) fn within(name: impl Into<String>, limits: (f64, f64), chains: Vec<Vec<f64>>) -> Self {
        Self { name: name.into(), limits, diagnostics: Diagnostics::new(&chains), chains }
    }

    /// Its diagnostics in words, if R-hat is too high or the effective sample size is below `ess`.
    pub(crate) fn shortfall(&self, ess: usize) -> Option<String> {
        let (name, r_hat, found) = (&self.name, self.diagnostics.r_hat, self.diagnostics.ess());
        (r_hat >= R_HAT_LIMIT || found < ess as f64).then(|| format!("{name} has R-hat {r_hat:.3} and ESS {found:.0}"))
    }

    /// The posterior mean.
    pub fn mean(&self) -> f64 {
        mean(self.chains.concat()).expect(DRAWN)
    }

    /// The posterior standard deviation.
    pub fn sd(&self) -> f64 {
        variance(&self.chains.concat()).expect(DRAWN).sqrt()
    }

    /// The share of the draws that are below `value`.
    pub fn share_below(&self, value: f64) -> f64 {
        mean(self.chains.iter().flatten().map(|&draw| f64::from(draw < value))).expect(DRAWN)
    }

    /// The density at `value`, from a normal curve that is fitted to the draws near it (Hjort & Jones, 1996). Unlike a
    /// plain kernel estimate, that has no bias in the tail of a normal density.
    pub fn density(&self, value: f64) -> f64 {
        let width = 0.6 * self.sd();
        let offsets = Vec::from_iter(self.chains.iter().flatten().map(|draw| (draw - value) / width));
        let moment = |power| mean(offsets.iter().map(|it| it.powi(power) * libm::exp(-0.5 * it * it))).expect(DRAWN);
        let [mass, first, second] = [0, 1, 2].map(moment);
        let (centre, variance) = (first / mass, second / mass - (first / mass).powi(2));
        let density =
            mass / width / (std::f64::consts::TAU * variance).sqrt() * libm::exp(-0.5 * centre * centre / variance);
        if density.is_finite() { density } else { 0.0 }
    }

    /// The values below which these shares of the draws lie: `[0.05, 0.95]` gives the 90% interval.
    pub fn quantiles<const N: usize>(&self, shares: [f64; N]) -> [f64; N] {
        quantiles(self.chains.concat(), shares).expect(DRAWN)
    }
}
