//! The spread of the likelihood's mass, by adaptive multiple importance sampling (Cornuet et al., 2012).

use arm_std::statistics::shares;
use libm::log;
use nalgebra::{DMatrix, DVector};
use rand::Rng;

use super::curvature::is_within_limits;
use super::log_sum::LogSum;
use super::mixture::Mixture;
use crate::search::Objective;

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

/// A point, with the logarithms of the mass there and of how densely all rounds so far have drawn there.
struct Draw {
    point: DVector<f64>,
    ln_mass: f64,
    density: LogSum,
}

/// The SD of each free parameter's value under its default prior and the likelihood, which has its `peak` here. The
/// first draws are spread by the Cholesky `factor`. There are none if the draws never come to cover the mass.
pub(super) fn deviations(
    objective: &mut impl Objective,
    peak: &[f64],
    factor: DMatrix<f64>,
    rng: &mut impl Rng,
) -> Option<Vec<f64>> {
    let free = objective.free().to_vec();
    let (size, rounds, enough) =
        (knob("SIZE", 12.0) as usize * peak.len(), knob("ROUNDS", 16.0) as usize, knob("ESS", 30.0));
    let mut proposal = Mixture::single(DVector::from_column_slice(peak), factor * knob("WIDE", 1.3));
    let (mut draws, mut proposals, mut weights) = (Vec::<Draw>::new(), Vec::<(Mixture, f64)>::new(), vec![]);
    for round in 0..rounds {
        // A draw beyond a limit has no mass, and costs no likelihood.
        let (earlier, mut tried) = (draws.len(), 0);
        while draws.len() < earlier + size && tried < 100 * size {
            let point = proposal.draw(rng);
            tried += 1;
            if is_within_limits(point.as_slice()) {
                let priors = free
                    .iter()
                    .zip(&point)
                    .map(|(it, &at)| it.prior().ln_density(it.value(at)) + log(it.slope(at).abs()));
                let (ln_mass, mut density) =
                    (objective.evaluate(point.as_slice()) + priors.sum::<f64>(), LogSum::EMPTY);
                proposals.iter().for_each(|(other, ln_count)| density.add(other.ln_density(&point) + ln_count));
                draws.extend(ln_mass.is_finite().then_some(Draw { point, ln_mass, density }));
            }
        }
        let ln_count = log(tried as f64);
        draws.iter_mut().for_each(|draw| draw.density.add(proposal.ln_density(&draw.point) + ln_count));
        proposals.push((proposal, ln_count));
        let ratios = Vec::from_iter(draws.iter().map(|draw| draw.ln_mass - draw.density.ln()));
        weights = shares(&ratios);
        if round + 1 >= knob("LEAST", 2.0) as usize && effective(&weights) >= enough {
            break;
        }
        let tempered = tempered(&ratios, (knob("TEMPER", 4.0) * peak.len() as f64).min(ratios.len() as f64 / 2.0));
        proposal = Mixture::fitted_to(
            &resampled(&draws, &tempered),
            (round as f64 / knob("COMP", 2.0)).min(knob("MAXC", 4.0)) as usize,
            rng,
        )?;
        if round + 1 == rounds && effective(&weights) < 10.0 {
            weights = self::tempered(&ratios, 10.0);
        }
    }
    if knob("LOG", 0.0) > 0.0 {
        eprintln!("{} {:.1}", draws.len(), effective(&weights));
    }
    let deviation = |(axis, range): (usize, &crate::Range)| {
        let values = || draws.iter().zip(&weights).map(|(draw, weight)| (range.value(draw.point[axis]), weight));
        let mean: f64 = values().map(|(value, weight)| value * weight).sum();
        values().map(|(value, weight)| weight * (value - mean).powi(2)).sum::<f64>().sqrt()
    };
    Some(free.iter().enumerate().map(deviation).collect())
}

/// The effective number of draws that have these weights.
fn effective(weights: &[f64]) -> f64 {
    weights.iter().map(|weight| weight * weight).sum::<f64>().recip()
}

/// The weights for these log ratios, flattened until they leave the `wanted` number of effective draws.
fn tempered(ratios: &[f64], wanted: f64) -> Vec<f64> {
    let (mut power, mut weights) = (1.0, shares(ratios));
    while effective(&weights) < wanted {
        power *= 0.7;
        weights = shares(&Vec::from_iter(ratios.iter().map(|ratio| power * ratio)));
    }
    weights
}

/// Points at even steps through the weights, as columns.
fn resampled(draws: &[Draw], weights: &[f64]) -> DMatrix<f64> {
    const POINTS: f64 = 150.0;
    let (mut points, mut sum) = (vec![], 0.0);
    for (draw, weight) in draws.iter().zip(weights) {
        sum += weight;
        points.resize((sum * POINTS).round() as usize, draw.point.clone());
    }
    DMatrix::from_columns(&points)
}
