//! Stimuli in standard deviations from a subject's mean stimulus.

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The score of `stimulus` on each dimension that varies.
    pub fn of(&self, stimulus: &[f64]) -> impl Iterator<Item = f64> {
        self.0.iter().map(|&(dimension, [least, range, mean, sd])| ((stimulus[dimension] - least) / range - mean) / sd)
    }
}
