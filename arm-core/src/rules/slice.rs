//! The standard normal distribution over an interval, however narrow or far out.

use core::f64::consts::FRAC_1_SQRT_2;

use super::Density;
use crate::Scalar;
use crate::erfcx::{FRAC_1_SQRT_PI, erfcx, scaled_ierfc};

/// The density at 0.
const PEAK: f64 = FRAC_1_SQRT_PI * FRAC_1_SQRT_2;

/// What the standard normal has between two points.
pub(super) struct Slice<T> {
    /// Its mean density there.
    pub height: Density<T>,
    /// How far its centre of mass is from the low end and from the high end, as shares of the width.
    pub shares: [T; 2],
}

/// A point z, with what lies beyond it on its side of 0, in units of `exp(-z² / 2)`.
#[derive(Clone, Copy)]
pub(super) struct Tail<T> {
    z: T,
    mass: T,
    /// The integral of the mass.
    moment: T,
}

impl<T: Scalar> Tail<T> {
    #[inline(always)]
    pub fn at(z: T) -> Self {
        let x = z.abs() * z.lit(FRAC_1_SQRT_2);
        let erfcx = erfcx(x);
        Self { z, mass: erfcx * z.lit(0.5), moment: scaled_ierfc(x, erfcx) * z.lit(FRAC_1_SQRT_2) }
    }

    /// 1 - Φ(z).
    #[inline(always)]
    pub fn above(self) -> Density<T> {
        let (zero, tail) =
            (self.z.lit(0.0), Density { factor: self.mass, exponent: self.z * self.z * self.z.lit(-0.5) });
        Density::select(zero.less(self.z), tail, Density { factor: zero.lit(1.0) - tail.value(), exponent: zero })
    }

    /// This point, or where the mask is set the mirror image of the `other`.
    #[inline(always)]
    fn or_mirrored(self, mask: T::Mask, other: Self) -> Self {
        Self {
            z: T::select(mask, -other.z, self.z),
            mass: T::select(mask, other.mass, self.mass),
            moment: T::select(mask, other.moment, self.moment),
        }
    }
}

impl<T: Scalar> Slice<T> {
    /// From `low` to `high`. Their difference may cancel or be 0, so it is given as the `width`.
    #[inline(always)]
    pub fn new(low: Tail<T>, high: Tail<T>, width: T) -> Self {
        let (zero, one, half) = (width.lit(0.0), width.lit(1.0), width * width.lit(0.5));
        // By symmetry the middle can be taken to be positive, so that the upper tail holds the small numbers.
        let (is_mirrored, middle) = ((low.z + half).less(zero), (low.z + half).abs());
        let (inner, outer) = (low.or_mirrored(is_mirrored, high), high.or_mirrored(is_mirrored, low));
        let (mut height, mut share) = Self::wide(inner, outer, middle, width);
        let is_narrow = (half * (middle + one)).less(width.lit(0.05));
        if T::any(is_narrow) {
            let narrow = Self::narrow(middle, half);
            (height, share) = (Density::select(is_narrow, narrow.0, height), T::select(is_narrow, narrow.1, share));
        }
        let (near, far) = (share.max(zero), one - share.min(one));
        Self { height, shares: [T::select(is_mirrored, far, near), T::select(is_mirrored, near, far)] }
    }

    /// The height, and the share from the `inner` end, from the tails beyond the two ends.
    #[inline(always)]
    fn wide(inner: Tail<T>, outer: Tail<T>, middle: T, width: T) -> (Density<T>, T) {
        let near = inner.z;
        let (zero, one, exponent) = (near.lit(0.0), near.lit(1.0), near * near * near.lit(-0.5));
        let fall = (-width * middle).exp();
        let (bell, straddles) = (exponent.exp(), near.less(zero));
        let across = one - bell * fall.mul_add(outer.mass, inner.mass);
        let mass = T::select(straddles, across, inner.mass - fall * outer.mass).max(near.lit(1e-100));
        let moment = T::select(
            straddles,
            bell * (one - fall) * near.lit(PEAK) - near * across,
            inner.moment - fall * width.mul_add(outer.mass, outer.moment),
        );
        let height = mass / width;
        (Density { factor: height, exponent: T::select(straddles, zero, exponent) }, moment / (mass * width))
    }

    /// The same where those tails cancel, by Hermite's series about the `middle`. The terms left out are below 1e-13.
    #[inline(always)]
    fn narrow(middle: T, half: T) -> (Density<T>, T) {
        // Each term is He_n(middle) half^n / n!. Over the interval the even ones have mass, and the odd ones moment.
        let (slope, bend) = (middle * half, half * half);
        let (mut last, mut term, mut mass, mut moment) = (half.lit(0.0), half.lit(1.0), half.lit(1.0), half.lit(0.0));
        for order in [1.0, 3.0, 5.0] {
            last = (slope * term - bend * last) * half.lit(1.0 / order);
            term = (slope * last - bend * term) * half.lit(1.0 / (order + 1.0));
            moment = last.mul_add(half.lit(0.5 / (order + 2.0)), moment);
            mass = term.mul_add(half.lit(1.0 / (order + 2.0)), mass);
        }
        let height = Density { factor: mass * half.lit(PEAK), exponent: middle * middle * half.lit(-0.5) };
        (height, half.lit(0.5) - moment / mass)
    }
}
