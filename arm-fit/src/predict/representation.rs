//! What a learner knows of each category, as trials pass.

use arm_core::Learner;
use arm_std::model::Constraints;
use arm_std::{Model, Stretch, Subject, Values};

use crate::Result;

/// Each category's evidence over a line or a plane through stimulus space, at several moments.
#[derive(Clone, Debug, PartialEq)]
pub struct Representation {
    /// The dimensions that are probed: the first one or two that vary. Any others are held at their mean.
    pub dimensions: Vec<usize>,
    /// The stimuli that are probed: an even grid from the least to the greatest that was shown.
    pub probes: Vec<Vec<f64>>,
    /// The distance between neighbouring probes, on each of `dimensions`.
    pub spacing: Vec<f64>,
    /// The moments, in order.
    pub snapshots: Vec<Snapshot>,
}

/// The evidence at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// The trials learned so far.
    pub trials: usize,
    /// For each probe, the evidence for each category.
    pub evidence: Vec<Vec<f64>>,
}

impl Representation {
    /// That of any model, without its baseline: `side` probes a dimension, at `moments` even intervals.
    pub fn of(model: &dyn Model, subject: &Subject, values: &Values, side: usize, moments: usize) -> Result<Self> {
        let (model, mut learned) =
            (model.composition().on(subject, &Constraints::default())?, Self::blank(subject, side));
        let probes = learned.probes.clone();
        model.walk(&model.schedule(values)?, Some(&probes), |trial, learner| {
            learned.follow(learner, subject, trial, moments)
        })?;
        Ok(learned)
    }

    /// That of any learner that knows nothing yet.
    pub fn new(learner: &mut impl Learner<f64>, subject: &Subject, side: usize, moments: usize) -> Result<Self> {
        let mut learned = Self::blank(subject, side);
        Stretch::whole(subject)?.trials.try_for_each(|trial| learned.follow(learner, subject, trial, moments))?;
        Ok(learned)
    }

    fn blank(subject: &Subject, side: usize) -> Self {
        let (ranges, side) = (subject.ranges(), side.max(2));
        let dimensions: Vec<_> = subject.varying_dimensions().into_iter().take(2).collect();
        let spacing: Vec<_> = dimensions.iter().map(|&it| (ranges[it].1 - ranges[it].0) / (side - 1) as f64).collect();
        let mean = |it: usize| subject.stimuli().map(|stimulus| stimulus[it] / subject.len() as f64).sum();
        let centre: Vec<f64> = (0..subject.dimensions()).map(mean).collect();
        let probe = |index: usize| {
            let mut probe = centre.clone();
            for ((&dimension, spacing), step) in dimensions.iter().zip(&spacing).zip([index % side, index / side]) {
                probe[dimension] = ranges[dimension].0 + spacing * step as f64;
            }
            probe
        };
        let probes = (0..side.pow(dimensions.len() as u32)).map(probe).collect();
        Self { dimensions, probes, spacing, snapshots: vec![] }
    }

    /// Teaches one trial, and takes a snapshot if one of the `moments` has come.
    fn follow(
        &mut self,
        learner: &mut (impl Learner<f64> + ?Sized),
        subject: &Subject,
        trial: usize,
        moments: usize,
    ) -> Result<()> {
        subject.records()[trial].teach(learner, subject.stimulus(trial), subject.categories())?;
        if (trial + 1) * moments / subject.len() > trial * moments / subject.len() {
            let mut evidence = vec![vec![0.0; subject.categories()]; self.probes.len()];
            self.probes.iter().zip(&mut evidence).try_for_each(|(probe, found)| learner.predict(probe, found))?;
            self.snapshots.push(Snapshot { trials: trial + 1, evidence });
        }
        Ok(())
    }
}
