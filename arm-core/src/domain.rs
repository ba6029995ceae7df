//! The values that a parameter can have.

use crate::{Error, Real};

/// The finite values between two ends, with the words for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Domain {
    /// The least value.
    pub least: f64,
    /// The greatest value.
    pub greatest: f64,
    /// What follows "must be" in a refusal.
    pub words: &'static str,
}

impl Domain {
    /// Any finite number.
    pub const FINITE: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY, "finite");
    /// From 0 up.
    pub const NOT_NEGATIVE: Self = Self::new(0.0, f64::INFINITY, "finite and at least 0");
    /// From 0 to a million, which keeps products in `f32` from overflowing.
    pub const CAPPED: Self = Self::new(0.0, 1e6, "from 0 to 1e6");
    /// From 0 to 1.
    pub const SHARE: Self = Self::new(0.0, 1.0, "from 0 to 1");

    /// The values from `least` to `greatest`.
    pub const fn new(least: f64, greatest: f64, words: &'static str) -> Self {
        Self { least, greatest, words }
    }

    /// Whether `value` is among them.
    #[inline]
    pub fn contains<T: Real>(&self, value: T) -> bool {
        value.is_finite() && (value.lit(self.least)..=value.lit(self.greatest)).contains(&value)
    }

    /// `value`, or else a refusal of the parameter `name`.
    #[inline]
    pub fn check<T: Real>(&self, name: &'static str, value: T) -> Result<T, Error> {
        Error::require(self.contains(value), name, self.words).map(|()| value)
    }
}
