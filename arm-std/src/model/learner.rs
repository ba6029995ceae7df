//! Any variant of ARM as one owned learner.

use arm_core::{
    Decay, DecayLaw, Error, Instances, Learner, Parameter, Points, Rates, Representation, Similarity, Store, Strengths,
    Trace, Trial,
};

use super::setup::project;
use super::{Arm, OwnedPoints, Setup, Values};
use crate::{Result, Subject};

/// A store of traces that grows as needed.
#[derive(Clone, Debug, Default)]
pub struct Traces {
    stimuli: Vec<f64>,
    traces: Vec<Trace>,
}

impl Store<f64> for Traces {
    fn accepts(&self, _count: usize, _dimensions: usize) -> bool {
        true
    }

    fn push(&mut self, stimulus: &[f64], trace: Trace) {
        self.stimuli.extend(stimulus);
        self.traces.push(trace);
    }

    fn traces(&self) -> impl Iterator<Item = (&[f64], Trace)> {
        let dimensions = self.stimuli.len().checked_div(self.traces.len()).unwrap_or(1);
        self.stimuli.chunks_exact(dimensions).zip(self.traces.iter().copied())
    }
}

/// The core's learner for any variant, made by [`Arm::learner`].
pub struct ArmLearner {
    learner: Box<dyn Learner<f64> + Send + Sync>,
    dimensions: usize,
    kept: Vec<usize>,
}

/// The two kinds of learner have these methods in common, but no trait.
macro_rules! boxed {
    ($learner:expr, $baseline:expr, $anchors:expr) => {{
        let learner = $learner.with_baseline($baseline)?;
        Box::new(match $anchors {
            Some((low, high)) => learner.with_anchors(low, high)?,
            None => learner,
        })
    }};
}

impl ArmLearner {
    pub(super) fn new(
        Arm { variant, options }: &Arm,
        subject: &Subject,
        values: &Values,
        baseline: f64,
    ) -> Result<Self> {
        let Setup { dimensions: kept, anchors, points, background } = Setup::new(subject, options)?;
        let value =
            |parameter: Parameter| if variant.uses(parameter) { values.require(parameter.name()) } else { Ok(0.0) };
        let names = Arm::specificities(subject);
        let mut specificity = names.iter().map(|(name, _)| values.require(name)).collect::<Result<Vec<_>>>()?;
        specificity.resize(kept.len(), 0.0);
        let kernel = Similarity::new(variant.shape, specificity)?;
        let categories = subject.categories();

        let learner: Box<dyn Learner<f64> + Send + Sync> = match variant.representation {
            Representation::Instances { background: has_background, decay } => {
                let decay = match decay {
                    DecayLaw::Power => Decay::power(value(Parameter::Forgetting)?)?,
                    DecayLaw::Exponential => Decay::exponential(value(Parameter::Retention)?)?,
                };
                let mut learner = Instances::new(kernel, decay, categories, Traces::default())?;
                for (stimulus, category) in background.iter().filter(|_| has_background) {
                    learner = learner.with_exemplar(stimulus, *category)?;
                }
                boxed!(learner, baseline, anchors)
            }
            Representation::Strengths { .. } => {
                let rates = Rates::new(value(Parameter::Retention)?, value(Parameter::LearningRate)?)?
                    .with_error_weight(value(Parameter::ErrorWeight)?)?
                    .with_inhibition(value(Parameter::Inhibition)?)?;
                let storage = |points: usize| vec![0.0; (categories + 2) * points];
                match points {
                    OwnedPoints::Listed(points) => {
                        let storage = storage(points.count());
                        boxed!(Strengths::new(kernel, rates, points, categories, storage)?, baseline, anchors)
                    }
                    OwnedPoints::Grid(points) => {
                        let storage = storage(points.count());
                        boxed!(Strengths::new(kernel, rates, points, categories, storage)?, baseline, anchors)
                    }
                }
            }
        };
        Ok(Self { learner, dimensions: subject.dimensions(), kept })
    }

    fn project(&self, stimulus: &[f64]) -> Result<Vec<f64>, Error> {
        Error::require_length("the stimulus", self.dimensions, stimulus.len())?;
        Ok(project(&self.kept, stimulus))
    }
}

impl Learner<f64> for ArmLearner {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        self.learner.predict(&self.project(stimulus)?, evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.learner.learn(&Trial { stimulus: &self.project(trial.stimulus)?, ..*trial })
    }
}
