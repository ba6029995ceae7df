//! A variant of ARM with its settings.

use arm_core::{Lapses, Parameter, Race, Representation, Variant};
use rand_core::Rng;

use crate::{ArmLearner, ArmOptions, Result, Subject, Values};

/// A variant of ARM with its settings: the model to simulate, or to fit with `arm-fit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// The mechanisms.
    pub variant: Variant,
    /// Anchors, points and background exemplars.
    pub options: ArmOptions,
}

impl Arm {
    /// A variant with the default settings.
    pub fn new(variant: Variant) -> Self {
        Self { variant, options: ArmOptions::default() }
    }

    /// The name of the specificity and the range of the stimuli, for each dimension that varies for `subject`.
    pub fn specificities(subject: &Subject) -> Vec<(String, f64)> {
        let ranges = subject.ranges();
        let named = |dimension: usize| {
            (
                subject.dimension_name(Parameter::Specificity.name(), dimension),
                ranges[dimension].1 - ranges[dimension].0,
            )
        };
        subject.varying_dimensions().into_iter().map(named).collect()
    }

    /// A learner that knows nothing yet, with its points and anchors chosen for `subject`'s trials.
    pub fn learner(&self, subject: &Subject, values: &Values) -> Result<ArmLearner> {
        ArmLearner::new(self, subject, values)
    }

    /// `subject`'s trials, answered afresh by this model with the share `lapse` of lapses.
    pub fn simulate(&self, subject: &Subject, values: &Values, lapse: f64, rng: &mut impl Rng) -> Result<Subject> {
        let race =
            Race::new(values.require(Parameter::Threshold.name())?, values.require(Parameter::NonDecision.name())?)?;
        crate::simulate(subject, &mut self.learner(subject, values)?, &Lapses::new(race, lapse)?, rng)
    }

    /// Human-like values for every parameter: on the paper's designs they give about 80% correct, in about 0.7 s.
    /// The kernel's width is in proportion to the range of `subject`'s stimuli.
    pub fn typical_values(&self, subject: &Subject) -> Values {
        let (width, retention, learning_rate) = match self.variant.representation {
            Representation::Instances { .. } => (0.12, 0.92, 1.0),
            Representation::Strengths { prediction_error: true, .. } => (0.12, 0.97, 0.8),
            Representation::Strengths { inhibition: true, .. } => (0.12, 0.9, 0.6),
            Representation::Strengths { .. } => (0.12, 0.92, 0.5),
        };
        let shared = [
            (Parameter::Retention, retention),
            (Parameter::Forgetting, 0.6),
            (Parameter::LearningRate, learning_rate),
            (Parameter::ErrorWeight, 0.35),
            (Parameter::Inhibition, 0.06),
            (Parameter::Baseline, 0.6),
            (Parameter::Threshold, 1.3),
            (Parameter::NonDecision, 0.2),
        ];
        let shared = shared.into_iter().filter(|&(parameter, _)| self.variant.uses(parameter));
        let specificities = Self::specificities(subject).into_iter();
        specificities
            .map(|(name, range)| (name, self.variant.shape.specificity(width * range)))
            .chain(shared.map(|(parameter, value)| (parameter.to_string(), value)))
            .collect()
    }
}
