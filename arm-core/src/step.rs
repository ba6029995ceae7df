//! One trial of a learner joined to a decision rule: read, respond, learn.

use rand_core::Rng;

use crate::{DecisionRule, Error, Learner, Outcome, Real, Trial};

/// Scores a trial and then learns from it. Returns its log-likelihood (0 if the outcome is missing), and leaves in
/// `evidence` what the learner gave each category beforehand.
pub fn score_trial<T: Real>(
    learner: &mut (impl Learner<T> + ?Sized),
    rule: &impl DecisionRule<T>,
    trial: &Trial<'_, T>,
    evidence: &mut [T],
) -> Result<T, Error> {
    learner.predict(trial.stimulus, evidence)?;
    let log_likelihood = rule.log_probability(evidence, trial.outcome)?;
    learner.learn(trial)?;
    Ok(log_likelihood)
}

/// Draws a response to `trial`, whose own outcome is ignored, and then learns from it.
pub fn simulate_trial<T: Real>(
    learner: &mut (impl Learner<T> + ?Sized),
    rule: &impl DecisionRule<T>,
    trial: &Trial<'_, T>,
    deadline: Option<T>,
    evidence: &mut [T],
    rng: &mut (impl Rng + ?Sized),
) -> Result<Outcome<T>, Error> {
    learner.predict(trial.stimulus, evidence)?;
    let outcome = rule.draw(evidence, rng)?.with_deadline(deadline.unwrap_or(T::INFINITY));
    learner.learn(&Trial { outcome, ..*trial })?;
    Ok(outcome)
}
