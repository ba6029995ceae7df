//! The spread of the likelihood's mass, by adaptive multiple importance sampling (Cornuet et al., 2012).
//!
//! Each round draws from a mixture that is fitted to the weighted draws so far, and all draws are then weighed against
//! all rounds' mixtures together.

use arm_std::statistics::shares;
use libm::log;
use nalgebra::{DMatrix, DVector};
use rand::Rng;

use super::log_sum::LogSum;
use super::mixture::Mixture;
use super::plateaus::ln_prior;
use crate::Range;
use crate::search::Objective;

/// The draws in a round, for each parameter, and the most rounds.
const DRAWS: usize = 12;
const ROUNDS: usize = 16;
/// The effective draws that are enough, and those that every parameter's variance must rest on.
const ENOUGH: f64 = 30.0;
const FEWEST: f64 = 10.0;
/// The effective draws, for each parameter, to which the next mixture is fitted.
const FITTED: usize = 4;
const MOST_COMPONENTS: usize = 4;
/// The share of the mass at each end that counts as a remote tail.
const TAIL: f64 = 0.003;

/// A point, with the logarithms of the mass there and of how densely all rounds so far have drawn there.
struct Draw {
    point: DVector<f64>,
    ln_mass: f64,
    density: LogSum,
}

#[derive(Default)]
struct Sample {
    draws: Vec<Draw>,
    /// Each round's mixture, and the logarithm of its number of draws.
    rounds: Vec<(Mixture, f64)>,
}

/// The SD of each free parameter's value, under the likelihood and the default priors. The first draws are about the
/// `places`, each with the Cholesky factor of its spread, of which the first is the maximum.
///
/// There is none where a remote tail would more than double it, since no one number then describes the spread.
pub(super) fn deviations(
    objective: &mut impl Objective,
    places: Vec<(Vec<f64>, DMatrix<f64>)>,
    rng: &mut impl Rng,
) -> Option<Vec<Option<f64>>> {
    let (free, count, mut sample) = (objective.free().to_vec(), places.len(), Sample::default());
    let first = places.into_iter().enumerate().map(|(index, (centre, factor))| match index {
        // Wider than the curvature says, but less so in many dimensions, where few draws would then be near.
        0 => (count as f64 / 2.0, centre.into(), factor * (1.0 + 2.6 / (free.len() as f64).sqrt())),
        _ => (1.0, centre.into(), factor),
    });
    sample.extend(objective, Mixture::new(first), DRAWS * free.len() * count.min(MOST_COMPONENTS), rng)?;
    loop {
        let ratios = Vec::from_iter(sample.draws.iter().map(|draw| draw.ln_mass - draw.density.ln()));
        let (weights, round) = (tempered(&ratios, FEWEST), sample.rounds.len());
        let spreads = Vec::from_iter(free.iter().enumerate().map(|(axis, range)| sample.spread(range, axis, &weights)));
        let footing =
            |spread: &Spread| effective(spread.squares.iter().zip(&weights).map(|(square, weight)| square * weight));
        let worst = spreads.iter().min_by(|a, b| footing(a).total_cmp(&footing(b)))?;
        if round == ROUNDS || round > 1 && effective(shares(&ratios)) >= ENOUGH && footing(worst) >= FEWEST {
            return Some(spreads.iter().map(|it| (it.whole < 2.0 * it.without_tails).then_some(it.whole)).collect());
        }
        // The next draws go where the least certain variance comes from.
        let aim = Vec::from_iter(ratios.iter().zip(&worst.squares).map(|(ratio, square)| ratio + libm::log1p(*square)));
        let points = sample.resampled(&tempered(&aim, (FITTED * free.len()) as f64), 20 * free.len());
        let mixture = Mixture::fitted_to(&points, (count + (round - 1) / 2).min(MOST_COMPONENTS), rng)?;
        sample.extend(objective, mixture, DRAWS * free.len(), rng)?;
    }
}

