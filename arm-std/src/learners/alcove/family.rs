//! ALCOVE's parameters, and its link to a decision rule.

use std::collections::BTreeSet;

use arm_core::rivals::{self, AlcoveRates};
use arm_core::{Error, Learner};

use super::Network;
use crate::learners::linked::{self, CodedTrials, Plain, rate};
use crate::learners::scores::StandardScores;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::{Acts, Terrain};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// Above this rate, attention may jump from trial to trial, which makes the likelihood rugged.
const STEADY_ATTENTION: f64 = 0.03;
/// Above this rate, the lessons of the many nodes along one dimension may overshoot together.
const STEADY_WEIGHTS: f64 = 0.2;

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
        linked::profile(Self::NAME, Memory::Stimuli)
    }

    /// With one dimension attention has nowhere to shift, and rates that are not steady only fit noise.
    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        let [weights, attention] =
            if subject.varying_dimensions().len() > 1 { [1.0; 2] } else { [STEADY_WEIGHTS, STEADY_ATTENTION] };
        let own = [
            rate("sensitivity", 0.01, 100.0, Acts::Always).plausible(0.3, 5.0).typically(2.0),
            rate("weight_rate", 1e-5, weights, Acts::OnFeedback).plausible(0.002, 0.2).typically(0.03),
            rate("attention_rate", 0.0, attention, Acts::OnFeedback)
                .logarithmic_from(-1e-5)
                .plausible(0.001, 1.0)
                .neutral_at(0.0)
                .typically(0.005)
                .with(|it| it.terrain = Terrain::Rugged(STEADY_ATTENTION)),
        ];
        Ok(linked::parameters(own, 1.5))
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["learning followed Kruschke (1992), with a node at each distinct stimulus and each dimension in standard deviations of the subject's stimuli, and the evidence was output_gain times the network's choice probabilities".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let (coding, categories) = (StandardScores::new(stretch.subject), stretch.subject.categories());
        let storage = vec![0.0; (stretch.trials.len() + 2) * (coding.dimensions() + categories + 1)];
        let network = rivals::Alcove::new(rates(|place| values[place])?, coding.dimensions(), categories, storage)?;
        Plain::boxed(network, coding, values, |network, values| {
            rates(|place| values[place]).map(|it| network.retune(it))
        })
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let coding = StandardScores::new(subject);
        let (trials, mut adds_node) = (CodedTrials::new(subject, |it| coding.coded(it), level), vec![]);
        for stretch in &trials.stretches {
            let mut nodes = BTreeSet::new();
            let mut is_new = |stimulus: &[f64]| nodes.insert(Vec::from_iter(stimulus.iter().map(|it| it.to_bits())));
            adds_node.extend(
                stretch
                    .clone()
                    .map(|it| trials.trial(it))
                    .map(|(stimulus, target)| target.is_some() && is_new(stimulus)),
            );
        }
        Ok(Some(Box::new(Vectorised { trials, adds_node })))
    }
}

fn rates(value: impl Fn(usize) -> f64) -> Result<AlcoveRates<f64>, Error> {
    AlcoveRates::new(value(0), value(1), value(2))
}

struct Vectorised {
    trials: CodedTrials,
    /// Whether each is the first to teach its stimulus since any reset.
    adds_node: Vec<bool>,
}

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        let CodedTrials { dimensions, categories, level, ref stretches, .. } = self.trials;
        let (mut outputs, on) = (vec![0.0; categories], |trial| rates(|place| courses[place].at(trial)));
        let varies = courses[..3].iter().any(Course::varies);
        for stretch in stretches {
            let mut network = Network::new(on(stretch.start)?, dimensions, categories, level);
            for trial in stretch.clone() {
                let (stimulus, target) = self.trials.trial(trial);
                if varies {
                    network.rates = on(trial)?;
                }
                if self.adds_node[trial] {
                    network.add_node(stimulus);
                }
                network.advance(stimulus, target, &mut outputs);
                evidence.set_trial(trial, &outputs);
            }
        }
        self.trials.link(courses, evidence);
        Ok(())
    }
}
