//! The units in which stimuli are standard scores.

use serde::{Deserialize, Serialize};

/// One dimension's least stimulus and range, and its mean and SD as shares of that range. Shares come first, so that no
/// stimulus is too large or too small to square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are described above")]
pub struct Unit {
    pub least: f64,
    pub range: f64,
    pub mean: f64,
    pub sd: f64,
}

impl Unit {
    /// That of some `values` between two ends. If those are equal, there is no score to give.
    pub(crate) fn new(values: impl Iterator<Item = f64> + Clone, (least, greatest): (f64, f64)) -> Self {
        if least == greatest {
            return Self { least, range: 1.0, mean: 0.0, sd: 1.0 };
        }
        let (count, shares) = (values.clone().count() as f64, values.map(|it| (it - least) / (greatest - least)));
        let mean = shares.clone().sum::<f64>() / count;
        let sd = (shares.map(|share| (share - mean).powi(2)).sum::<f64>() / count).sqrt();
        Self { least, range: greatest - least, mean, sd }
    }

    /// The standard score of `value`.
    pub(crate) fn score(self, value: f64) -> f64 {
        ((value - self.least) / self.range - self.mean) / self.sd
    }
}
