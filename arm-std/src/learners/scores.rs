//! Stimuli in units that a subject's own stimuli set.

use crate::Subject;

/// Each dimension that varies, with its least stimulus, its range, and its mean and SD as shares of that. Shares come
/// first, so that no unit is too large or too small to square.
pub(super) struct StandardScores(Vec<(usize, [f64; 4])>);

impl StandardScores {
    pub fn new(subject: &Subject) -> Self {
        let (ranges, count) = (subject.ranges(), subject.len() as f64);
        let unit = |dimension: usize| {
            let (least, greatest) = ranges[dimension];
            let shares = subject.stimuli().map(move |stimulus| (stimulus[dimension] - least) / (greatest - least));
            let mean = shares.clone().sum::<f64>() / count;
            let sd = (shares.map(|share| (share - mean).powi(2)).sum::<f64>() / count).sqrt();
            (dimension, [least, greatest - least, mean, sd])
        };
        Self(subject.varying_dimensions().into_iter().map(unit).collect())
    }

    /// Scores from 0 at the least stimulus to 1 at the greatest.
    pub fn of_range(subject: &Subject) -> Self {
        Self(
            Self::new(subject)
                .0
                .into_iter()
                .map(|(dimension, [least, range, ..])| (dimension, [least, range, 0.0, 1.0]))
                .collect(),
        )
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
        self.0.iter().map(|&(dimension, [least, range, mean, sd])| ((stimulus[dimension] - least) / range - mean) / sd)
    }
}
