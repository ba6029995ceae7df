//! Whether the data tell a model from the winner.

use super::TTest;
use crate::Fit;

/// The least difference in a criterion, over all subjects, that is very strong evidence (Kass & Raftery, 1995).
const VERY_STRONG: f64 = 10.0;
/// The one-sided level at which subjects must agree.
const LEVEL: f64 = 0.05;

/// Whether the model in the place `rival` is clearly worse than that in the place `winner`, given each subject's fits.
pub(super) fn is_ruled_out(fits: &[Vec<Fit>], winner: usize, rival: usize) -> bool {
    let all_trials: usize = fits.iter().map(|own| own[winner].trials).sum();
    let gap = |own: &Vec<Fit>| {
        // Where models mimic each other, only the price of a parameter decides. The rival pays AIC's or gains BIC's.
        let extra = own[rival].parameters() as f64 - own[winner].parameters() as f64;
        let price = if extra > 0.0 { 2.0 } else { libm::log(all_trials as f64) };
        2.0 * (own[winner].log_likelihood - own[rival].log_likelihood) + extra * price
    };
    let gaps = Vec::from_iter(fits.iter().map(gap));
    let agree = gaps.iter().all(|&gap| gap > 0.0) || TTest::new(&gaps).is_some_and(|test| test.p / 2.0 < LEVEL);
    agree && gaps.iter().sum::<f64>() > VERY_STRONG
}
