//! The Wald's density and tails at one moment (Eq. 10, 11).

use core::f64::consts::FRAC_2_SQRT_PI;

use super::Density;
use crate::Scalar;
use crate::erfcx::{erfcx, erfcx_and_fall};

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

    /// 1 / t.
    #[inline(always)]
    pub(super) fn rate(&self) -> T {
        (self.scale + self.scale) * self.scale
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
