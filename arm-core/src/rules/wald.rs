//! The time that one accumulator takes to reach its threshold (Eq. 10, 11).

use rand_core::Rng;
use rand_distr::{Distribution, StandardNormal};

use super::{Density, Elapsed, Runner, uniform};
use crate::{Error, Parameter, Real, Scalar};

/// The standard normal and the uniform draw that decide a finishing time; `None` if the threshold is never reached.
#[inline(always)]
pub fn draw_variates(drift: f64, threshold: f64, rng: &mut (impl Rng + ?Sized)) -> Option<[f64; 2]> {
    let arrives = drift >= 0.0 || uniform(rng) < libm::exp(2.0 * drift * threshold);
    if arrives { Some([StandardNormal.sample(rng), uniform(rng)]) } else { None }
}

/// The finishing time that those draws give, by Michael, Schucany and Haas's (1976) method.
#[inline(always)]
pub fn finishing_time<T: Scalar>(drift: T, threshold: T, [normal, uniform]: [T; 2]) -> T {
    let (pull, noise) = (drift.abs() * threshold, normal.lit(0.5) * normal * normal);
    // The roots are θ² / sum and sum / drift². The textbook form of the smaller one cancels at small drifts.
    let sum = pull + noise + (noise * (noise + pull + pull)).sqrt();
    let larger = sum.less(uniform * (sum + pull));
    T::select(larger, sum, threshold * threshold) / T::select(larger, drift * drift, sum)
}

/// A finishing time; infinite if the threshold is never reached.
#[inline]
pub(super) fn draw_time(drift: f64, threshold: f64, rng: &mut (impl Rng + ?Sized)) -> f64 {
    draw_variates(drift, threshold, rng).map_or(f64::INFINITY, |variates| finishing_time(drift, threshold, variates))
}

/// The Wald (inverse Gaussian) distribution: when a diffusion with unit noise first reaches a threshold.
///
/// The drift may be zero or negative. Over times from 1e-4 to 1e4, drifts from -1 to 300 and thresholds from 0.05 to
/// 20, each logarithm is within 1e-10 x max(1, |value|) in `f64`, and 1e-4 x max(1, |value|) in `f32`.
///
/// ```
/// // At zero drift the survival function is erf(θ / √2t).
/// let wald = arm_core::Wald::new(0.0_f64, 1.0)?;
/// assert!((wald.log_survival(1.0).exp() - 0.682689492137).abs() < 1e-11);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Wald<T> {
    drift: T,
    threshold: T,
}

impl<T: Real> Wald<T> {
    /// The distribution for this drift and threshold.
    pub fn new(drift: T, threshold: T) -> Result<Self, Error> {
        Error::require(drift.is_finite(), "drift", "finite")?;
        Ok(Self { drift, threshold: Parameter::Threshold.check(threshold)? })
    }

    /// The log density at a finite `time`.
    pub fn log_density(&self, time: T) -> T {
        Elapsed::new(time).density(self.drift, self.threshold).ln()
    }

    /// The log probability of finishing by a finite `time`.
    pub fn log_cdf(&self, time: T) -> T {
        Elapsed::new(time).cdf(self.drift, self.threshold).ln()
    }

    /// The log probability of not finishing by a finite `time`.
    pub fn log_survival(&self, time: T) -> T {
        Elapsed::new(time).survival(self.drift, self.threshold).ln()
    }

    /// An exact draw. With a negative drift the threshold may never be reached, and the draw is then infinite.
    pub fn draw(&self, rng: &mut (impl Rng + ?Sized)) -> T {
        T::from_f64(draw_time(self.drift.to_f64(), self.threshold.to_f64(), rng))
    }
}

impl<T: Scalar> Wald<T> {
    /// The distribution for values that have been checked already, such as a vector of them.
    #[inline(always)]
    pub fn unchecked(drift: T, threshold: T) -> Self {
        Self { drift, threshold }
    }
}

impl<T: Scalar> Runner<T> for Wald<T> {
    #[inline(always)]
    fn density(&self, elapsed: &Elapsed<T>) -> Density<T> {
        elapsed.density(self.drift, self.threshold)
    }

    #[inline(always)]
    fn survival(&self, elapsed: &Elapsed<T>) -> Density<T> {
        elapsed.survival(self.drift, self.threshold)
    }

    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self::unchecked(T::select(mask, yes.drift, no.drift), T::select(mask, yes.threshold, no.threshold))
    }
}
