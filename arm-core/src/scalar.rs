//! The arithmetic that every formula is written against.

use core::fmt::Debug;
use core::ops::Neg;

use num_traits::{NumAssignOps, NumOps};

use crate::erfcx_fit::{DOUBLE, Rational, SINGLE};

/// A number, or a vector of numbers that are worked on side by side.
///
/// A vector may carry proof that the CPU supports it, so constants are made from an existing value: `x.lit(0.5)`.
pub trait Scalar: Copy + NumOps + Neg<Output = Self> {
    /// The type of one lane.
    type Lane: Real;
    /// The result of a comparison.
    type Mask: Copy;

    /// `value` in every lane.
    fn splat(self, value: Self::Lane) -> Self;
    /// `self * factor + term`, fused or not.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// e to this power. A vector may give a negligible positive number where the result would underflow.
    fn exp(self) -> Self;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// Where `self < other`.
    fn less(self, other: Self) -> Self::Mask;
    /// `yes` where the mask is set, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Whether the mask is set in any lane.
    fn any(mask: Self::Mask) -> bool;

    /// The constant `value`.
    #[inline(always)]
    fn lit(self, value: f64) -> Self {
        self.splat(Real::from_f64(value))
    }

    /// Runs `work`, an `#[inline(always)]` closure. A vector compiles it once, as a function of its own with the CPU's
    /// vector instructions: long formulas inlined at every use take minutes to compile.
    #[inline(always)]
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The greater of the two.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.less(self), self, other)
    }

    /// The lesser of the two.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.less(other), self, other)
    }
}

/// `f32` or `f64`. Their functions come from `libm` and nothing is fused, so every platform gives the same bits.
pub trait Real: Scalar<Lane = Self, Mask = bool> + NumAssignOps + PartialOrd + Debug + Default + 'static {
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;
    /// Positive infinity.
    const INFINITY: Self;
    /// The rational fit to erfcx at this precision.
    const ERFCX: Rational<Self>;

    /// The nearest value to `value`.
    fn from_f64(value: f64) -> Self;
    /// The nearest value to `count`.
    fn from_count(count: usize) -> Self;
    /// The same value as an `f64`.
    fn to_f64(self) -> f64;
    /// The whole part, or 0 for a negative number.
    fn to_count(self) -> usize;
    /// `self` to the power `exponent`, with 0⁰ = 1.
    fn pow(self, exponent: Self) -> Self;

    /// Neither infinite nor NaN.
    #[inline]
    fn is_finite(self) -> bool {
        self.abs() < Self::INFINITY
    }
}

macro_rules! real {
    ($type:ty, $erfcx:expr) => {
        impl Scalar for $type {
            type Lane = Self;
            type Mask = bool;

            #[inline(always)]
            fn splat(self, value: Self) -> Self {
                value
            }
            #[inline(always)]
            fn mul_add(self, factor: Self, term: Self) -> Self {
                self * factor + term
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$type>::abs(self)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                libm::Libm::<$type>::sqrt(self)
            }
            #[inline(always)]
            fn exp(self) -> Self {
                libm::Libm::<$type>::exp(self)
            }
            #[inline(always)]
            fn ln(self) -> Self {
                libm::Libm::<$type>::log(self)
            }
            #[inline(always)]
            fn less(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
            #[inline(always)]
            fn any(mask: bool) -> bool {
                mask
            }
        }

        impl Real for $type {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const INFINITY: Self = <$type>::INFINITY;
            const ERFCX: Rational<Self> = $erfcx;

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn from_count(count: usize) -> Self {
                count as Self
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn to_count(self) -> usize {
                self as usize
            }
            #[inline(always)]
            fn pow(self, exponent: Self) -> Self {
                libm::Libm::<$type>::pow(self, exponent)
            }
        }
    };
}

real!(f32, SINGLE);
real!(f64, DOUBLE);
