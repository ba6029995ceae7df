//! Newton's method for a log-likelihood.

use nalgebra::{DMatrix, DVector};

const MAX_STEPS: usize = 300;
const MAX_HALVINGS: i32 = 40;
/// The climb ends when a step would gain less than this.
const TOLERANCE: f64 = 1e-11;
/// Information below this, with parameters of order 1, means that the likelihood levels off instead of peaking.
const FLAT: f64 = 1e-6;

/// A log-likelihood and its derivatives at one point.
pub(super) struct Local {
    pub value: f64,
    pub gradient: DVector<f64>,
    /// The negative of the Hessian.
    pub information: DMatrix<f64>,
}

impl Local {
    /// The Newton step; where the surface is not concave, with every curvature taken as if it were.
    fn step(&self) -> DVector<f64> {
        let (size, floor) = (self.gradient.len(), 1e-14 * self.information.amax() + 1e-100);
        if let Some(factors) = (&self.information + DMatrix::from_diagonal_element(size, size, floor)).cholesky() {
            return factors.solve(&self.gradient);
        }
        let eigen = self.information.clone().symmetric_eigen();
        let curvatures = eigen.eigenvalues.map(|curvature| curvature.abs().max(floor));
        &eigen.eigenvectors * eigen.eigenvectors.tr_mul(&self.gradient).component_div(&curvatures)
    }
}

/// Where a climb ended.
pub(super) struct Top {
    pub point: DVector<f64>,
    pub value: f64,
    pub flat: bool,
    pub converged: bool,
}

pub(super) fn climb(mut point: DVector<f64>, mut likelihood: impl FnMut(&DVector<f64>) -> Local) -> Top {
    let (mut here, mut gain) = (likelihood(&point), 0.0);
    for _ in 0..MAX_STEPS {
        let step = here.step();
        gain = here.gradient.dot(&step);
        if gain < TOLERANCE {
            break;
        }
        let step = step.cap_magnitude(10.0 + 10.0 * point.norm());
        let higher = (0..MAX_HALVINGS).find_map(|halvings| {
            let next = &point + &step * libm::ldexp(1.0, -halvings);
            let there = likelihood(&next);
            (there.value > here.value && there.information.iter().all(|x| x.is_finite())).then_some((next, there))
        });
        let Some(higher) = higher else { break };
        (point, here) = higher;
    }
    let margin = DMatrix::from_diagonal_element(point.len(), point.len(), FLAT);
    let flat = (&here.information - margin).cholesky().is_none();
    if gain < TOLERANCE && !flat {
        // The last step gains too little to measure, but doubles the digits of the point.
        point += here.step();
    }
    // Rounding in a long sum can hide a gain somewhat above the tolerance.
    Top { point, value: here.value, flat, converged: gain < 1e-7 }
}
