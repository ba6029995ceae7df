//! What a fitted model predicts, beside what was observed.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::predict::{Measure, Prediction};
//! use arm_std::{Arm, Design};
//!
//! let (model, mut rng) = (Arm::new(Variant::SGP), arm_std::rng(1));
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let values = model.typical_values(&unanswered);
//! let subject = model.simulate(&unanswered, &values, 0.0, &mut rng)?;
//!
//! let prediction = Prediction::new(&model, &subject, &values, &Settings::default())?;
//! let blocks = Measure::Accuracy.over_trials(&[prediction], 100);
//! assert!(blocks.len() == 5 && blocks.iter().all(|block| (block.observed - block.predicted).abs() < 0.15));
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod measure;
mod representation;
mod times;

use std::collections::HashMap;

use arm_core::{DecisionRule, Lapses, Outcome};
use arm_std::model::RaceLayout;
use arm_std::{Record, Subject, Values, stream};
pub(crate) use measure::Z_95;
pub use measure::{Measure, Window};
use rayon::prelude::*;
pub use representation::{Representation, Snapshot};
pub use times::{TimeBin, TimeDistribution};

use crate::{Error, Fit, Model, Result, Settings, Surface};

/// The responses drawn for each trial.
pub const DRAWS: usize = 50;

/// A model's responses to each trial that a subject answered in time, given the trials before it.
///
/// They are drawn from the race that the likelihood scores, with its lapses and extensions. A draw that misses the
/// trial's deadline is left out, as such a response of the subject's is.
#[derive(Clone, Debug)]
pub struct Prediction<'a> {
    subject: &'a Subject,
    trials: Vec<Answered>,
    times: TimeDistribution,
}

/// One trial's response and draws.
#[derive(Clone, Debug)]
struct Answered {
    index: usize,
    choice: usize,
    /// The draws that gave each response.
    choices: Vec<u8>,
    log_time: Option<f64>,
    /// The sum of the draws' log times, and of their squares.
    log_times: (f64, f64),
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
        let layout = RaceLayout::new(subject, model.has_baseline(), &model.extensions())?;
        let ordered = layout.parameters.iter().map(|(_, name)| values.require(name)).collect::<Result<Vec<_>>>()?;
        let race_values = layout.by_role(&ordered)?;

        let mut rng = stream(settings.seed, &format!("predictions for {}", subject.name()));
        let mut prediction = Self { subject, trials: vec![], times: TimeDistribution::default() };
        let mut draws = [Outcome::Missing; DRAWS];
        for (index, record) in subject.records().iter().enumerate() {
            let rule = Lapses::new(layout.race(&race_values, index)?, settings.lapse)?;
            let evidence = Vec::from_iter(surface.evidence(index));
            for draw in &mut draws {
                *draw = rule.draw(&evidence, &mut rng)?;
            }
            prediction.add(index, record, &draws, layout.timed);
        }
        Ok(prediction)
    }

    /// The subject whose responses these are.
    pub fn subject(&self) -> &'a Subject {
        self.subject
    }

    fn add(&mut self, index: usize, record: &Record, draws: &[Outcome<f64>], timed: bool) {
        let in_time = |outcome: &Outcome<f64>| {
            let outcome = outcome.with_deadline(record.deadline.unwrap_or(f64::INFINITY));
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
