//! What passes from learning to the decision rule.

use arm_core::Scalar;

use crate::vector::{Column, MAX_WIDTH, zeros};

/// The evidence for each category on each trial.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// A padded column over the trials for each category.
    pub(crate) values: Column,
    pub(crate) stride: usize,
}

impl Evidence {
    /// No evidence for any category.
    pub fn new(trials: usize, categories: usize) -> Self {
        let stride = trials.max(1).next_multiple_of(MAX_WIDTH);
        Self { values: zeros(stride * categories), stride }
    }

    /// One category's evidence on each trial, and then its padding.
    #[inline(always)]
    pub fn column_mut(&mut self, category: usize) -> &mut [f64] {
        &mut self.values[category * self.stride..][..self.stride]
    }

    /// The evidence for each category on one trial.
    pub fn trial(&self, trial: usize) -> impl Iterator<Item = f64> {
        self.values.chunks_exact(self.stride).map(move |column| column[trial])
    }

    /// Sets the evidence for each category on one trial.
    #[inline(always)]
    pub fn set_trial(&mut self, trial: usize, evidence: &[f64]) {
        evidence.iter().enumerate().for_each(|(category, &value)| self.values[category * self.stride + trial] = value);
    }
}

/// The activation that a rule is given: the `evidence` plus the `baseline`, and no less than the `floor`.
#[inline(always)]
pub(super) fn activation<T: Scalar>(evidence: T, baseline: T, floor: T) -> T {
    // Unlike a maximum, this lets a NaN through to be refused.
    T::select((evidence + baseline).less(floor), floor, evidence + baseline)
}
