//! `reference/models.json`.

use std::collections::BTreeMap;

use arm_core::Outcome;
use arm_fit::{Settings, Surface, VectorLevel};
use arm_std::{ArmOptions, Extensions, Feedback, Record, Subject, Values};
use serde::Deserialize;

use crate::surfaces::{Rows, assert_close, distance, effects, named, rows};

#[derive(Deserialize)]
struct Reference {
    experiments: Vec<Experiment>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Experiment {
    categories: usize,
    periods: Vec<f64>,
    lapse: f64,
    columns: BTreeMap<String, Vec<String>>,
    trials: Vec<Trial>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    stimulus: Vec<f64>,
    category: usize,
    response: Option<usize>,
    rt: Option<f64>,
    told_right: Option<bool>,
    reset: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    experiment: usize,
    model: String,
    effects: Vec<String>,
    values: Values,
    rows: Rows,
}

impl Experiment {
    fn subject(&self) -> Subject {
        let labels = (0..self.categories).map(|category| category.to_string());
        let mut subject = Subject::new("", labels, self.periods.len()).unwrap().with_periods(&self.periods).unwrap();
        for trial in &self.trials {
            let response = trial.response.zip(trial.rt);
            let outcome = response.map_or(Outcome::Missing, |(choice, time)| Outcome::Response { choice, time });
            let feedback = match trial.told_right.zip(trial.response) {
                Some((true, response)) => Feedback::Right(response),
                Some((false, response)) => Feedback::Wrong(response),
                None => Feedback::None,
            };
            let record = Record { feedback, reset: trial.reset, ..Record::new(trial.category, outcome) };
            subject.push(&trial.stimulus, record).unwrap();
        }
        self.columns.iter().for_each(|(name, cells)| subject.set_column(name, cells.clone()).unwrap());
        subject
    }
}

#[test]
fn every_case_is_matched_by_the_plain_and_the_vector_forms() {
    let json = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/models.json")).unwrap();
    let Reference { experiments, cases } = serde_json::from_slice(&json).unwrap();
    assert_eq!(cases.len(), 54);
    let mut worst = BTreeMap::new();
    for case in cases {
        let experiment = &experiments[case.experiment];
        let prior_knowledge = case.values.names().any(|name| name.starts_with("prior_knowledge"));
        let model = named(&case.model, &ArmOptions::default())
            .extended(Extensions { prior_knowledge, ..effects(&case.effects) });
        let (subject, settings) = (experiment.subject(), Settings { lapse: experiment.lapse, ..Settings::default() });

        let vector = |level: VectorLevel| {
            (level.name(), Surface::new(&model, &subject, &Settings { level, ..settings.clone() }))
        };
        let plain = ("plain", Surface::plain(&model, &subject, &settings));
        for (form, surface) in VectorLevel::available().into_iter().map(vector).chain([plain]) {
            let mut surface = surface.unwrap();
            assert!(case.values.under(surface.model().names()) == case.values, "{} has other names", case.model);
            let values = surface.ordered(&case.values).unwrap();
            let found = rows(&mut surface, &values);
            assert_close(&found, &case.rows, &format!("{}, {form}", case.model));
            let worst = worst.entry(form).or_insert(0.0);
            *worst = distance(&found, &case.rows).max(*worst);
        }
    }
    worst.iter().for_each(|(form, error)| println!("{form}: the greatest error is {error:.1e}"));
}
