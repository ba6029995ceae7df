//! A model's responses, drawn on a subject's own trials.

use std::collections::HashMap;

use arm_core::{DecisionRule, Outcome};
use arm_std::{Record, Subject, Values, stream};
use rayon::prelude::*;

use super::TimeDistribution;
use crate::{Error, Fit, Model, Result, Settings, Surface};

/// The responses drawn for each trial.
pub const DRAWS: usize = 50;

/// A model's responses to each trial that a subject answered in time, given the subject's own trials before it.
///
/// They are drawn from the rule that the likelihood scores, with its lapses and extensions. A draw that misses the
/// trial's deadline is left out, as such a response of the subject's is.
#[derive(Clone, Debug)]
pub struct Prediction<'a> {
    pub(super) subject: &'a Subject,
    pub(super) trials: Vec<Answered>,
    times: TimeDistribution,
}

/// One trial's response and draws.
#[derive(Clone, Debug)]
pub(super) struct Answered {
    pub index: usize,
    pub choice: usize,
    /// The draws that gave each response.
    pub choices: Vec<u8>,
    pub log_time: Option<f64>,
    /// The sum of the draws' log times, and of their squares.
    pub log_times: (f64, f64),
}

/// The predictions of each of `fits`, which are of `model`, for the subject that it names.
pub fn predict_subjects<'a>(
    model: &dyn Model,
    subjects: &'a [Subject],
    fits: &[&Fit],
    settings: &Settings,
) -> Result<Vec<Prediction<'a>>> {
    let named: HashMap<_, _> = subjects.iter().map(|subject| (subject.name(), subject)).collect();
    let predict = |fit: &&Fit| {
        let subject = named.get(fit.subject.as_str());
        let subject =
            subject.ok_or_else(|| Error::Invalid(format!("there are no trials of subject {}", fit.subject)))?;
        Prediction::new(model, subject, &fit.values(), settings)
    };
    fits.par_iter().map(predict).collect()
}

impl<'a> Prediction<'a> {
    /// The predictions of `model` with these `values`. They depend on the seed and the subject alone.
    pub fn new(model: &dyn Model, subject: &'a Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let mut surface = Surface::new(model, subject, settings)?;
        surface.log_likelihood(&surface.ordered(values)?)?;
        let mut rng = stream(settings.seed, &format!("predictions for {}", subject.name()));
        let mut prediction = Self { subject, trials: vec![], times: TimeDistribution::default() };
        let mut draws = [Outcome::Missing; DRAWS];
        for (index, record) in subject.records().iter().enumerate() {
            let rule = surface.model().rule(surface.schedule(), index)?;
            let evidence = Vec::from_iter(surface.evidence(index));
            for draw in &mut draws {
                *draw = rule.draw(&evidence, &mut rng)?;
            }
            prediction.add(index, record, &draws, surface.model().is_timed());
        }
        Ok(prediction)
    }

    /// The subject whose responses these are.
    pub fn subject(&self) -> &'a Subject {
        self.subject
    }

    fn add(&mut self, index: usize, record: &Record, draws: &[Outcome<f64>], timed: bool) {
        let in_time = |outcome: &Outcome<f64>| {
            let outcome = outcome.with_deadline(record.deadline.filter(|_| timed).unwrap_or(f64::INFINITY));
            Some((outcome.choice()?, outcome.time().filter(|_| timed).map(libm::log)))
        };
        let Some((choice, log_time)) = in_time(&record.outcome) else { return };
        let draws: Vec<_> = draws.iter().filter_map(in_time).collect();
        // A variance takes two draws.
        if draws.len() < 2 {
            return;
        }
        let mut answered =
            Answered { index, choice, choices: vec![0; self.subject.categories()], log_time, log_times: (0.0, 0.0) };
        for &(choice, log_time) in &draws {
            let log_time = log_time.unwrap_or(0.0);
            answered.choices[choice] += 1;
            answered.log_times = (answered.log_times.0 + log_time, answered.log_times.1 + log_time * log_time);
        }
        self.trials.push(answered);
        if let Some((category, log_time)) = record.category.zip(log_time) {
            let drawn = draws.iter().map(|&(choice, log_time)| (choice == category, log_time.unwrap_or(0.0)));
            self.times.add((choice == category, log_time), drawn);
        }
    }
}

impl TimeDistribution {
    /// The times of all these subjects, on the trials whose category is known.
    pub fn pooled(predictions: &[Prediction<'_>]) -> Self {
        let mut pooled = Self::default();
        predictions.iter().for_each(|prediction| pooled.merge(&prediction.times));
        pooled
    }
}
