//! The scaled complementary error function, `erfcx(x) = exp(x²) erfc(x)`, for x >= 0.
//!
//! It is one rational function with positive coefficients, so it needs no branch.

use crate::erfcx_fit::Rational;
use crate::{Real, Scalar};

pub const FRAC_1_SQRT_PI: f64 = core::f64::consts::FRAC_2_SQRT_PI / 2.0;

/// `erfcx(x)` and its fall `erfcx(x) - erfcx(x + gap)`, for x, gap >= 0.
///
/// Subtracting two values would cancel at a small gap. Horner's rule instead carries each polynomial's divided
/// difference, which costs the same as a second value.
#[inline(always)]
pub fn erfcx_and_fall<T: Scalar>(x: T, gap: T) -> (T, T) {
    let Rational { terms, cap } = T::Lane::ERFCX;
    let (x, gap) = (x.min(x.splat(cap)), gap.min(x.splat(cap)));
    let far = x + gap;
    let (mut top, mut top_slope) = (x.splat(terms[1][0]), x.lit(0.0));
    let mut bottom_slope = x.splat(terms[0][1]);
    let mut bottom = bottom_slope.mul_add(x, x.splat(terms[1][1]));
    for &[above, below] in &terms[2..] {
        top_slope = top_slope.mul_add(far, top);
        top = top.mul_add(x, x.splat(above));
        bottom_slope = bottom_slope.mul_add(far, bottom);
        bottom = bottom.mul_add(x, x.splat(below));
    }
    let value = top / bottom;
    (value, gap * value.mul_add(bottom_slope, -top_slope) / gap.mul_add(bottom_slope, bottom))
}

/// `erfcx(x)` for x >= 0.
#[inline(always)]
pub fn erfcx<T: Scalar>(x: T) -> T {
    erfcx_and_fall(x, x.lit(0.0)).0
}

/// `exp(x²)` times the integral of erfc from x on: `1/√π - x erfcx x`, or its asymptotic series where that cancels.
#[inline(always)]
pub fn scaled_ierfc<T: Scalar>(x: T, erfcx: T) -> T {
    let u = x.lit(0.5) / (x * x);
    let series = u * u.mul_add(u.mul_add(u.mul_add(x.lit(-105.0), x.lit(15.0)), x.lit(-3.0)), x.lit(1.0));
    T::select(x.lit(100.0).less(x), series * x.lit(FRAC_1_SQRT_PI), (-x).mul_add(erfcx, x.lit(FRAC_1_SQRT_PI)))
}
