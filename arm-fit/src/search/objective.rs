//! What a search sees, and where it ends.

use crate::Range;

/// A sum of terms to maximise, over a position from 0 to 1 for each free parameter.
///
/// Searches change the last parameters most often, so those should be the cheapest to change.
pub trait Objective {
    /// The free parameters.
    fn free(&self) -> &[Range];

    /// The sum at these positions; -∞ where the model cannot be run.
    fn evaluate(&mut self, positions: &[f64]) -> f64;

    /// The terms of the last finite sum: each trial's log-likelihood.
    fn terms(&self) -> &[f64];

    /// Whether these positions are within all limits. Past a limit on a product, a search sees the sum that is on it.
    fn admits(&self, positions: &[f64]) -> bool {
        is_within_limits(positions)
    }
}

pub(crate) fn is_within_limits(positions: &[f64]) -> bool {
    positions.iter().all(|position| (0.0..=1.0).contains(position))
}

/// Where a search ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Peak {
    /// The position of each free parameter.
    pub positions: Vec<f64>,
    /// The objective there.
    pub log_likelihood: f64,
    /// Whether the search stopped because it could gain no more.
    pub converged: bool,
}

impl Peak {
    /// The objective at `positions`, which no search has ended on yet.
    pub fn at(objective: &mut impl Objective, positions: Vec<f64>) -> Self {
        Self { log_likelihood: objective.evaluate(&positions), positions, converged: false }
    }

    /// The greatest difference from `positions` on any parameter.
    pub(super) fn distance(&self, positions: &[f64]) -> f64 {
        self.positions.iter().zip(positions).fold(0.0, |most, (a, b)| f64::max(most, (a - b).abs()))
    }
}

/// Sorts the highest first, keeping the order of equals.
pub(super) fn rank(peaks: &mut [Peak]) {
    peaks.sort_by(|a, b| b.log_likelihood.total_cmp(&a.log_likelihood));
}

/// `positions`, with one of them changed.
pub(super) fn moved_to(positions: &[f64], axis: usize, position: f64) -> Vec<f64> {
    let mut positions = positions.to_vec();
    positions[axis] = position;
    positions
}
