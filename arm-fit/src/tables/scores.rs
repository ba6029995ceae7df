//! A model's account of each trial.

use std::collections::BTreeSet;
use std::io::{self, Write};

use arm_core::{Parameter, Rates};
use arm_std::results::{Table, number, text};
use arm_std::{Subject, Values};

use crate::{Model, Result, Settings, Surface};

/// What a model with given values makes of each of a subject's trials.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    /// Each category's activation.
    pub activations: Vec<Vec<f64>>,
    /// The log-likelihood, where the trial is scored.
    pub log_likelihoods: Vec<Option<f64>>,
    /// Eq. 9's `1 - ω P` for the category fed back, where there was feedback. Without ω it is always 1.
    pub prediction_errors: Vec<Option<f64>>,
    /// 1 less that category's share of the activation (Eq. 2), where there was feedback.
    pub relative_errors: Vec<Option<f64>>,
}

impl Scores {
    /// Runs `model` through `subject`'s trials.
    pub fn new(model: &dyn Model, subject: &Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let mut surface = Surface::new(model, subject, settings)?;
        surface.log_likelihood(&surface.ordered(values)?)?;
        let error_weight = surface.ranges().iter().find(|range| range.name() == Parameter::ErrorWeight.name());
        let rates = Rates::new(1.0, 1.0)?
            .with_error_weight(error_weight.and_then(|range| values.get(range.name())).unwrap_or(0.0))?;

        let activations: Vec<Vec<f64>> = (0..subject.len()).map(|trial| surface.activations(trial).collect()).collect();
        let records = || subject.records().iter().enumerate();
        let share = |activations: &[f64], category: usize| match activations.iter().sum() {
            0.0 => 1.0 / activations.len() as f64,
            total => activations[category] / total,
        };
        Ok(Self {
            log_likelihoods: records()
                .map(|(trial, record)| record.outcome.is_scored().then(|| surface.pointwise()[trial]))
                .collect(),
            prediction_errors: records()
                .map(|(trial, record)| Some(rates.prediction_error(surface.evidence(trial).nth(record.feedback()?)?)))
                .collect(),
            relative_errors: records()
                .map(|(trial, record)| Some(1.0 - share(&activations[trial], record.feedback()?)))
                .collect(),
            activations,
        })
    }
}

/// Writes a row for each trial of each subject.
pub fn write_scores(scored: &[(&Subject, Scores)], out: impl Write) -> io::Result<()> {
    let labels: BTreeSet<_> = scored.iter().flat_map(|(subject, _)| subject.labels()).collect();
    let mut header = vec!["subject".to_owned(), "trial".to_owned()];
    header.extend(labels.iter().map(|label| format!("activation_{label}")));
    header.extend(["log_likelihood", "prediction_error", "relative_error"].map(String::from));
    let mut table = Table::new(out, header)?;
    for (subject, scores) in scored {
        let categories: Vec<_> =
            labels.iter().map(|&label| subject.labels().iter().position(|own| own == label)).collect();
        for (trial, activations) in scores.activations.iter().enumerate() {
            let mut row = vec![text(subject.name()), (trial + 1).to_string()];
            row.extend(categories.iter().map(|category| number(category.map(|category| activations[category]))));
            row.extend(
                [&scores.log_likelihoods, &scores.prediction_errors, &scores.relative_errors]
                    .map(|all| number(all[trial])),
            );
            table.row(row)?;
        }
    }
    table.finish()
}
