//! The time that one accumulator takes to reach its threshold (Eq. 10, 11).

use core::f64::consts::FRAC_2_SQRT_PI;

use rand_core::Rng;
use rand_distr::{Distribution, StandardNormal};

use super::{Density, uniform};
use crate::erfcx::{erfcx, erfcx_and_fall};
use crate::{Error, Parameter, Real, Scalar};

/// A decision time t, with the terms that all accumulators share.
///
/// Its formulas are written in `a = (drift t - threshold) / √2t` and `b = (drift t + threshold) / √2t`.
#[derive(Clone, Copy)]
pub struct Elapsed<T: Scalar> {
    pub(super) time: T,
    pub(super) started: T::Mask,
    /// 1 / √2t.
    pub(super) scale: T,
}

impl<T: Scalar> Elapsed<T> {
    /// At `time <= 0` no accumulator has finished.
    #[inline(always)]
    pub fn new(time: T) -> Self {
        let started = time.lit(0.0).less(time);
        let time = time.max(time.lit(1e-20));
        Self { time, started, scale: (time.lit(0.5) / time).sqrt() }
    }

    #[inline(always)]
    pub(super) fn lead(&self, drift: T, threshold: T) -> T {
        drift.mul_add(self.time, -threshold) * self.scale
    }

    /// The density of finishing now, `θ / √(2π t³) exp(-a²)`.
    #[inline(always)]
    pub fn density(&self, drift: T, threshold: T) -> Density<T> {
        let a = self.lead(drift, threshold);
        Density {
            factor: threshold * a.lit(FRAC_2_SQRT_PI) * self.scale * (self.scale * self.scale),
            exponent: T::select(self.started, -a * a, a.lit(f64::NEG_INFINITY)),
        }
    }

    /// The probability of not having finished yet.
    #[inline(always)]
    pub fn survival(&self, drift: T, threshold: T) -> Density<T> {
        let rising = self.rising_survival(drift.abs(), threshold);
        let falling = drift.less(drift.lit(0.0));
        if !T::any(falling) {
            return rising;
        }
        // A negative drift arrives with probability exp(2 drift θ), and then takes as long as a positive one.
        let arrives = (drift.lit(-2.0) * drift.abs() * threshold).exp();
        let factor = arrives.mul_add(rising.value(), drift.lit(1.0) - arrives).max(drift.lit(1e-37));
        Density::select(falling, Density { factor, exponent: drift.lit(0.0) }, rising)
    }

    /// As printed, `exp(2 drift θ)` overflows and the two terms cancel. In erfcx neither happens:
    /// `exp(-a²) (erfcx a - erfcx b) / 2` for a > 0, and `erf |a| + exp(-a²) (erfcx |a| - erfcx b) / 2` otherwise.
    #[inline(always)]
    fn rising_survival(&self, drift: T, threshold: T) -> Density<T> {
        let (zero, one) = (drift.lit(0.0), drift.lit(1.0));
        let a = self.lead(drift, threshold);
        let gap = (drift * self.time).min(threshold) * (self.scale + self.scale);
        let (near, fall) = erfcx_and_fall(a.abs(), gap);
        let (half_fall, exponent) = (fall * a.lit(0.5), -a * a);
        let bell = exponent.exp();
        // Near 0, `1 - exp(-a²) erfcx |a|` cancels; this lower bound on erf is tight there.
        let erf = (-bell).mul_add(near, one).max(a.abs() * a.lit(FRAC_2_SQRT_PI) * bell);
        let early = Density { factor: bell.mul_add(half_fall, erf), exponent: zero };
        Density::select(zero.less(a), Density { factor: half_fall, exponent }, early)
    }

    /// The probability of having finished.
    #[inline(always)]
    pub fn cdf(&self, drift: T, threshold: T) -> Density<T> {
        let (zero, speed) = (drift.lit(0.0), drift.abs());
        let (a, b) = (self.lead(speed, threshold), self.lead(speed, -threshold));
        // While a <= 0 the CDF may be tiny, and `1 - survival` would cancel.
        let early = Density { factor: (erfcx(a.abs()) + erfcx(b)) * a.lit(0.5), exponent: -a * a };
        let late = Density { factor: a.lit(1.0) - self.rising_survival(speed, threshold).value(), exponent: zero };
        let arrives = T::select(self.started, (drift - speed) * threshold, a.lit(f64::NEG_INFINITY));
        Density::select(zero.less(a), late, early).times(Density::from_ln(arrives))
    }
}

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
