//! What a learner knows of each category, as trials pass.

use arm_core::{Learner, Parameter};
use arm_std::{Arm, Placement, Subject, Values};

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
    /// That of a variant of ARM, without its baseline: `side` probes a dimension, at `moments` even intervals.
    pub fn of_arm(model: &Arm, subject: &Subject, values: &Values, side: usize, moments: usize) -> Result<Self> {
        let (blank, mut model) = (Self::blank(subject, side), model.clone());
        // Points do not interact, so the probes can stand in for the stimuli, of which there may be thousands.
        if model.options.points == Placement::Stimuli {
            model.options.points = Placement::Listed(blank.probes.clone());
        }
        let values = values.iter().chain([(Parameter::Baseline.name(), 0.0)]).collect();
        blank.filled(&mut model.learner(subject, &values)?, subject, moments)
    }

    /// That of any learner that knows nothing yet.
    pub fn new(learner: &mut impl Learner<f64>, subject: &Subject, side: usize, moments: usize) -> Result<Self> {
        Self::blank(subject, side).filled(learner, subject, moments)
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

    fn filled(mut self, learner: &mut impl Learner<f64>, subject: &Subject, moments: usize) -> Result<Self> {
        for (index, trial) in subject.trials().enumerate() {
            learner.learn(&trial)?;
            if (index + 1) * moments / subject.len() > index * moments / subject.len() {
                let mut evidence = vec![vec![0.0; subject.categories()]; self.probes.len()];
                self.probes.iter().zip(&mut evidence).try_for_each(|(probe, found)| learner.predict(probe, found))?;
                self.snapshots.push(Snapshot { trials: index + 1, evidence });
            }
        }
        Ok(self)
    }
}
