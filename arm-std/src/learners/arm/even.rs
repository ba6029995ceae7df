//! Even background exemplars: five exemplars' worth for each category, spread over the stimulus range.

use arm_core::Shape;
use arm_core::learners::{BACKGROUND_EXEMPLARS, log_age, power_decay};

use super::parameters::ByRole;
use crate::VectorLevel;
use crate::model::{Course, Evidence};
use crate::vector::{Column, NEGLIGIBLE, Vector, column, on_vectors, zeros};

/// The range over which the exemplars are spread.
#[derive(Clone, Debug)]
pub(super) struct Spread {
    pub shape: Shape,
    /// For each dimension that varies, its least and greatest stimulus, and whether it is circular.
    pub dimensions: Vec<((f64, f64), bool)>,
}

impl Spread {
    /// How far `coordinate` lies above the low end of a dimension, and below its high end.
    fn offsets(&self, dimension: usize, coordinate: f64) -> [f64; 2] {
        let ((least, greatest), is_circular) = self.dimensions[dimension];
        if is_circular { [(greatest - least) / 2.0; 2] } else { [coordinate - least, greatest - coordinate] }
    }

    /// What the exemplars give each category at `stimulus`, before any decay.
    pub fn activation(&self, specificity: &[f64], stimulus: &[f64]) -> f64 {
        let factor = |at: usize| self.shape.mean_similarity(specificity[at], self.offsets(at, stimulus[at]));
        (0..self.dimensions.len()).map(factor).product::<f64>() * BACKGROUND_EXEMPLARS as f64
    }
}

/// The same with a trial in each lane, over one stretch. By Appendix C it simply adds to the evidence.
pub(super) struct EvenBackground {
    shape: Shape,
    trials: std::ops::Range<usize>,
    offsets: Vec<[Column; 2]>,
    /// Only with power decay.
    log_ages: Option<Column>,
    activations: Column,
}

impl EvenBackground {
    /// For these `trials`, which have these `stimuli`.
    pub fn new(spread: &Spread, trials: std::ops::Range<usize>, stimuli: &[Vec<f64>], is_power: bool) -> Self {
        let offsets = |at| [0, 1].map(|side| column(stimuli.iter().map(|it| spread.offsets(at, it[at])[side]), 1.0));
        Self {
            shape: spread.shape,
            offsets: (0..spread.dimensions.len()).map(offsets).collect(),
            log_ages: is_power.then(|| column((0..trials.len()).map(log_age), 0.0)),
            activations: zeros(trials.len()),
            trials,
        }
    }

    pub fn add(&mut self, level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
        on_vectors!(level, 2, |v| self.activate(v, courses));
        if self.log_ages.is_none() {
            let mut strength = 1.0;
            for (trial, activation) in self.trials.clone().zip(self.activations.iter_mut()) {
                *activation *= strength;
                strength = f64::max(strength * courses.decay.at(trial), NEGLIGIBLE);
            }
        }
        for column in evidence.values.chunks_exact_mut(evidence.stride) {
            column[self.trials.clone()].iter_mut().zip(&self.activations[..]).for_each(|(sum, term)| *sum += term);
        }
    }

    #[inline(always)]
    fn activate<V: Vector>(&mut self, v: V, courses: &ByRole<'_, Course>) {
        let stored = self.trials.start;
        for first in (0..self.trials.len()).step_by(V::WIDTH) {
            let mut activation = v.lit(BACKGROUND_EXEMPLARS as f64);
            for ([above, below], specificity) in self.offsets.iter().zip(courses.specificity) {
                let offsets = [v.load(above, first), v.load(below, first)];
                activation = activation * self.shape.mean_similarity(v.lit(specificity.at(stored)), offsets);
            }
            if let Some(log_ages) = &self.log_ages {
                activation = activation * power_decay(v.lit(courses.decay.at(stored)), v.load(log_ages, first));
            }
            activation.store(&mut self.activations, first);
        }
    }
}
