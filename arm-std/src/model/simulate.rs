//! Simulated responses to a sequence of trials.

use arm_core::{DecisionRule, Learner, Outcome};
use rand_core::Rng;

use crate::{Record, Result, Stretch, Subject};

/// `subject`'s trials, answered afresh by any learner and decision rule. Deadlines are kept. Resets need a
/// [`Composition`](crate::Composition), which can start its learner again.
pub fn simulate(
    subject: &Subject,
    learner: &mut (impl Learner<f64> + ?Sized),
    rule: &impl DecisionRule<f64>,
    rng: &mut impl Rng,
) -> Result<Subject> {
    let (mut records, mut evidence) = (subject.records().to_vec(), vec![0.0; subject.categories()]);
    for (trial, stimulus, _) in Stretch::whole(subject)?.iter() {
        respond(learner, stimulus, &mut records[trial], &mut evidence, |evidence| Ok(rule.draw(evidence, rng)?))?;
    }
    subject.with_records(records)
}

/// Gives `record` the outcome that `draw` makes of the learner's evidence, and has it learn from just what is recorded.
pub(super) fn respond(
    learner: &mut (impl Learner<f64> + ?Sized),
    stimulus: &[f64],
    record: &mut Record,
    evidence: &mut [f64],
    draw: impl FnOnce(&[f64]) -> Result<Outcome<f64>>,
) -> Result<()> {
    learner.predict(stimulus, evidence)?;
    let outcome = draw(evidence)?.with_deadline(record.deadline.unwrap_or(f64::INFINITY));
    *record = record.answered(if record.study_only { Outcome::Missing } else { outcome })?;
    Ok(record.teach(learner, stimulus, evidence.len())?)
}
