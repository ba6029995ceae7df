//! What every decision rule does.

use rand_core::Rng;

use crate::{Error, Outcome, Real};

/// Anything that turns the evidence for each category into a response.
pub trait DecisionRule<T: Real> {
    /// The log probability of `outcome`, which for a timed response is a log density. A missing outcome gives 0.
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error>;

    /// A random outcome.
    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error>;
}

#[inline]
pub(super) fn check_evidence<T: Real>(evidence: &[T]) -> Result<(), Error> {
    Error::require(!evidence.is_empty(), "the evidence", "given for at least one category")?;
    Error::require_finite("the evidence", evidence.len(), evidence)
}

/// A uniform draw from 0 up to 1.
#[inline]
pub(super) fn uniform(rng: &mut (impl Rng + ?Sized)) -> f64 {
    rand_distr::Distribution::sample(&rand_distr::StandardUniform, rng)
}
