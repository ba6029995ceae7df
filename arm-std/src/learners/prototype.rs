//! The prototype model's parameters, and its similarities in vector lanes.

use arm_core::Parameter::Retention;
use arm_core::rivals::{Prototypes, absorb};
use arm_core::{Error, Learner, Shape, Similarity, Trial};

use super::linked::{CodedTrials, output_gain};
use super::specificity::specificities;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::Acts;
use crate::vector::{Vector, on_vectors};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// `prototype`: the evidence is `output_gain` times the exponential similarity to a category's running mean.
#[derive(Clone, Copy, Debug)]
pub struct Prototype;

/// The dimensions that vary. Where none does, the first stands in with a specificity of 0.
#[derive(Clone)]
struct Dimensions(Vec<usize>);

impl Dimensions {
    fn project(&self, stimulus: &[f64]) -> Vec<f64> {
        self.0.iter().map(|&dimension| stimulus[dimension]).chain(self.0.is_empty().then_some(0.0)).collect()
    }

    fn kernel(&self, values: &[f64]) -> Result<Similarity<f64, Vec<f64>>, Error> {
        Similarity::exponential(
            values[..self.0.len()].iter().copied().chain(self.0.is_empty().then_some(0.0)).collect(),
        )
    }
}

impl LearnerFamily for Prototype {
    fn profile(&self) -> LearnerProfile {
        LearnerProfile {
            memory: Memory::Summary,
            unit_free: true,
            symmetric: true,
            ..LearnerProfile::named("prototype")
        }
    }

    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        // A mean lies far from most stimuli, so its kernel is wider than an exemplar's.
        let wider = |range: Range| {
            range.clone().typically(range.typical() / 2.0 / (subject.varying_dimensions().len() as f64).sqrt())
        };
        let retention = Range::of(Retention, 0.0, 1.0).logarithmic_from(1.001).typically(0.9);
        let retention = retention.with(|it| (it.acts, it.acts_later, it.variation) = (Acts::OnFeedback, true, 2.0));
        let specificities = specificities(Shape::Exponential, subject, Acts::OnResponses).into_iter().map(wider);
        Ok(specificities.chain([retention, output_gain().typically(3.5)]).collect())
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["a category's evidence was output_gain times the exponential similarity to the mean of its stimuli so far (a prototype; Reed, 1972), in which each earlier one counted retention times as much as the next".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let dimensions = Dimensions(stretch.subject.varying_dimensions());
        let storage = vec![0.0; stretch.subject.categories() * (dimensions.0.len().max(1) + 1)];
        let mut plain = Plain { learner: Prototypes::new(dimensions.kernel(values)?, 1.0, 1.0, storage)?, dimensions };
        plain.tune(values)?;
        Ok(Box::new(plain))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let dimensions = Dimensions(subject.varying_dimensions());
        Ok(Some(Box::new(Vectorised(CodedTrials::new(subject, |it| dimensions.project(it), level)))))
    }
}

struct Plain {
    learner: Prototypes<Similarity<f64, Vec<f64>>, Vec<f64>>,
    dimensions: Dimensions,
}

impl Learner<f64> for Plain {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        self.learner.predict(&self.dimensions.project(stimulus), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.learner.learn(&Trial { stimulus: &self.dimensions.project(trial.stimulus), ..*trial })
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.learner.learn_wrong(&Trial { stimulus: &self.dimensions.project(trial.stimulus), ..*trial }, response)
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        self.learner.retune(self.dimensions.kernel(values)?, values[values.len() - 2], values[values.len() - 1])
    }
}

/// The means follow one trial at a time, and leave log similarities for the lanes.
struct Vectorised(CodedTrials);

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        let CodedTrials { dimensions, categories, level, ref stretches, .. } = self.0;
        let (specificity, last) = courses.split_at(courses.len() - 2);
        let mut prototypes = vec![0.0; categories * (dimensions + 1)];
        for stretch in stretches {
            prototypes.fill(0.0);
            for trial in stretch.clone() {
                let (stimulus, target) = self.0.trial(trial);
                for category in 0..categories {
                    let prototype = &mut prototypes[category * (dimensions + 1)..][..=dimensions];
                    let terms = specificity.iter().zip(&prototype[1..]).zip(stimulus);
                    let log = terms
                        .map(|((own, mean), value)| Shape::Exponential.log_similarity(own.at(trial), mean - value));
                    evidence.column_mut(category)[trial] = if prototype[0] > 0.0 { log.sum() } else { f64::MIN };
                    if let Some(share) = target.and_then(|target| target.weight(category, categories)) {
                        absorb(prototype, stimulus, share, last[0].at(trial));
                    }
                }
            }
        }
        on_vectors!(level, 2, |v| raise(v, evidence, &last[1]));
        Ok(())
    }
}

#[inline(always)]
fn raise<V: Vector>(v: V, evidence: &mut Evidence, gain: &Course) {
    for column in evidence.values.chunks_exact_mut(evidence.stride) {
        for first in (0..column.len()).step_by(V::WIDTH) {
            // The padding still holds the last run's result.
            (v.load(column, first).min(v.lit(0.0)).exp() * gain.lanes(v, first)).store(column, first);
        }
    }
}
