//! Instances whose traces each keep the specificity and forgetting that they were stored with.

use arm_core::learners::Anchors;
use arm_core::{Circular, Decay, DecayLaw, Error, Kernel, Learner, Similarity, Target, Trial};

use super::even::Spread;

/// ARM's kernel, with any circular dimensions.
pub(super) type OwnedKernel = Circular<Similarity<f64, Vec<f64>>, Vec<Option<f64>>>;

/// The core's [`Instances`](arm_core::Instances) with room for any number of traces, and for parameters that change.
pub(super) struct Traces {
    /// What the next traces are stored with.
    pub kernel: OwnedKernel,
    pub decay: Decay<f64>,
    pub law: DecayLaw,
    pub anchors: Option<Anchors<f64>>,
    pub categories: usize,
    pub traces: Vec<Trace>,
}

/// What a trace is of.
pub(super) enum Content {
    Exemplar(Vec<f64>, Target, OwnedKernel),
    /// All categories over the whole range, with these specificities.
    Even(Spread, Vec<f64>),
}

pub(super) struct Trace {
    content: Content,
    decay: Decay<f64>,
    age: usize,
    /// Its strength at age 0, and now.
    amount: f64,
    strength: f64,
}

impl Traces {
    /// Adds a trace, which has age 0 on the next trial.
    pub fn store(&mut self, stimulus: &[f64], target: Target, amount: f64) {
        self.add(Content::Exemplar(stimulus.into(), target, self.kernel.clone()), amount);
    }

    pub fn add(&mut self, content: Content, amount: f64) {
        self.traces.push(Trace { content, decay: self.decay, age: 0, amount, strength: amount });
    }

    fn step(&mut self, stimulus: &[f64], target: Option<Target>) -> Result<(), Error> {
        Error::require_category(target.map(Target::category), self.categories)?;
        let retention = self.decay.strength(1);
        for trace in &mut self.traces {
            trace.age += 1;
            trace.strength = match self.law {
                DecayLaw::Power => trace.amount * trace.decay.strength(trace.age),
                DecayLaw::Exponential => trace.strength * retention,
            };
        }
        target.into_iter().for_each(|target| self.store(stimulus, target, 1.0));
        for (extreme, category) in self.anchors.as_mut().and_then(|it| it.observe(stimulus[0])).into_iter().flatten() {
            self.store(&[extreme], Target::Only(category), 1.0);
        }
        Ok(())
    }
}

impl Learner<f64> for Traces {
    fn predict(&self, probe: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        Error::require_length("the evidence", self.categories, evidence.len())?;
        evidence.fill(0.0);
        for Trace { content, strength, .. } in &self.traces {
            match content {
                Content::Exemplar(stimulus, target, kernel) => {
                    target.spread(strength * kernel.similarity(stimulus.iter().copied(), probe), evidence)
                }
                Content::Even(spread, specificity) => {
                    let activation = strength * spread.activation(specificity, probe);
                    evidence.iter_mut().for_each(|evidence| *evidence += activation);
                }
            }
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.step(trial.stimulus, trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.step(trial.stimulus, Some(Target::AllBut(response)))
    }
}
