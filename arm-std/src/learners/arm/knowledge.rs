//! Prior knowledge, with a point in each lane: each category's summed similarity to the subject's stimuli.

use arm_core::Shape;
use arm_core::learners::{log_age, power_decay};

use super::kernel::Similarities;
use super::parameters::ByRole;
use super::setup::Setup;
use crate::model::{Course, Evidence};
use crate::vector::{Column, Vector, on_vectors, zeros};
use crate::{Stretch, VectorLevel};

pub(super) struct Knowledge {
    trials: std::ops::Range<usize>,
    similarities: Similarities,
    /// The category of each stimulus, and its share of the trials.
    shares: Vec<(usize, f64)>,
    /// For each category, a column over the points, for a `prior_knowledge` of 1.
    pub weights: Vec<Column>,
}

impl Knowledge {
    /// At these `points`, which follow one another; `None` if nothing is known.
    pub fn new(stretch: &Stretch<'_>, setup: &Setup, shape: Shape, points: &[f64]) -> Option<Self> {
        let stimuli = Vec::from_iter(setup.known.iter().flat_map(|(stimulus, ..)| stimulus).copied());
        let stored = vec![stretch.trials.start; setup.known.len()];
        (!stored.is_empty()).then(|| Self {
            trials: stretch.trials.clone(),
            similarities: Similarities::new(shape, &setup.periods, (&stimuli, &stored), points),
            shares: setup.known.iter().map(|&(_, category, share)| (category, share)).collect(),
            weights: vec![zeros(points.len() / setup.periods.len()); stretch.subject.categories()],
        })
    }

    /// Brings the weights up to date with the specificity, and gives what they are to be multiplied by.
    pub fn refresh(&mut self, level: VectorLevel, courses: &ByRole<'_, Course>) -> f64 {
        on_vectors!(level, 4, |v| self.sum(v, courses.specificity));
        courses.prior_knowledge.map_or(0.0, |course| course.at(self.trials.start))
    }

    #[inline(always)]
    fn sum<V: Vector>(&mut self, v: V, specificity: &[Course]) {
        if !self.similarities.set(v, specificity) {
            return;
        }
        let mut sums = vec![v; self.weights.len()];
        for first in (0..self.weights[0].len()).step_by(V::WIDTH) {
            let points = self.similarities.points(v, first);
            sums.fill(v.lit(0.0));
            for (stimulus, &(category, share)) in self.shares.iter().enumerate() {
                sums[category] = points.similarity(stimulus).mul_add(v.lit(share), sums[category]);
            }
            for (sum, weights) in sums.iter().zip(&mut self.weights) {
                sum.store(weights, first);
            }
        }
    }

    /// Adds it to instances with power decay (Appendix C). The points must be the trials' stimuli.
    pub fn add(&mut self, level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
        let (amount, forgetting) = (self.refresh(level, courses), courses.decay.at(self.trials.start));
        for (age, trial) in self.trials.clone().enumerate() {
            let strength = amount * power_decay(forgetting, log_age(age));
            for (category, weights) in self.weights.iter().enumerate() {
                evidence.column_mut(category)[trial] += strength * weights[age];
            }
        }
    }
}
