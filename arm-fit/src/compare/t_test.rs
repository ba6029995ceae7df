//! Student's t test.

use arm_std::statistics::{mean, variance};
use special::Beta;

/// Student's test of a mean against 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TTest {
    /// The mean.
    pub mean: f64,
    /// The mean over its standard error.
    pub t: f64,
    /// The degrees of freedom.
    pub df: usize,
    /// The two-sided p value.
    pub p: f64,
}

impl TTest {
    /// The test, if at least two of the values differ.
    pub fn new(values: &[f64]) -> Option<Self> {
        let (mean, sd) = (mean(values.iter().copied())?, variance(values).filter(|&it| it > 0.0)?.sqrt());
        let (t, df) = (mean / sd * (values.len() as f64).sqrt(), values.len() - 1);
        let half = df as f64 / 2.0;
        Some(Self { mean, t, df, p: (half / (half + t * t / 2.0)).inc_beta(half, 0.5, half.ln_beta(0.5)) })
    }
}
