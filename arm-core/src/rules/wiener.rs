//! The time that a diffusion takes to leave an interval from its middle.

use core::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::quadrature::likeliest_time;
use super::{Bell, Density, Elapsed};
use crate::Scalar;

/// A diffusion with unit noise from 0 to ± `threshold`, whose drift is normal from trial to trial.
#[derive(Clone, Copy, Debug)]
pub struct Wiener<T> {
    /// The mean drift toward the boundary in question.
    pub drift: T,
    /// The distance to each boundary.
    pub threshold: T,
    /// The drift's SD.
    pub drift_sd: T,
}

/// The density of leaving by one boundary with no drift.
///
/// The series of images and the Fourier series have the same form, `Σ (-1)^k (2k + 1) q^(k (k + 1) / 2)`. Each is used
/// where its q is below exp(-2π), so that three terms are exact to rounding and none cancels.
#[inline(always)]
pub(super) fn driftless<T: Scalar>(elapsed: &Elapsed<T>, threshold: T) -> Density<T> {
    let (one, square) = (threshold.lit(1.0), threshold * threshold);
    let (haste, inverse) = (square * elapsed.rate(), one / square);
    let (is_early, delay) = (one.lit(FRAC_PI_2).less(haste), elapsed.time * inverse * one.lit(PI * PI));
    let late = Density { factor: inverse * one.lit(FRAC_PI_4), exponent: delay * one.lit(-0.125) };
    let first = Density::select(is_early, elapsed.density(one.lit(0.0), threshold), late);
    let q = (-T::select(is_early, haste * one.lit(4.0), delay)).max(one.lit(-50.0)).exp();
    Density { factor: first.factor * (q * q).mul_add(one.lit(5.0), one.lit(-3.0)).mul_add(q, one), ..first }
}

impl<T: Scalar<Lane = f64>> Wiener<T> {
    /// `1 / (1 + drift_sd² t)`: how far the variation of the drift has damped its mean's effect.
    #[inline(always)]
    fn damping(&self, elapsed: &Elapsed<T>) -> T {
        let one = self.drift.lit(1.0);
        one / (self.drift_sd * self.drift_sd).mul_add(elapsed.time, one)
    }

    /// The density of leaving by the boundary now.
    #[inline(always)]
    pub fn density(&self, elapsed: &Elapsed<T>) -> Density<T> {
        let Self { drift, threshold, drift_sd } = *self;
        let (damping, reach) = (self.damping(elapsed), drift_sd * threshold);
        let gain = reach.mul_add(reach, drift * (threshold + threshold - drift * elapsed.time));
        let Density { factor, exponent } = driftless(elapsed, threshold);
        Density { factor: factor * damping.sqrt(), exponent: (gain * damping).mul_add(drift.lit(0.5), exponent) }
    }

    /// The shape in log time of the density, for paths whose drift is about `drift`.
    #[inline(always)]
    fn bell(&self, drift: T) -> Bell<T> {
        let square = self.threshold * self.threshold;
        // The other boundary takes paths away as this much drift would.
        let leak = drift.lit(FRAC_PI_2 * FRAC_PI_2) / square;
        let fastest = self.drift_sd.mul_add(drift.lit(3.0), self.drift.abs());
        Bell::of_diffusions(
            likeliest_time(drift.mul_add(drift, leak), square),
            fastest.mul_add(fastest, leak),
            square,
            2,
        )
    }

    /// The log probability of leaving by the boundary at any time; `None` if the quadrature would not end.
    #[inline(always)]
    pub fn log_choice_probability(&self) -> Option<T> {
        // Of the paths that go against the drift, most have drawn a weaker one.
        let (zero, pull) = (self.drift.lit(0.0), (self.threshold + self.threshold) * self.drift_sd * self.drift_sd);
        self.bell(self.drift.max((self.drift + pull).min(zero))).log_integral(
            #[inline(always)]
            |time| self.density(&Elapsed::new(time)),
        )
    }

    /// The log probability of not having left yet; likewise. It integrates the time still to come, so nothing cancels.
    #[inline(always)]
    pub fn log_survival(&self, elapsed: &Elapsed<T>) -> Option<T> {
        let (zero, toward) = (self.drift.lit(0.0), Self { drift: self.drift.abs(), ..*self });
        let Bell { peak, step } = toward.bell(toward.drift);
        let (left, leak) = (toward.drift * self.damping(elapsed), zero.lit(FRAC_PI_2) / self.threshold);
        let wait = (peak - elapsed.time).max(zero) + (zero.lit(2.0) / left.mul_add(left, leak * leak)).min(peak);
        let log = Bell { peak: wait, step }.log_integral(
            #[inline(always)]
            |wait| {
                let later = Elapsed::new(elapsed.time + wait);
                let against = (toward.drift * self.threshold * self.damping(&later) * zero.lit(-2.0)).exp();
                let density = toward.density(&later);
                Density { factor: density.factor.mul_add(against, density.factor), ..density }
            },
        )?;
        Some(T::select(elapsed.started, log, zero))
    }
}
