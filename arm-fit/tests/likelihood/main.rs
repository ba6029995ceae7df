//! The plain and the vectorised likelihood, against the reference values and against each other.

mod agreement;
mod reference;

use arm_core::{Lapses, Race, score_trial};
use arm_fit::predict::Scores;
use arm_fit::{Settings, VectorLevel};
use arm_std::{Arm, Subject, Values};

/// For each trial, its activations and then its log-likelihood (0 if it is not scored).
type Rows = Vec<Vec<f64>>;

fn plain(model: &Arm, subject: &Subject, values: &Values, lapse: f64) -> Rows {
    let race = Race::new(values.get("threshold").unwrap(), values.get("non_decision").unwrap()).unwrap();
    let (mut learner, rule) = (model.learner(subject, values).unwrap(), Lapses::new(race, lapse).unwrap());
    let row = |trial| {
        let mut row = vec![0.0; subject.categories()];
        let log_likelihood = score_trial(&mut learner, &rule, &trial, &mut row).unwrap();
        [row, vec![log_likelihood]].concat()
    };
    subject.trials().map(row).collect()
}

fn vectorised(model: &Arm, subject: &Subject, values: &Values, lapse: f64, level: VectorLevel) -> Rows {
    let scores = Scores::new(model, subject, values, &Settings { lapse, level, ..Settings::default() }).unwrap();
    let rows = scores.activations.into_iter().zip(scores.log_likelihoods);
    rows.map(|(row, log_likelihood)| [row, vec![log_likelihood.unwrap_or(0.0)]].concat()).collect()
}

#[track_caller]
fn assert_close(found: &Rows, expected: &Rows, what: &str) {
    assert_eq!(found.concat().len(), expected.concat().len());
    for (trial, (found, expected)) in found.iter().zip(expected).enumerate() {
        let close = |(a, b): (&f64, &f64)| a == b || (a - b).abs() / b.abs().max(1.0) <= 1e-10;
        assert!(found.iter().zip(expected).all(close), "{what}, trial {trial}: {found:?} is not {expected:?}");
    }
}
