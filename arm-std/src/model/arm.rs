//! A variant of ARM with its settings.

use arm_core::{Lapses, Parameter, Representation, Variant, simulate_trial};
use rand_core::Rng;

use super::RaceLayout;
use crate::simulate::answered;
use crate::{ArmLearner, ArmOptions, Extensions, Result, Subject, Values};

/// A variant of ARM with its settings: the model to simulate, or to fit with `arm-fit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// The mechanisms.
    pub variant: Variant,
    /// Anchors, points, background exemplars and extensions.
    pub options: ArmOptions,
}

impl Arm {
    /// A variant with the default settings.
    pub fn new(variant: Variant) -> Self {
        Self { variant, options: ArmOptions::default() }
    }

    /// The same model with these extensions of the race.
    pub fn extended(mut self, extensions: Extensions) -> Self {
        self.options.extensions = extensions;
        self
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

    /// A learner that knows nothing yet, with its points and anchors chosen for `subject`'s trials. A baseline that
    /// varies by condition is not in its evidence, but is added by the race.
    pub fn learner(&self, subject: &Subject, values: &Values) -> Result<ArmLearner> {
        let constant = self.variant.uses(Parameter::Baseline) && self.options.extensions.baseline_by.is_none();
        let baseline = if constant { values.require(Parameter::Baseline.name())? } else { 0.0 };
        ArmLearner::new(self, subject, values, baseline)
    }

    fn layout(&self, subject: &Subject) -> Result<RaceLayout> {
        RaceLayout::new(subject, self.variant.uses(Parameter::Baseline), &self.options.extensions)
    }

    /// `subject`'s trials, answered afresh by this model with the share `lapse` of lapses.
    pub fn simulate(&self, subject: &Subject, values: &Values, lapse: f64, rng: &mut impl Rng) -> Result<Subject> {
        let layout = self.layout(subject)?;
        let ordered = layout.parameters.iter().map(|(_, name)| values.require(name)).collect::<Result<Vec<_>>>()?;
        let race_values = layout.by_role(&ordered)?;
        // The race adds the baseline, which may change with the condition.
        let mut learner = ArmLearner::new(self, subject, values, 0.0)?;
        let mut evidence = vec![0.0; subject.categories()];
        answered(subject, |index, trial, deadline| {
            let rule = Lapses::new(layout.race(&race_values, index)?, lapse)?;
            Ok(simulate_trial(&mut learner, &rule, trial, deadline, &mut evidence, rng)?)
        })
    }

    /// Human-like values for every parameter: on the paper's designs they give about 80% correct, in a median of
    /// about 0.6 s. The kernel's width is in proportion to the range of `subject`'s stimuli.
    ///
    /// Levels and responses all get the same value. A parameter that a fit would hold at 1 is 1 here too.
    pub fn typical_values(&self, subject: &Subject) -> Values {
        let (retention, learning_rate, baseline) = match self.variant.representation {
            Representation::Instances { .. } => (0.9, 1.0, 0.3),
            Representation::Strengths { prediction_error: true, .. } => (0.97, 0.8, 0.6),
            Representation::Strengths { inhibition: true, .. } => (0.95, 0.4, 0.4),
            Representation::Strengths { .. } => (0.95, 0.45, 0.3),
        };
        // Whatever keeps the extensions from being settled is reported on simulating.
        let layout = self.layout(subject).or_else(|_| Self::new(self.variant).layout(subject));
        let (timed, race) = layout.map_or((true, vec![]), |layout| (layout.timed, layout.parameters));
        let normalised = self.options.extensions.normalised;
        let distance = if !timed && (normalised || self.variant.uses(Parameter::LearningRate)) { 1.3 } else { 1.0 };
        let activation = if normalised { 1.0 / learning_rate } else { distance };
        let value = |parameter| match parameter {
            Parameter::Retention => retention,
            Parameter::Forgetting => 0.85,
            Parameter::LearningRate if normalised => 1.0,
            Parameter::LearningRate => learning_rate * activation,
            Parameter::ErrorWeight => 0.35 / activation,
            Parameter::Inhibition => 0.05,
            Parameter::Baseline => baseline * activation,
            Parameter::Threshold => 1.3 / distance,
            Parameter::NonDecision => 0.2,
            Parameter::StartRange => 0.8 / distance,
            Parameter::Gain => 6.0 * distance,
            _ => 2.0 * activation,
        };
        let is_rate = |parameter: &Parameter| (Parameter::Retention..=Parameter::Inhibition).contains(parameter);
        let rates = self.variant.parameters().filter(is_rate).map(|parameter| (parameter, parameter.to_string()));
        let specificities = Self::specificities(subject).into_iter();
        specificities
            .map(|(name, range)| (name, self.variant.shape.specificity(0.12 * range)))
            .chain(rates.chain(race).map(|(parameter, name)| (name, value(parameter))))
            .collect()
    }
}
