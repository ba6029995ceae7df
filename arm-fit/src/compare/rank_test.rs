//! The Kruskal-Wallis test.

use arm_std::statistics::{mean, ranks, variance};
use special::Gamma;

/// Kruskal and Wallis's test of whether independent groups differ in their ranks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankTest {
    /// The statistic, corrected for ties.
    pub chi_squared: f64,
    /// The degrees of freedom: one fewer than the groups that have values.
    pub df: usize,
    /// The p value.
    pub p: f64,
}

impl RankTest {
    /// The test, if two groups have values, one of them has several, and some values differ.
    pub fn new(groups: &[Vec<f64>]) -> Option<Self> {
        let (ranks, sizes) = (ranks(&groups.concat()), groups.iter().map(Vec::len).filter(|&size| size > 0));
        let df = Some(sizes.clone().count()).filter(|count| (2..ranks.len()).contains(count))? - 1;
        let (middle, variance) = (mean(ranks.iter().copied())?, variance(&ranks).filter(|&it| it > 0.0)?);
        let mut offsets = ranks.iter().map(|rank| rank - middle);
        let between = sizes.map(|size| offsets.by_ref().take(size).sum::<f64>().powi(2) / size as f64);
        let chi_squared = between.sum::<f64>() / variance;
        Some(Self { chi_squared, df, p: 1.0 - (chi_squared / 2.0).inc_gamma(df as f64 / 2.0) })
    }
}
