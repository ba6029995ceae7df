//! What the learners with one discriminant have in common.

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
