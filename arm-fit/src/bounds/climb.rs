//! The greatest log-likelihood, found by descending its negative.

use arm_std::newton::{Local, Newton};
use nalgebra::{DMatrix, DVector, Dyn};

const NEWTON: Newton = Newton { steps: 300, halvings: 40, sufficient: 0.0, tolerance: 1e-11 };
/// Information below this, with parameters of order 1, means that the likelihood levels off instead of peaking.
const FLAT: f64 = 1e-6;

/// Where a climb ended.
pub(super) struct Top {
    pub point: DVector<f64>,
    pub value: f64,
    pub flat: bool,
    pub converged: bool,
}

/// The Newton step, by Cholesky's method where that works, since it is the faster.
fn step(here: &Local<Dyn>) -> DVector<f64> {
    let (size, floor) = (here.gradient.len(), 1e-14 * here.hessian.amax() + 1e-100);
    let factors = (&here.hessian + DMatrix::from_diagonal_element(size, size, floor)).cholesky();
    factors.map_or_else(|| here.step(floor), |factors| -factors.solve(&here.gradient))
}

/// `loss` is the negative of the log-likelihood.
pub(super) fn climb(start: DVector<f64>, loss: impl FnMut(&DVector<f64>) -> Local<Dyn>) -> Top {
    let (mut point, here, promise) =
        NEWTON.descend(start, loss, |point, here| step(here).cap_magnitude(10.0 + 10.0 * point.norm()));
    let margin = DMatrix::from_diagonal_element(point.len(), point.len(), FLAT);
    let flat = (&here.hessian - margin).cholesky().is_none();
    if promise < NEWTON.tolerance && !flat {
        // The last step gains too little to measure, but doubles the digits of the point.
        point += step(&here);
    }
    // Rounding in a long sum can hide a gain somewhat above the tolerance.
    Top { point, value: -here.value, flat, converged: promise < 1e-7 }
}
