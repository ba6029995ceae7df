//! Sums that would overflow.

use libm::{exp, log};

/// A sum of numbers that are given by their logarithms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LogSum {
    greatest: f64,
    /// The sum, in units of the greatest.
    sum: f64,
}

impl LogSum {
    pub const EMPTY: Self = Self { greatest: f64::MIN, sum: 0.0 };

    pub fn add(&mut self, logarithm: f64) {
        if logarithm > self.greatest {
            *self = Self { greatest: logarithm, sum: self.sum * exp(self.greatest - logarithm) + 1.0 };
        } else {
            self.sum += exp(logarithm - self.greatest);
        }
    }

    pub fn ln(self) -> f64 {
        self.greatest + log(self.sum)
    }
}
