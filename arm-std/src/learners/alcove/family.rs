//! ALCOVE's parameters, and its link to a decision rule.

use arm_core::rivals::{self, AlcoveRates};
use arm_core::{Domain, Error, Learner, Scalar, Target, Trial};

use super::Network;
use crate::learners::scores::StandardScores;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, VectorLearner};
use crate::parameter::{Acts, Terrain};
use crate::vector::{Vector, on_vectors};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// The places of the last two parameters; the rates come before them.
const SHARPNESS: usize = 3;
const GAIN: usize = 4;
/// Above this rate, attention may jump from trial to trial, which makes the likelihood rugged.
const STEADY_ATTENTION: f64 = 0.03;

/// ALCOVE, whose evidence is `output_gain x softmax(sharpness x outputs)`.
///
/// Each dimension that varies is measured in standard deviations of the subject's stimuli.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alcove;

impl Alcove {
    /// The name that results give it.
    pub const NAME: &str = "ALCOVE";
}

impl LearnerFamily for Alcove {
    fn profile(&self) -> LearnerProfile {
        LearnerProfile { normalised: true, unit_free: true, symmetric: true, ..LearnerProfile::named(Self::NAME) }
    }

    fn parameters(&self, _: &Subject) -> Result<Vec<Range>> {
        let range = |name, low, high, acts| {
            Range::new(name, low, high)
                .within(Domain::CAPPED)
                .logarithmic()
                .with(|it| (it.acts, it.acts_later) = (acts, acts == Acts::OnFeedback))
        };
        Ok(vec![
            range("sensitivity", 0.01, 100.0, Acts::Always).plausible(0.3, 5.0).typically(2.0),
            range("weight_rate", 1e-5, 1.0, Acts::OnFeedback).plausible(0.002, 0.2).typically(0.03),
            range("attention_rate", 0.0, 1.0, Acts::OnFeedback)
                .logarithmic_from(-1e-5)
                .plausible(0.001, 1.0)
                .neutral_at(0.0)
                .typically(0.005)
                .with(|it| it.terrain = Terrain::Rugged(STEADY_ATTENTION)),
            range("sharpness", 0.01, 100.0, Acts::OnResponses).plausible(0.5, 5.0).typically(1.5),
            range("output_gain", 0.01, 50.0, Acts::OnResponses).plausible(0.7, 4.0).typically(2.5).scaling_evidence(),
        ])
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["learning followed Kruschke (1992), with a node at each distinct stimulus and each dimension in standard deviations of the subject's stimuli, and the evidence was output_gain times the network's choice probabilities".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let (units, categories) = (StandardScores::new(stretch.subject), stretch.subject.categories());
        let dimensions = stretch.subject.varying_dimensions().len().max(1);
        let storage = vec![0.0; (stretch.trials.len() + 2) * (dimensions + categories + 1)];
        let network = rivals::Alcove::new(rates(|place| values[place])?, dimensions, categories, storage)?;
        Ok(Box::new(Plain { network, units, sharpness: values[SHARPNESS], gain: values[GAIN] }))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let units = StandardScores::new(subject);
        let trials =
            subject.stimuli().zip(subject.records()).map(|(at, it)| (measured(&units, at), it.target(), it.reset));
        Ok(Some(Box::new(Vectorised { trials: trials.collect(), categories: subject.categories(), level })))
    }
}

fn rates(value: impl Fn(usize) -> f64) -> Result<AlcoveRates<f64>, Error> {
    AlcoveRates::new(value(0), value(1), value(2))
}

/// Turns outputs into evidence.
#[inline(always)]
fn link<T: Scalar>(outputs: &mut [T], sharpness: T, gain: T) {
    let (mut greatest, mut total) = (outputs[0], gain.lit(0.0));
    for &output in &outputs[1..] {
        greatest = greatest.max(output);
    }
    for output in outputs.iter_mut() {
        *output = ((*output - greatest) * sharpness).exp();
        total = total + *output;
    }
    for output in outputs {
        *output = *output * gain / total;
    }
}

/// `stimulus` in standard deviations. Where no dimension varies, all stimuli are one.
fn measured(scores: &StandardScores, stimulus: &[f64]) -> Vec<f64> {
    scores.of(stimulus).chain(scores.is_empty().then_some(0.0)).collect()
}

struct Plain {
    network: rivals::Alcove<f64, Vec<f64>>,
    units: StandardScores,
    sharpness: f64,
    gain: f64,
}

impl Learner<f64> for Plain {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        self.network
            .predict(&measured(&self.units, stimulus), evidence)
            .map(|()| link(evidence, self.sharpness, self.gain))
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.network.learn(&Trial { stimulus: &measured(&self.units, trial.stimulus), ..*trial })
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.network.learn_wrong(&Trial { stimulus: &measured(&self.units, trial.stimulus), ..*trial }, response)
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        (self.sharpness, self.gain) = (values[SHARPNESS], values[GAIN]);
        rates(|place| values[place]).map(|rates| self.network.retune(rates))
    }
}

struct Vectorised {
    /// Each trial's stimulus and target, and whether memory is reset before it.
    trials: Vec<(Vec<f64>, Option<Target>, bool)>,
    categories: usize,
    level: VectorLevel,
}

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        let (mut outputs, mut network) = (vec![0.0; self.categories], None);
        for (trial, (stimulus, target, reset)) in self.trials.iter().enumerate() {
            let rates = rates(|place| courses[place].at(trial))?;
            network.take_if(|_| *reset);
            let network =
                network.get_or_insert_with(|| Network::new(rates, stimulus.len(), self.categories, self.level));
            network.rates = rates;
            network.teach(stimulus, *target, &mut outputs)?;
            evidence.set_trial(trial, &outputs);
        }
        on_vectors!(self.level, 1, |v| link_all(v, evidence, courses, self.categories));
        Ok(())
    }
}

#[inline(always)]
fn link_all<V: Vector>(v: V, evidence: &mut Evidence, courses: &[Course], categories: usize) {
    let mut outputs = vec![v; categories];
    for first in (0..evidence.stride).step_by(V::WIDTH) {
        for (category, output) in outputs.iter_mut().enumerate() {
            *output = v.load(evidence.column_mut(category), first);
        }
        link(&mut outputs, courses[SHARPNESS].lanes(v, first), courses[GAIN].lanes(v, first));
        for (category, output) in outputs.iter().enumerate() {
            output.store(evidence.column_mut(category), first);
        }
    }
}