/// One parameter's SD, with and without its remote tails.
struct Spread {
    whole: f64,
    without_tails: f64,
    /// Each draw's squared distance from the mean, in the latter.
    squares: Vec<f64>,
}

impl Sample {
    /// Adds `count` draws from `mixture`, unless hardly any is possible.
    fn extend(
        &mut self,
        objective: &mut impl Objective,
        mixture: Mixture,
        count: usize,
        rng: &mut impl Rng,
    ) -> Option<()> {
        let (wanted, mut tried) = (self.draws.len() + count, 0);
        while self.draws.len() < wanted && tried < 100 * count {
            tried += 1;
            // A draw beyond a limit has no mass, and costs no likelihood.
            let Some(point) = Some(mixture.draw(rng)).filter(|point| objective.admits(point.as_slice())) else {
                continue;
            };
            let (ln_mass, mut density) =
                (objective.evaluate(point.as_slice()) + ln_prior(objective, point.as_slice()), LogSum::EMPTY);
            self.rounds.iter().for_each(|(earlier, ln_count)| density.add(earlier.ln_density(&point) + ln_count));
            self.draws.extend(ln_mass.is_finite().then_some(Draw { point, ln_mass, density }));
        }
        let ln_count = log(tried as f64);
        self.draws.iter_mut().for_each(|draw| draw.density.add(mixture.ln_density(&draw.point) + ln_count));
        self.rounds.push((mixture, ln_count));
        (self.draws.len() > 2).then_some(())
    }

    fn spread(&self, range: &Range, axis: usize, weights: &[f64]) -> Spread {
        let mut weighted =
            Vec::from_iter(self.draws.iter().map(|draw| range.value(draw.point[axis])).zip(weights.iter().copied()));
        let values = Vec::from_iter(weighted.iter().map(|pair| pair.0));
        weighted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut below, mut ends) = (0.0, [weighted[0].0; 2]);
        for &(value, weight) in &weighted {
            ends = [if below <= TAIL { value } else { ends[0] }, if below < 1.0 - TAIL { value } else { ends[1] }];
            below += weight;
        }
        let moments = |[low, high]: [f64; 2]| {
            let mean: f64 = weighted.iter().map(|(value, weight)| value.clamp(low, high) * weight).sum();
            let variance: f64 =
                weighted.iter().map(|(value, weight)| (value.clamp(low, high) - mean).powi(2) * weight).sum();
            (mean, variance.max(f64::MIN_POSITIVE).sqrt())
        };
        let ((mean, without_tails), (_, whole)) = (moments(ends), moments([f64::MIN, f64::MAX]));
        let squares =
            values.iter().map(|value| ((value.clamp(ends[0], ends[1]) - mean) / without_tails).powi(2)).collect();
        Spread { whole, without_tails, squares }
    }

    /// So many points at even steps through the weights, as columns.
    fn resampled(&self, weights: &[f64], count: usize) -> DMatrix<f64> {
        let (mut points, mut sum) = (vec![], 0.0);
        for (draw, weight) in self.draws.iter().zip(weights) {
            sum += weight;
            points.resize((sum * count as f64).round() as usize, draw.point.clone());
        }
        DMatrix::from_columns(&points)
    }
}

/// The effective number of draws that have these shares of the weight.
fn effective(weights: impl IntoIterator<Item = f64>) -> f64 {
    weights.into_iter().map(|weight| weight * weight).sum::<f64>().recip()
}

/// The weights for these log ratios, flattened until they leave the `wanted` effective draws, or half of all.
fn tempered(ratios: &[f64], wanted: f64) -> Vec<f64> {
    let (mut power, mut weights) = (1.0, shares(ratios));
    while effective(weights.iter().copied()) < wanted.min(ratios.len() as f64 / 2.0) {
        power *= 0.7;
        weights = shares(&Vec::from_iter(ratios.iter().map(|ratio| power * ratio)));
    }
    weights
}
