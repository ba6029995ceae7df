//! Means, percentiles, slopes and the t test.

use special::Beta;

/// The mean, if there are any values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The mean and the standard deviation, if there are at least two values.
pub(super) fn mean_and_sd(values: &[f64]) -> Option<(f64, f64)> {
    let centre = mean(values.iter().copied()).filter(|_| values.len() > 1)?;
    Some((
        centre,
        (values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt(),
    ))
}

/// The least value that `percent` of the values do not exceed.
pub(super) fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get((values.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

/// The least-squares slope of y on x, if there are at least three points.
pub(super) fn slope(points: &[(f64, f64)]) -> Option<f64> {
    let (x, y) = (mean(points.iter().map(|point| point.0))?, mean(points.iter().map(|point| point.1))?);
    let products = points.iter().map(|point| (point.0 - x) * (point.1 - y)).sum::<f64>();
    (points.len() >= 3).then(|| products / points.iter().map(|point| (point.0 - x).powi(2)).sum::<f64>())
}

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
        let (mean, sd) = mean_and_sd(values).filter(|&(_, sd)| sd > 0.0)?;
        let (t, df) = (mean / sd * (values.len() as f64).sqrt(), values.len() - 1);
        let half = df as f64 / 2.0;
        Some(Self { mean, t, df, p: (half / (half + t * t / 2.0)).inc_beta(half, 0.5, half.ln_beta(0.5)) })
    }
}
