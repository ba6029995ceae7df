//! The learners of Ell & Ashby (2004), behind the same [`Learner`](crate::Learner) trait as ARM.
//!
//! All but ALCOVE know two categories, A (0) and B (1), and give the evidence `[h, 0]`, where the discriminant h is
//! positive for A. They learn from their own errors, so a trial should carry their response; where it has none, they
//! take the side that h was on.

mod alcove;
mod linear;
mod probit;
mod rule_based;

pub use alcove::{Alcove, AlcoveRates};
pub use linear::{DeltaRule, Discriminant, Perceptron};
pub use probit::Probit;
pub use rule_based::RuleBased;

use crate::{Error, Real, Trial};

/// Writes the evidence `[h, 0]` of a learner with the discriminant h.
pub fn write_discriminant<T: Real>(h: T, evidence: &mut [T]) -> Result<(), Error> {
    Error::require_length("the evidence", 2, evidence.len())?;
    evidence.copy_from_slice(&[h, T::ZERO]);
    Ok(())
}

/// `stimulus`, if it is `D` finite numbers.
pub fn checked_stimulus<T: Real, const D: usize>(stimulus: &[T]) -> Result<[T; D], Error> {
    Error::require_finite("the stimulus", D, stimulus)?;
    Ok(core::array::from_fn(|dimension| stimulus[dimension]))
}

/// Whether the feedback showed that a learner with the discriminant h was wrong; `None` without feedback.
pub fn was_wrong<T: Real>(trial: &Trial<'_, T>, h: T) -> Result<Option<bool>, Error> {
    Error::require_category(trial.feedback.max(trial.outcome.choice()), 2)?;
    let choice = trial.outcome.choice().unwrap_or(usize::from(h <= T::ZERO));
    Ok(trial.feedback.map(|category| category != choice))
}
