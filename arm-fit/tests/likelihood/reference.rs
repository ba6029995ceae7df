//! `reference/cases.json`.

use std::collections::BTreeMap;

use arm_core::Outcome;
use arm_fit::VectorLevel;
use arm_std::{Anchoring, Arm, ArmOptions, Background, Feedback, Placement, Record, Subject, Values};
use serde::Deserialize;

use crate::{Rows, assert_close, plain, vectorised};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    variant: String,
    categories: usize,
    lapse: f64,
    anchors: Option<(usize, usize)>,
    grid: Option<Vec<Vec<f64>>>,
    background: Option<Vec<(Vec<f64>, usize)>>,
    deadline: Option<f64>,
    parameters: Parameters,
    trials: Vec<Trial>,
    activations: Rows,
    log_likelihoods: Vec<Option<f64>>,
}

#[derive(Deserialize)]
struct Parameters {
    specificity: Vec<f64>,
    #[serde(flatten)]
    others: BTreeMap<String, f64>,
}

#[derive(Deserialize)]
struct Trial {
    stimulus: Vec<f64>,
    feedback: Option<usize>,
    response: Option<usize>,
    rt: Option<f64>,
    #[serde(default)]
    timed_out: bool,
}

impl Case {
    fn subject(&self) -> Subject {
        let labels = (0..self.categories).map(|category| category.to_string());
        let mut subject = Subject::new("", labels, self.parameters.specificity.len()).unwrap();
        for trial in &self.trials {
            let outcome = match trial.response.zip(trial.rt) {
                Some((choice, time)) => Outcome::Response { choice, time },
                None if trial.timed_out => Outcome::TimedOut { deadline: self.deadline.unwrap() },
                None => Outcome::Missing,
            };
            let feedback = trial.feedback.map_or(Feedback::None, Feedback::Shown);
            subject
                .push(&trial.stimulus, Record { category: trial.feedback, feedback, ..Record::new(0, outcome) })
                .unwrap();
        }
        subject
    }

    fn model(&self) -> Arm {
        let options = ArmOptions {
            anchors: self.anchors.map_or(Anchoring::Off, |(low, high)| Anchoring::Between(low, high)),
            points: self.grid.clone().map_or(Placement::Stimuli, Placement::Listed),
            background: Background::Listed(self.background.clone().unwrap_or_default()),
            ..ArmOptions::default()
        };
        Arm { options, ..Arm::new(self.variant.parse().unwrap()) }
    }
}

#[test]
fn every_case_is_matched_by_the_plain_and_the_vectorised_code() {
    let json = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/cases.json")).unwrap();
    let cases: Vec<Case> = serde_json::from_slice(&json).unwrap();
    assert_eq!(cases.len(), 50);
    for case in cases {
        let (model, subject) = (case.model(), case.subject());
        let named = |(dimension, &value)| (subject.dimension_name("specificity", dimension), value);
        let specificity = case.parameters.specificity.iter().enumerate().map(named);
        let values: Values = specificity.chain(case.parameters.others).collect();
        let rows = case.activations.into_iter().zip(case.log_likelihoods);
        let expected = rows.map(|(row, log_likelihood)| [row, vec![log_likelihood.unwrap_or(0.0)]].concat()).collect();

        assert_close(&plain(&model, &subject, &values, case.lapse), &expected, &case.name);
        for level in VectorLevel::available() {
            let what = format!("{} with {}", case.name, level.name());
            assert_close(&vectorised(&model, &subject, &values, case.lapse, level), &expected, &what);
        }
    }
}
