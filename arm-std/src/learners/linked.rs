//! What ALCOVE, SUSTAIN and the delta rule share: their stimuli are coded, and their outputs [`link`]ed to a rule.

use arm_core::rivals::{Linked, link};
use arm_core::{Domain, Error, Learner, Target, Trial};

use super::scores::StandardScores;
use crate::model::{Course, Evidence, LearnerProfile, Memory};
use crate::parameter::Acts;
use crate::vector::{Vector, on_vectors};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

pub(super) fn profile(name: &str, memory: Memory) -> LearnerProfile {
    LearnerProfile { memory, constant_sum: true, unit_free: true, symmetric: true, ..LearnerProfile::named(name) }
}

/// A parameter that is not negative, and is searched in its logarithm.
pub(super) fn rate(name: &str, low: f64, high: f64, acts: Acts) -> Range {
    let range = Range::new(name, low, high).within(Domain::CAPPED).logarithmic();
    range.with(|it| (it.acts, it.acts_later) = (acts, acts == Acts::OnFeedback))
}

/// What turns a learner's similarities or probabilities into drifts.
pub(super) fn output_gain() -> Range {
    rate("output_gain", 0.01, 50.0, Acts::OnResponses).plausible(0.7, 4.0).typically(2.5).scaling_evidence()
}

/// A network's `own` parameters, and then those of the link, given the typical sharpness.
pub(super) fn parameters(own: impl IntoIterator<Item = Range>, sharpness: f64) -> Vec<Range> {
    let range = rate("sharpness", 0.01, 100.0, Acts::OnResponses).plausible(sharpness / 3.0, sharpness * 10.0 / 3.0);
    own.into_iter().chain([range.typically(sharpness), output_gain()]).collect()
}

/// A network on a subject's own stimuli.
pub(super) struct Plain<L> {
    linked: Linked<f64, L>,
    coding: StandardScores,
    retune: fn(&mut L, &[f64]) -> Result<(), Error>,
}

impl<L: Learner<f64> + 'static> Plain<L> {
    /// `values` are for all of its [`parameters`], and `retune` gives the network others.
    pub fn boxed(
        network: L,
        coding: StandardScores,
        values: &[f64],
        retune: fn(&mut L, &[f64]) -> Result<(), Error>,
    ) -> Result<Box<dyn Learner<f64>>> {
        let mut plain = Self { linked: Linked::new(network, 1.0, 1.0)?, coding, retune };
        plain.tune(values)?;
        Ok(Box::new(plain))
    }
}

impl<L: Learner<f64>> Learner<f64> for Plain<L> {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        self.linked.predict(&self.coding.coded(stimulus), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.linked.learn(&Trial { stimulus: &self.coding.coded(trial.stimulus), ..*trial })
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.linked.learn_wrong(&Trial { stimulus: &self.coding.coded(trial.stimulus), ..*trial }, response)
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        self.linked.retune(values[values.len() - 2], values[values.len() - 1])?;
        (self.retune)(&mut self.linked.network, values)
    }
}

/// A subject's trials, as a vector form goes through them.
pub(super) struct CodedTrials {
    pub dimensions: usize,
    pub categories: usize,
    pub level: VectorLevel,
    /// The trials from each reset to the next.
    pub stretches: Vec<std::ops::Range<usize>>,
    stimuli: Vec<f64>,
    targets: Vec<Option<Target>>,
}

impl CodedTrials {
    pub fn new(subject: &Subject, code: impl Fn(&[f64]) -> Vec<f64>, level: VectorLevel) -> Self {
        let stimuli = Vec::from_iter(subject.stimuli().flat_map(code));
        Self {
            dimensions: stimuli.len() / subject.len().max(1),
            categories: subject.categories(),
            level,
            stretches: Stretch::all(subject).map(|stretch| stretch.trials).collect(),
            stimuli,
            targets: subject.records().iter().map(|record| record.target()).collect(),
        }
    }

    /// One trial's stimulus and target.
    #[inline(always)]
    pub fn trial(&self, trial: usize) -> (&[f64], Option<Target>) {
        (&self.stimuli[trial * self.dimensions..][..self.dimensions], self.targets[trial])
    }

    /// Turns every trial's outputs into evidence.
    pub fn link(&self, courses: &[Course], evidence: &mut Evidence) {
        on_vectors!(self.level, 2, |v| link_all(v, evidence, &courses[courses.len() - 2..], self.categories));
    }
}

#[inline(always)]
fn link_all<V: Vector>(v: V, evidence: &mut Evidence, courses: &[Course], categories: usize) {
    let mut outputs = vec![v; categories];
    for first in (0..evidence.stride).step_by(V::WIDTH) {
        for (category, output) in outputs.iter_mut().enumerate() {
            *output = v.load(evidence.column_mut(category), first);
        }
        link(&mut outputs, courses[0].lanes(v, first), courses[1].lanes(v, first));
        for (category, output) in outputs.iter().enumerate() {
            output.store(evidence.column_mut(category), first);
        }
    }
}
