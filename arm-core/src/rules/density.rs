//! Probabilities too small for a float.

use crate::Scalar;

/// A density or probability held as `factor * exp(exponent)`, so that a product of many costs one `exp` or `ln`.
#[derive(Clone, Copy, Debug)]
pub struct Density<T> {
    /// The part of moderate size.
    pub factor: T,
    /// The logarithm of the rest.
    pub exponent: T,
}

impl<T: Scalar> Density<T> {
    /// The density whose logarithm is `exponent`.
    #[inline(always)]
    pub fn from_ln(exponent: T) -> Self {
        Self { factor: exponent.lit(1.0), exponent }
    }

    /// The logarithm.
    #[inline(always)]
    pub fn ln(self) -> T {
        self.factor.ln() + self.exponent
    }

    /// The value itself, which may underflow.
    #[inline(always)]
    pub fn value(self) -> T {
        self.factor * self.exponent.exp()
    }

    /// The product of two.
    #[inline(always)]
    pub fn times(mut self, other: Self) -> Self {
        // Over many categories the factors alone would underflow.
        let tiny = self.factor.less(self.factor.lit(1e-15));
        if T::any(tiny) {
            self = Self::select(tiny, Self::from_ln(self.ln()), self);
        }
        Self { factor: self.factor * other.factor, exponent: self.exponent + other.exponent }
    }

    /// The sum of two.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let is_less = self.exponent.less(other.exponent);
        let (greater, lesser) = (Self::select(is_less, other, self), Self::select(is_less, self, other));
        Self { factor: (lesser.exponent - greater.exponent).exp().mul_add(lesser.factor, greater.factor), ..greater }
    }

    /// `yes` where the mask is set, and `no` elsewhere.
    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self { factor: T::select(mask, yes.factor, no.factor), exponent: T::select(mask, yes.exponent, no.exponent) }
    }
}
