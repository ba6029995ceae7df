//! A model's account of each trial.

use arm_core::Target;
use arm_std::model::Schedule;
use arm_std::{Subject, Values};

use crate::{Model, Result, Settings, Surface};

/// What a model with given values makes of each of a subject's trials.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    /// Each category's activation.
    pub activations: Vec<Vec<f64>>,
    /// The log-likelihood, where the trial is scored.
    pub log_likelihoods: Vec<Option<f64>>,
    /// Eq. 9's `y - ω P` for the category that the feedback was about, where there was any. Its target y is 1; or 0 for
    /// a response that was called wrong, among three or more categories.
    pub prediction_errors: Vec<Option<f64>>,
    /// That target, less the category's share of the activation (Eq. 2).
    pub relative_errors: Vec<Option<f64>>,
}

impl Scores {
    /// Runs `model` through `subject`'s trials.
    pub fn new(model: &dyn Model, subject: &Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let surface = Surface::at(model, subject, values, settings)?;
        let (activations, categories): (Vec<Vec<f64>>, _) =
            ((0..subject.len()).map(|trial| surface.activations(trial).collect()).collect(), subject.categories());
        let errors = |trial: usize| {
            let target = subject.records()[trial].target()?;
            let target = target.sole(categories).map_or(target, Target::Only);
            let (category, weight) = (target.category(), target.weight(target.category(), categories).unwrap_or(0.0));
            let share = match activations[trial].iter().sum() {
                0.0 => 1.0 / categories as f64,
                total => activations[trial][category] / total,
            };
            let (values, evidence) =
                (Schedule::on_trial(surface.schedule().learner(), trial), surface.evidence(trial).nth(category)?);
            Some((surface.model().learner.prediction_error(&values, weight, evidence), weight - share))
        };
        let (prediction_errors, relative_errors) = (0..subject.len()).map(|trial| errors(trial).unzip()).unzip();
        let log_likelihoods =
            surface.scored().zip(surface.pointwise()).map(|(scored, &term)| scored.then_some(term)).collect();
        Ok(Self { activations, log_likelihoods, prediction_errors, relative_errors })
    }
}
