//! Simulated responses to a sequence of trials.

use arm_core::{DecisionRule, Learner, Outcome, Trial, simulate_trial};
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
    answered(subject, |_, trial, deadline| Ok(simulate_trial(learner, rule, trial, deadline, &mut evidence, rng)?))
}

/// `subject`'s trials with the outcomes that `answer` gives to each one's index, trial and deadline.
pub(crate) fn answered(
    subject: &Subject,
    mut answer: impl FnMut(usize, &Trial<'_, f64>, Option<f64>) -> Result<Outcome<f64>>,
) -> Result<Subject> {
    let outcomes = subject.trials().zip(subject.records()).enumerate().map(|(index, (trial, record))| {
        let outcome = answer(index, &trial, record.deadline)?;
        Ok(if record.study_only { Outcome::Missing } else { outcome })
    });
    subject.with_outcomes(outcomes.collect::<Result<Vec<_>>>()?)
}
