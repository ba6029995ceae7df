//! One subject's marginal likelihood.

use arm_std::statistics::shares;
use libm::{cos, log, sin};
use nalgebra::{DMatrix, DVector};
use rand::{Rng, RngExt};

use super::chains::ln_density;
use super::{Marginal, MarginalLikelihood, Prior};
use crate::Range;
use crate::uncertainty::{LogSum, Mixture};

/// The most draws on each side of the bridge.
const DRAWS: usize = 500;
/// The points of a prior's quadrature, and the draws that find the share of it that keeps to the limits on products.
const POINTS: usize = 8192;

/// From the `marginals` of the posterior whose log `density` this is, but for the priors' constants. `admits` tells
/// whether values keep to all limits.
pub(super) fn marginal_likelihood(
    (ranges, priors): (&[Range], &[Prior]),
    marginals: &[Marginal],
    mut density: impl FnMut(&[f64]) -> f64,
    admits: impl Fn(&[f64]) -> bool,
    rng: &mut impl Rng,
) -> Option<MarginalLikelihood> {
    // The mixture is fitted to other chains than those that it is judged on.
    let (chains, length) = (marginals[0].chains.len(), marginals[0].chains[0].len());
    let points = |chains: std::ops::Range<usize>, most: usize| {
        let all = chains.clone().flat_map(|chain| (0..length).map(move |draw| (chain, draw)));
        Vec::from_iter(all.step_by((chains.len() * length).div_ceil(most)).map(|(chain, draw)| {
            DVector::from_fn(ranges.len(), |it, _| ranges[it].position(marginals[it].chains[chain][draw]))
        }))
    };
    let mixture = Mixture::fitted_to(&DMatrix::from_columns(&points(0..chains / 2, 2 * DRAWS)), 3, rng)?;
    let independent = marginals.iter().map(|it| it.diagnostics.ess_bulk as usize / 2).fold(DRAWS, usize::min);
    let judged = points(chains / 2..chains, independent);
    let mut ratio =
        |point: &_| ln_density(ranges, &mut density, point) - mixture.ln_density(point) - mixture.ln_constant();
    let own = Vec::from_iter(judged.iter().map(&mut ratio));
    let found = MarginalLikelihood::bridged(&own, &Vec::from_iter(judged.iter().map(|_| ratio(&mixture.draw(rng)))))?;

    let (ln_masses, tables): (Vec<f64>, Vec<_>) =
        ranges.iter().zip(priors).map(|(it, &prior)| tabulated(it, prior)).unzip();
    let mut draw = |table: &Vec<(f64, f64)>| {
        let share = rng.random();
        table[table.partition_point(|it| it.1 < share).min(POINTS - 1)].0
    };
    let admitted = (0..POINTS).filter(|_| admits(&Vec::from_iter(tables.iter().map(&mut draw)))).count() as f64;
    let (share, variance) = (admitted / POINTS as f64, 1.0 / admitted - 1.0 / POINTS as f64);
    let (log, error) =
        (found.log - ln_masses.iter().sum::<f64>() - log(share), libm::hypot(found.error, variance.sqrt()));
    log.is_finite().then_some(MarginalLikelihood { log, error })
}

/// The log of a prior's integral over a range, and some values with the share of it that is up to each. They crowd
/// toward the ends, where a density may be infinite.
fn tabulated(range: &Range, prior: Prior) -> (f64, Vec<(f64, f64)>) {
    let (step, mut sum, mut below) = (std::f64::consts::PI / POINTS as f64, LogSum::EMPTY, 0.0);
    let (values, masses): (Vec<_>, Vec<_>) = (0..POINTS)
        .map(|place| {
            let angle = (place as f64 + 0.5) * step;
            let (position, width) = ((1.0 - cos(angle)) / 2.0, sin(angle) * step / 2.0);
            let value = range.value(position);
            (value, prior.ln_density(value) + log(range.slope(position).abs() * width))
        })
        .inspect(|&(_, mass)| sum.add(mass))
        .unzip();
    let cumulative = shares(&masses).into_iter().map(|share| {
        below += share;
        below
    });
    (sum.ln(), values.into_iter().zip(cumulative).collect())
}
