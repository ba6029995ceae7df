//! The standard normal distribution, accurate in both tails.

use core::f64::consts::FRAC_1_SQRT_2;

use crate::Scalar;
use crate::erfcx::erfcx;

/// 1 / √2π.
const PEAK: f64 = 0.398_942_280_401_432_7;

/// The standard normal distribution at one value z.
#[derive(Clone, Copy)]
pub struct Normal<T> {
    z: T,
    /// exp(-z² / 2).
    bell: T,
    /// The smaller tail over `bell`.
    scaled_tail: T,
}

impl<T: Scalar> Normal<T> {
    /// The distribution at `z`.
    #[inline(always)]
    pub fn at(z: T) -> Self {
        let scaled_tail = erfcx(z.abs() * z.lit(FRAC_1_SQRT_2)) * z.lit(0.5);
        Self { z, bell: (z * z * z.lit(-0.5)).exp(), scaled_tail }
    }

    /// The distribution at -z.
    #[inline(always)]
    pub fn mirrored(self) -> Self {
        Self { z: -self.z, ..self }
    }

    /// Φ(z), over `bell` where z is negative: there the product may underflow.
    #[inline(always)]
    fn factor(self) -> (T::Mask, T) {
        let negative = self.z.less(self.z.lit(0.0));
        (negative, T::select(negative, self.scaled_tail, self.z.lit(1.0) - self.scaled_tail * self.bell))
    }

    /// The density φ(z).
    #[inline(always)]
    pub fn density(self) -> T {
        self.bell * self.z.lit(PEAK)
    }

    /// ln φ(z).
    #[inline(always)]
    pub fn log_density(self) -> T {
        (self.z * self.z).mul_add(self.z.lit(-0.5), self.z.lit(-0.918_938_533_204_672_8))
    }

    /// Φ(z).
    #[inline(always)]
    pub fn cdf(self) -> T {
        let (negative, factor) = self.factor();
        T::select(negative, factor * self.bell, factor)
    }

    /// ln Φ(z).
    #[inline(always)]
    pub fn log_cdf(self) -> T {
        let (negative, factor) = self.factor();
        factor.ln() + T::select(negative, self.z * self.z * self.z.lit(-0.5), self.z.lit(0.0))
    }

    /// The derivative of ln Φ(z), which is φ(z) / Φ(z).
    #[inline(always)]
    pub fn log_cdf_slope(self) -> T {
        let (negative, factor) = self.factor();
        T::select(negative, self.z.lit(PEAK), self.density()) / factor
    }
}
