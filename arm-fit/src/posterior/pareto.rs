//! The generalised Pareto distribution, which smooths the largest importance ratios.

use arm_std::statistics::shares;
use libm::{expm1, log, log1p};

/// A generalised Pareto distribution that starts at 0.
pub(super) struct Pareto {
    /// k: the greater, the heavier the tail.
    pub shape: f64,
    scale: f64,
}

impl Pareto {
    /// The estimate of Zhang & Stephens (2009) from rising positive values, with the shape drawn toward 0.5 as if by
    /// ten more values (Vehtari et al., 2024). There is none from under five.
    pub fn fitted_to(values: &[f64]) -> Option<Self> {
        let (count, greatest) = (values.len() as f64, values.get(4..)?.last()?);
        let quartile = values[(values.len() + 2) / 4 - 1];
        let shape = |rate: f64| values.iter().map(|value| log1p(-rate * value)).sum::<f64>() / count;

        let nodes = 30 + values.len().isqrt();
        let rate = |node| greatest.recip() + (1.0 - (nodes as f64 / (node as f64 + 0.5)).sqrt()) / (3.0 * quartile);
        let rates: Vec<_> = (0..nodes).map(rate).collect();
        let profile = |&rate: &f64| {
            let shape = shape(rate);
            count * (log(-rate / shape) - shape - 1.0)
        };
        let weights = shares(&rates.iter().map(profile).collect::<Vec<_>>());
        let rate: f64 = rates.iter().zip(weights).map(|(rate, weight)| rate * weight).sum();

        let shape = shape(rate);
        let fitted = Self { shape: (count * shape + 5.0) / (count + 10.0), scale: -shape / rate };
        (fitted.shape.is_finite() && fitted.scale > 0.0).then_some(fitted)
    }

    /// The value below which this share lies.
    pub fn quantile(&self, share: f64) -> f64 {
        let exponential = -log1p(-share);
        self.scale * if self.shape == 0.0 { exponential } else { expm1(self.shape * exponential) / self.shape }
    }
}
