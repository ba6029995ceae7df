//! Simulated responses to a sequence of trials.

use arm_core::{DecisionRule, Learner, simulate_trial};
use rand_core::Rng;

use crate::{Result, Subject};

/// `subject`'s trials, answered afresh by any learner and decision rule. Deadlines are kept.
pub fn simulate(
    subject: &Subject,
    learner: &mut (impl Learner<f64> + ?Sized),
    rule: &impl DecisionRule<f64>,
    rng: &mut impl Rng,
) -> Result<Subject> {
    let mut evidence = vec![0.0; subject.categories()];
    let outcomes = subject.trials().zip(subject.records()).map(|(trial, record)| {
        let outcome = simulate_trial(learner, rule, &trial, record.deadline, &mut evidence, rng)?;
        Ok(if record.study_only { arm_core::Outcome::Missing } else { outcome })
    });
    subject.with_outcomes(outcomes.collect::<Result<Vec<_>>>()?)
}
