//! Any variant of ARM as one owned learner.

use arm_core::{
    Axis, Circular, Decay, DecayLaw, Error, Grid, Learner, Points, Rates, Rehearsal, RepresentationKind, Similarity,
    Strengths, Trial, Variant,
};

use super::ArmOptions;
use super::parameters::ByRole;
use super::setup::{Distinct, ListedPoints, OwnedPoints, Setup, listed_points};
use super::traces::{Content, OwnedKernel, Traces};

use crate::{Result, Stretch};

/// The learner of any variant, made by [`Arm::learner`](crate::Arm::learner).
pub struct ArmLearner {
    variant: Variant,
    practised: bool,
    setup: Setup,
    /// The dimensions of a stimulus, of which the setup keeps some.
    dimensions: usize,
    baseline: f64,
    memory: Memory,
}

enum Memory {
    Traces(Traces),
    Listed(Strengths<OwnedKernel, ListedPoints, Vec<f64>>),
    Grid(Strengths<OwnedKernel, Grid<f64, Vec<Axis<f64>>>, Vec<f64>>),
}

impl ArmLearner {
    pub(super) fn new(
        variant: Variant,
        options: &ArmOptions,
        stretch: &Stretch<'_>,
        values: &[f64],
        baseline: f64,
    ) -> Result<Self> {
        let practised = options.prior_knowledge;
        let (mut setup, values) = (Setup::new(variant, options, stretch)?, ByRole::new(variant, practised, values));
        let categories = stretch.subject.categories();
        let memory = match (variant.representation, setup.points.take()) {
            (RepresentationKind::Instances { decay: law, .. }, _) => {
                let (kernel, anchors) = (kernel(variant, &setup, &values)?, setup.rehearsals(categories)?);
                let mut traces =
                    Traces { kernel, decay: decay(law, &values)?, law, anchors, categories, traces: vec![] };
                setup
                    .background
                    .iter()
                    .for_each(|(stimulus, category)| traces.store(stimulus, (*category).into(), 1.0));
                known(&setup, &values)
                    .for_each(|(stimulus, category, amount)| traces.store(stimulus, category.into(), amount));
                setup
                    .spread
                    .iter()
                    .for_each(|it| traces.add(Content::Even(it.clone(), values.specificity.into()), 1.0));
                Memory::Traces(traces)
            }
            (_, Some(OwnedPoints::Grid(grid))) => Memory::Grid(strengths(variant, &setup, &values, grid, categories)?),
            (_, Some(OwnedPoints::Listed(points))) => {
                Memory::Listed(strengths(variant, &setup, &values, points, categories)?)
            }
            (_, None) => {
                let mut distinct = Distinct::default();
                stretch.iter().for_each(|(_, stimulus, _)| _ = distinct.index(&setup.project(stimulus)));
                let points = listed_points(distinct.coordinates().to_vec(), &setup.periods)?;
                Memory::Listed(strengths(variant, &setup, &values, points, categories)?)
            }
        };
        Ok(Self { variant, practised, setup, dimensions: stretch.subject.dimensions(), baseline, memory })
    }

    fn project(&self, stimulus: &[f64]) -> Result<Vec<f64>, Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus).map(|()| self.setup.project(stimulus))
    }

    fn memory(&mut self) -> &mut dyn Learner<f64> {
        match &mut self.memory {
            Memory::Traces(learner) => learner,
            Memory::Listed(learner) => learner,
            Memory::Grid(learner) => learner,
        }
    }
}

/// Where no dimension varies there is no specificity, and all stimuli are alike.
fn kernel(variant: Variant, setup: &Setup, values: &ByRole<'_, f64>) -> Result<OwnedKernel, Error> {
    let mut specificity = values.specificity.to_vec();
    specificity.resize(setup.dimensions.len(), 0.0);
    Circular::new(Similarity::new(variant.shape, specificity)?, setup.periods.clone())
}

/// Each stimulus that is known beforehand, its category and how well.
fn known<'a>(setup: &'a Setup, values: &ByRole<'_, f64>) -> impl Iterator<Item = (&'a [f64], usize, f64)> + use<'a> {
    let amount = values.prior_knowledge.copied().unwrap_or(0.0);
    setup.known.iter().map(move |(stimulus, category, share)| (&stimulus[..], *category, amount * share))
}

fn decay(law: DecayLaw, values: &ByRole<'_, f64>) -> Result<Decay<f64>, Error> {
    if law == DecayLaw::Power { Decay::power(*values.decay) } else { Decay::exponential(*values.decay) }
}

fn rates(values: &ByRole<'_, f64>) -> Result<Rates<f64>, Error> {
    Rates::new(*values.decay, *values.learning_rate.unwrap_or(&1.0))?
        .with_error_weight(*values.error_weight.unwrap_or(&0.0))?
        .with_inhibition(*values.inhibition.unwrap_or(&0.0))
}

fn strengths<P: Points<f64>>(
    variant: Variant,
    setup: &Setup,
    values: &ByRole<'_, f64>,
    points: P,
    categories: usize,
) -> Result<Strengths<OwnedKernel, P, Vec<f64>>, Error> {
    let storage = vec![0.0; (categories + 2) * points.count()];
    let mut learner = Strengths::new(kernel(variant, setup, values)?, rates(values)?, points, categories, storage)?;
    known(setup, values)
        .try_for_each(|(stimulus, category, amount)| learner.add_knowledge(stimulus, category, amount))?;
    let learner = if setup.in_turn { learner.with_rehearsal(Rehearsal::InTurn) } else { learner };
    setup.anchors.into_iter().try_fold(learner, |learner, (low, high)| learner.with_anchors(low, high))
}

impl Learner<f64> for ArmLearner {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        let stimulus = self.project(stimulus)?;
        match &self.memory {
            Memory::Traces(learner) => learner.predict(&stimulus, evidence)?,
            Memory::Listed(learner) => learner.predict(&stimulus, evidence)?,
            Memory::Grid(learner) => learner.predict(&stimulus, evidence)?,
        }
        evidence.iter_mut().for_each(|evidence| *evidence += self.baseline);
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        let stimulus = &self.project(trial.stimulus)?;
        self.memory().learn(&Trial { stimulus, ..*trial })
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        let stimulus = &self.project(trial.stimulus)?;
        self.memory().learn_wrong(&Trial { stimulus, ..*trial }, response)
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        let values = ByRole::new(self.variant, self.practised, values);
        let kernel = kernel(self.variant, &self.setup, &values)?;
        match &mut self.memory {
            Memory::Traces(traces) => decay(traces.law, &values).map(|it| (traces.kernel, traces.decay) = (kernel, it)),
            Memory::Listed(learner) => learner.retune(kernel, rates(&values)?),
            Memory::Grid(learner) => learner.retune(kernel, rates(&values)?),
        }
    }
}
