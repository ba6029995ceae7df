//! Stimuli as standard scores.

use crate::Subject;
use crate::data::Unit;

/// Each dimension that varies, with its unit.
pub(super) struct StandardScores(Vec<(usize, Unit)>);

impl StandardScores {
    pub fn new(subject: &Subject) -> Self {
        let units = subject.units();
        Self(subject.varying_dimensions().into_iter().map(|dimension| (dimension, units[dimension])).collect())
    }

    /// Scores from 0 at the least stimulus to 1 at the greatest.
    pub fn of_range(subject: &Subject) -> Self {
        let own = Self::new(subject).0.into_iter();
        Self(own.map(|(dimension, unit)| (dimension, Unit { mean: 0.0, sd: 1.0, ..unit })).collect())
    }

    /// How many numbers [`Self::coded`] gives.
    pub fn dimensions(&self) -> usize {
        self.0.len().max(1)
    }

    /// The scores of `stimulus`. Where no dimension varies, all stimuli are one.
    pub fn coded(&self, stimulus: &[f64]) -> Vec<f64> {
        self.of(stimulus).chain(self.0.is_empty().then_some(0.0)).collect()
    }

    /// The score of `stimulus` on each dimension that varies.
    pub fn of(&self, stimulus: &[f64]) -> impl Iterator<Item = f64> {
        self.0.iter().map(|&(dimension, unit)| unit.score(stimulus[dimension]))
    }
}
