//! Drifts from relative activation (Eq. 2).

use crate::Scalar;

/// Added to every activation, so that 0/0 reads as 1/C. It is well above the floor of vectorised weights.
const TRACE: f64 = 1e-135;

/// Turns activations of at least 0 into the drifts `gain A_c / (k + Σ A)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normalisation {
    /// The sum of the drifts when activation is plentiful.
    pub gain: f64,
    /// k: the summed activation that gives half of that. With 0, only relative activation matters.
    pub semisaturation: f64,
}

impl Normalisation {
    /// The drift for an `activation`, where those of all `categories` sum to `total`.
    #[inline(always)]
    pub fn drift<T: Scalar<Lane = f64>>(&self, activation: T, total: T, categories: usize) -> T {
        let pool = total + total.lit(self.semisaturation + TRACE * categories as f64);
        total.lit(self.gain) * (activation + total.lit(TRACE)) / pool
    }
}
