//! The climb from one start to the nearest maximum: damped quasi-Newton steps within the limits.

use nalgebra::{DMatrix, DVector};

use super::{Objective, Peak};

const DIFFERENCE: f64 = 1e-7;

/// Climbs from `start` until a step is expected to gain less than `tolerance`.
pub fn climb(objective: &mut impl Objective, start: &[f64], tolerance: f64) -> Peak {
    let count = start.len();
    let mut here = DVector::from_column_slice(start);
    let mut height = objective.height(start);
    let (mut damping, mut converged) = (1.0, count == 0);
    'steps: for _ in 0..if height.is_finite() && count > 0 { 100 } else { 0 } {
        let base = DVector::from_column_slice(objective.terms());
        let mut scores = DMatrix::zeros(base.len(), count);
        for index in (0..count).rev() {
            let (mut moved, step) = (here.clone(), if here[index] < 0.5 { DIFFERENCE } else { -DIFFERENCE });
            moved[index] += step;
            if objective.height(moved.as_slice()).is_finite() {
                scores.set_column(index, &((DVector::from_column_slice(objective.terms()) - &base) / step));
            }
        }
        let (mut gradient, mut curvature) = (scores.row_sum_tr(), scores.tr_mul(&scores));
        for index in 0..count {
            if here[index] == f64::from(gradient[index] > 0.0) {
                gradient[index] = 0.0;
                curvature.row_mut(index).fill(0.0);
                curvature.column_mut(index).fill(0.0);
            }
        }
        loop {
            let Some(factor) = (&curvature + DMatrix::from_diagonal_element(count, count, damping)).cholesky() else {
                break 'steps;
            };
            let step = factor.solve(&gradient);
            if step.dot(&gradient) < 2.0 * tolerance {
                converged = true;
                break 'steps;
            }
            let there = (&here + step).map(|position| position.clamp(0.0, 1.0));
            let reached = objective.height(there.as_slice());
            if reached > height {
                (here, height, damping) = (there, reached, (damping / 4.0).max(1e-3));
                break;
            }
            damping *= 8.0;
        }
    }
    Peak { positions: here.as_slice().to_vec(), height, converged }
}
