//! A linear bound or criterion that learns by the delta rule.

use arm_core::Learner;
use arm_core::rivals::LinearNetwork;

use super::linked::{self, CodedTrials, Plain, rate};
use super::scores::StandardScores;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::Acts;
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// `delta`: outputs that are linear in the stimulus's standard scores, and are linked to a rule as ALCOVE's are.
#[derive(Clone, Copy, Debug)]
pub struct Delta;

fn network(weight_rate: f64, dimensions: usize, categories: usize) -> Result<LinearNetwork<f64, Vec<f64>>> {
    Ok(LinearNetwork::new(weight_rate, dimensions, vec![0.0; categories * (dimensions + 1)])?)
}

impl LearnerFamily for Delta {
    fn profile(&self) -> LearnerProfile {
        linked::profile("delta", Memory::Summary)
    }

    fn parameters(&self, _: &Subject) -> Result<Vec<Range>> {
        let weight_rate = rate("weight_rate", 1e-5, 1.0, Acts::OnFeedback).plausible(0.005, 0.5).typically(0.1);
        Ok(linked::parameters([weight_rate], 3.0))
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["each category's output was linear in the stimulus's standard scores and learned by the normalised delta rule (Widrow & Hoff, 1960), and the evidence was output_gain times the softmax of the outputs".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let coding = StandardScores::new(stretch.subject);
        let network = network(values[0], coding.dimensions(), stretch.subject.categories())?;
        Plain::boxed(network, coding, values, |network, values| network.retune(values[0]))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let coding = StandardScores::new(subject);
        Ok(Some(Box::new(Vectorised(CodedTrials::new(subject, |it| coding.coded(it), level)))))
    }
}

/// Each trial waits for the last one's few weights, so only the link has lanes.
struct Vectorised(CodedTrials);

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        let CodedTrials { dimensions, categories, ref stretches, .. } = self.0;
        for stretch in stretches {
            let mut network = network(0.0, dimensions, categories)?;
            for trial in stretch.clone() {
                let (stimulus, target) = self.0.trial(trial);
                network.retune(courses[0].at(trial))?;
                network.step(stimulus, target, categories, |category, output| {
                    evidence.column_mut(category)[trial] = output
                });
            }
        }
        self.0.link(courses, evidence);
        Ok(())
    }
}
