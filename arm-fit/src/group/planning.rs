//! Simulated studies of a known population, which show what a design can find.

use arm_std::group::{GroupModel, Population, Quantity};
use arm_std::statistics::mean;
use serde::{Deserialize, Serialize};

use super::posterior::draw_group;
use crate::posterior::Sampling;
use crate::{Result, Settings};

/// One quantity of one simulated study, beside its true value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovered {
    /// What it is.
    pub quantity: Quantity,
    /// Its true value.
    pub truth: f64,
    /// Its posterior's quantiles at 2.5, 5, 50, 95 and 97.5%.
    pub quantiles: [f64; 5],
    /// The share of its draws that are below the truth. Where the truth is drawn from the priors, that is uniform.
    pub rank: f64,
}

/// Samples the posterior of a `group` that was simulated from the `truth`, and compares them.
pub fn recover_group(
    group: &GroupModel<'_>,
    truth: &Population,
    settings: &Settings,
    sampling: &Sampling,
) -> Result<Vec<Recovered>> {
    let each = draw_group(group, settings, sampling, &mut ())?.0.quantities.into_iter().map(|(quantity, marginal)| {
        let (truth, quantiles) = (quantity.measure.of(truth), marginal.quantiles([0.025, 0.05, 0.5, 0.95, 0.975]));
        // A parameter that does not vary has no correlation.
        truth.is_finite().then(|| Recovered { quantity, truth, quantiles, rank: marginal.share_below(truth) })
    });
    Ok(each.flatten().collect())
}

/// How one quantity fares over many studies.
#[derive(Clone, Debug, PartialEq)]
pub struct Power<'a> {
    /// What it is.
    pub quantity: &'a Quantity,
    /// The studies that converged.
    pub studies: usize,
    /// The means of its true values and of its posterior medians.
    pub means: (f64, f64),
    /// The share of 90% intervals that cover the truth.
    pub coverage: f64,
    /// For a coefficient, the share of 95% intervals that exclude 0.
    pub detected: Option<f64>,
}

impl<'a> Power<'a> {
    /// That of each quantity of these `studies`, but for the correlations.
    pub fn of(studies: &'a [(usize, Vec<Recovered>)]) -> Vec<Self> {
        let quantities = studies.iter().take(1).flat_map(|study| &study.1).map(|it| &it.quantity);
        let power = |quantity: &'a Quantity| {
            let all = Vec::from_iter(
                studies.iter().filter_map(|study| study.1.iter().find(|it| it.quantity.name() == quantity.name())),
            );
            let mean = |of: fn(&Recovered) -> f64| mean(all.iter().map(|it| of(it))).unwrap_or_default();
            Self {
                quantity,
                studies: all.len(),
                means: (mean(|it| it.truth), mean(|it| it.quantiles[2])),
                coverage: mean(|it| (it.quantiles[1]..=it.quantiles[3]).contains(&it.truth).into()),
                detected: quantity.prior_at_zero.map(|_| mean(|it| (it.quantiles[0] * it.quantiles[4] > 0.0).into())),
            }
        };
        quantities.filter(|it| !it.is_correlation()).map(power).collect()
    }
}
