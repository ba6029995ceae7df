//! Drifts from relative activation (Eq. 2).

use crate::Scalar;

/// Added to every activation, so that 0/0 reads as 1/C. It is well above the floor of vectorised weights.
pub(super) const TRACE: f64 = 1e-135;

/// Turns activations of at least 0 into the drifts `gain A_c / (k + Σ A)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normalisation<T = f64> {
    /// The sum of the drifts when activation is plentiful.
    pub gain: T,
    /// k: the summed activation that gives half of that. With 0, only relative activation matters.
    pub semisaturation: T,
}

impl<T: Scalar<Lane = f64>> Normalisation<T> {
    /// The drift for an `activation`, where those of all `categories` sum to `total`.
    #[inline(always)]
    pub fn drift(&self, activation: T, total: T, categories: usize) -> T {
        let pool = total + (self.semisaturation + total.lit(TRACE * categories as f64));
        self.gain * (activation + total.lit(TRACE)) / pool
    }
}
