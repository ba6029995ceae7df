//! A quadratic model of the objective around a point, and the step that it suggests.

use nalgebra::{DMatrix, DVector};

use super::{Objective, Peak};
use arm_std::VectorLevel;
use arm_std::vector::{Column, MAX_WIDTH, Vector, dot, on_vectors, zeros};

/// The step of a forward difference, in positions.
const DIFFERENCE: f64 = 1e-7;

/// The gradient and the negated curvature of the objective along some of its axes.
pub(super) struct Quadratic {
    axes: Vec<usize>,
    gradient: DVector<f64>,
    curvature: DMatrix<f64>,
    /// For each axis, each term's derivative.
    scores: Vec<Column>,
}

impl Quadratic {
    pub fn new(axes: Vec<usize>) -> Self {
        let count = axes.len();
        Self {
            axes,
            gradient: DVector::zeros(count),
            curvature: DMatrix::zeros(count, count),
            scores: vec![zeros(0); count],
        }
    }

    /// Takes the gradient at `here`, and keeps the curvature.
    pub fn measure_gradient(&mut self, objective: &mut impl Objective, here: &Peak) {
        self.differences(objective, here, false);
    }

    /// Takes the gradient at `here`, the point last evaluated, and as the curvature the summed outer products of the
    /// terms' gradients (Berndt, Hall, Hall & Hausman, 1974). That costs no more evaluations, and is never negative.
    pub fn measure(&mut self, objective: &mut impl Objective, here: &Peak) {
        let terms = objective.terms();
        for scores in &mut self.scores {
            scores.resize(terms.len().next_multiple_of(MAX_WIDTH), 0.0);
            scores[..terms.len()].copy_from_slice(terms);
        }
        self.differences(objective, here, true);
        on_vectors!(VectorLevel::best(), 4, |v| outer_products(v, self));
    }

    fn differences(&mut self, objective: &mut impl Objective, here: &Peak, of_terms: bool) {
        let mut moved = here.positions.clone();
        // The last axes are the cheapest, while what the others determine is still at hand.
        for (index, &axis) in self.axes.iter().enumerate().rev() {
            let step = if moved[axis] < 0.5 { DIFFERENCE } else { -DIFFERENCE };
            moved[axis] += step;
            let (rise, per_step) = (objective.evaluate(&moved) - here.log_likelihood, step.recip());
            moved[axis] = here.positions[axis];
            self.gradient[index] = if rise.is_finite() { rise * per_step } else { 0.0 };
            if !rise.is_finite() {
                self.scores[index].fill(0.0);
            } else if of_terms {
                let terms = self.scores[index].iter_mut().zip(objective.terms());
                terms.for_each(|(score, term)| *score = (term - *score) * per_step);
            }
        }
    }

    pub fn gradient(&self) -> &DVector<f64> {
        &self.gradient
    }

    /// Corrects the curvature by how the gradient changed over the last move: the BFGS update, with Powell's damping.
    pub fn correct(&mut self, moved: &DVector<f64>, old_gradient: &DVector<f64>) {
        let (expected, found) = (&self.curvature * moved, old_gradient - &self.gradient);
        let (expected_bend, found_bend) = (moved.dot(&expected), moved.dot(&found));
        if expected_bend > 1e-12 {
            let trust =
                if found_bend < 0.2 * expected_bend { 0.8 * expected_bend / (expected_bend - found_bend) } else { 1.0 };
            let found = found * trust + &expected * (1.0 - trust);
            self.curvature.ger(moved.dot(&found).recip(), &found, &found, 1.0);
            self.curvature.ger(-expected_bend.recip(), &expected, &expected, 1.0);
        }
    }

    /// The Newton step from `here`, shortened by `damping`. Each axis in turn that would cross a limit stops on it.
    pub fn step(&self, here: &[f64], damping: f64) -> Option<Step> {
        let room = |index: usize, direction: f64| f64::from(direction > 0.0) - here[self.axes[index]];
        let mut free: Vec<_> = (0..self.axes.len()).filter(|&index| room(index, self.gradient[index]) != 0.0).collect();
        let mut moved = DVector::zeros(self.axes.len());
        loop {
            let pull = (&self.gradient - &self.curvature * &moved).select_rows(&free);
            let entry = |a: usize, b: usize| self.curvature[(free[a], free[b])] + if a == b { damping } else { 0.0 };
            let wanted = DMatrix::from_fn(free.len(), free.len(), entry).cholesky()?.solve(&pull);
            let shares = free.iter().zip(&wanted).map(|(&index, &wanted)| (room(index, wanted) / wanted).abs());
            let Some((first, _)) = shares.enumerate().filter(|share| share.1 < 1.0).min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                free.iter().zip(&wanted).for_each(|(&index, &wanted)| moved[index] = wanted);
                break;
            };
            let index = free.remove(first);
            moved[index] = room(index, wanted[first]);
        }
        let mut positions = here.to_vec();
        for (&axis, moved) in self.axes.iter().zip(&moved) {
            positions[axis] = (positions[axis] + moved).clamp(0.0, 1.0);
        }
        let bend = moved.dot(&(&self.curvature * &moved));
        let (gain, stiffness) = (self.gradient.dot(&moved) - bend / 2.0, bend / moved.norm_squared());
        gain.is_finite().then_some(Step { positions, moved, gain, stiffness })
    }

    /// One step from `here` if it gains, with the curvature as it stands.
    pub fn improve(&mut self, objective: &mut impl Objective, here: Peak) -> Peak {
        self.measure_gradient(objective, &here);
        let there = self.step(&here.positions, 1.0).map(|step| Peak::at(objective, step.positions));
        there.filter(|there| there.log_likelihood > here.log_likelihood).unwrap_or(here)
    }
}

pub(super) struct Step {
    /// Where it ends.
    pub positions: Vec<f64>,
    /// Its length along each of the model's axes.
    pub moved: DVector<f64>,
    /// The rise that the model expects.
    pub gain: f64,
    /// The curvature in its direction.
    pub stiffness: f64,
}

#[inline(always)]
fn outer_products<V: Vector>(v: V, Quadratic { scores, curvature, .. }: &mut Quadratic) {
    for row in 0..scores.len() {
        for column in 0..=row {
            let product = dot(v, &scores[row], &scores[column]);
            (curvature[(row, column)], curvature[(column, row)]) = (product, product);
        }
    }
}
