//! Random tasks, and learners that have been through them.

use arm_core::{Decay, Instances, Kernel, Learner, Listed, Rates, Shape, Similarity, Store, Strengths, Trace, Trial};
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub struct Task {
    pub categories: usize,
    pub shape: Shape,
    pub specificity: Vec<f64>,
    pub retention: f64,
    pub anchors: Option<(usize, usize)>,
    pub points: Vec<Vec<f64>>,
    pub trials: Vec<(Vec<f64>, Option<usize>)>,
}

pub fn stimulus(dimensions: usize) -> impl Strategy<Value = Vec<f64>> {
    vec(-3.0..3.0, dimensions)
}

/// 2 to 5 categories, 1 to 4 dimensions, either kernel, a quarter of trials without feedback, and anchors in half of
/// the one-dimensional tasks.
pub fn tasks() -> impl Strategy<Value = Task> {
    (2..6_usize, prop_oneof![Just(1), 1..5_usize]).prop_flat_map(|(categories, dimensions)| {
        let shape = prop_oneof![Just(Shape::Exponential), Just(Shape::Gaussian)];
        let retention = prop_oneof![8 => 0.0..1.0, 1 => Just(0.0), 1 => Just(1.0)];
        let anchors = proptest::option::of((0..categories, 1..categories));
        let trials = vec((stimulus(dimensions), proptest::option::weighted(0.75, 0..categories)), 1..60);
        (shape, vec(0.0..1.5, dimensions), retention, anchors, vec(stimulus(dimensions), 1..8), trials).prop_map(
            move |(shape, specificity, retention, anchors, points, trials)| {
                let anchors = anchors.filter(|_| dimensions == 1).map(|(low, step)| (low, (low + step) % categories));
                Task { categories, shape, specificity, retention, anchors, points, trials }
            },
        )
    })
}

#[derive(Default)]
pub struct Unbounded(Vec<(Vec<f64>, Trace)>);

impl Store<f64> for Unbounded {
    fn accepts(&self, _: usize, _: usize) -> bool {
        true
    }

    fn push(&mut self, stimulus: &[f64], trace: Trace) {
        self.0.push((stimulus.to_vec(), trace));
    }

    fn traces(&self) -> impl Iterator<Item = (&[f64], Trace)> {
        self.0.iter().map(|(stimulus, trace)| (&stimulus[..], *trace))
    }
}

impl Task {
    pub fn kernel(&self) -> Similarity<f64, Vec<f64>> {
        Similarity::new(self.shape, self.specificity.clone()).unwrap()
    }

    pub fn strengths<K: Kernel<Real = f64>>(
        &self,
        kernel: K,
        rates: Rates<f64>,
    ) -> Strengths<K, Listed<f64, Vec<f64>>, Vec<f64>> {
        let points = Listed::new(self.points.concat(), self.specificity.len()).unwrap();
        let storage = vec![0.0; (self.categories + 2) * self.points.len()];
        let learner = Strengths::new(kernel, rates, points, self.categories, storage).unwrap();
        self.anchors.into_iter().fold(learner, |learner, (low, high)| learner.with_anchors(low, high).unwrap())
    }

    pub fn instances<K: Kernel<Real = f64>>(&self, kernel: K, decay: Decay<f64>) -> Instances<K, Unbounded> {
        let learner = Instances::new(kernel, decay, self.categories, Unbounded::default()).unwrap();
        self.anchors.into_iter().fold(learner, |learner, (low, high)| learner.with_anchors(low, high).unwrap())
    }

    /// The evidence for every category at every probe after every trial, in that order from fastest to slowest.
    pub fn readings(&self, mut learner: impl Learner<f64>, probes: &[Vec<f64>]) -> Vec<f64> {
        let (mut readings, mut evidence) = (vec![], vec![0.0; self.categories]);
        for (stimulus, feedback) in &self.trials {
            learner.learn(&Trial::unanswered(stimulus, *feedback)).unwrap();
            for probe in probes {
                learner.predict(probe, &mut evidence).unwrap();
                readings.extend(&evidence);
            }
        }
        readings
    }
}

/// The greatest difference between two lists, relative to max(1, |value|).
pub fn gap(found: &[f64], expected: impl IntoIterator<Item = f64>) -> f64 {
    let expected: Vec<_> = expected.into_iter().collect();
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).map(|(a, b)| (a - b).abs() / b.abs().max(1.0)).max_by(f64::total_cmp).unwrap()
}
