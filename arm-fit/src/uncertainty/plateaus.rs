//! Places far from the maximum that fit nearly as well, as when a kernel so narrow that each stimulus stands alone does.

use libm::log;

use super::curvature::Shape;
use crate::search::{Objective, climb_along};

/// The step along a profile, in positions.
const STEP: f64 = 0.2;
/// A peak that is narrower than this in positions has no plateau within reach.
const SHARP: f64 = 0.004;
/// A profile is left once it has fallen by this much.
const HOPELESS: f64 = 25.0;
/// The logarithms of the least mass that counts, and of the least share of a variance, beside the maximum's.
const LEAST_MASS: f64 = -9.0;
const LEAST_VARIANCE: f64 = -4.0;

/// The log density of the default priors at these positions.
pub(super) fn ln_prior(objective: &impl Objective, positions: &[f64]) -> f64 {
    let each = objective.free().iter().zip(positions);
    each.map(|(range, &at)| range.prior().ln_density(range.value(at)) + log(range.slope(at).abs())).sum()
}

/// Follows the profile likelihood of each parameter of learning toward its wider values, and gives the points on it
/// that could add much to that parameter's variance.
pub(super) fn plateaus(objective: &mut impl Objective, peak: &[f64], shape: &Shape) -> Vec<Vec<f64>> {
    let (top, mut found) = (objective.evaluate(peak), vec![]);
    for (axis, range) in objective.free().to_vec().iter().enumerate().filter(|(_, range)| range.terrain.shapes()) {
        let sd = shape.factor.row(axis).norm();
        let step = STEP.copysign(range.slope(1.0).abs() - range.slope(0.0).abs());
        let mut here = peak.to_vec();
        while sd > SHARP && (0.0..=1.0).contains(&(here[axis] + step / 4.0)) {
            here[axis] = (here[axis] + step).clamp(0.01, 0.99);
            let others = (0..peak.len()).filter(|&other| other != axis).collect();
            let there = climb_along(objective, &here, others, 0.3, &[]);
            let (fall, distance) = (top - there.log_likelihood, range.value(here[axis]) - range.value(peak[axis]));
            here = there.positions;
            let ln_mass = ln_prior(objective, &here) - ln_prior(objective, peak) - fall;
            let is_far = (here[axis] - peak[axis]).abs() > 3.0 * sd;
            if is_far
                && ln_mass > LEAST_MASS
                && ln_mass + 2.0 * log((distance / (sd * range.slope(peak[axis]))).abs()) > LEAST_VARIANCE
            {
                found.push(here.clone());
            }
            if fall > HOPELESS {
                break;
            }
        }
    }
    found
}
