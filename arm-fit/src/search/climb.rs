//! The climb from one start to a maximum: damped quasi-Newton steps within the limits.

use super::quadratic::Quadratic;
use super::{Objective, Peak};

/// A climb on the way to the maximum ends when it expects to gain less than this.
pub(super) const TOLERANCE: f64 = 1e-3;
const MAX_STEPS: usize = 200;
/// While steps gain more than this, the curvature is measured afresh; nearer the top it is only corrected.
const FAR: f64 = 2.0;
/// A climb that comes this close to a higher known peak, on every axis, is taken to lead there.
const NEAR: f64 = 0.025;

/// Climbs from `start` until a step is expected to gain less than `tolerance`.
///
/// It gives up, unconverged, once it nears one of the `known` peaks or can plainly not reach the highest of them.
pub fn climb(objective: &mut impl Objective, start: &[f64], tolerance: f64, known: &[Peak]) -> Peak {
    climb_along(objective, start, (0..start.len()).collect(), tolerance, known)
}

/// The same along only these `axes`.
pub(crate) fn climb_along(
    objective: &mut impl Objective,
    start: &[f64],
    axes: Vec<usize>,
    tolerance: f64,
    known: &[Peak],
) -> Peak {
    let mut here = Peak::at(objective, start.to_vec());
    if !here.log_likelihood.is_finite() {
        return here;
    }
    let highest = known.iter().map(|peak| peak.log_likelihood).fold(f64::MIN, f64::max);
    let mut model = Quadratic::new(axes);
    model.measure(objective, &here);
    let (mut damping, mut failures, mut steps) = (30.0, 0, 0);

    while let Some(step) = model.step(&here.positions, damping).filter(|_| steps < MAX_STEPS) {
        // Stopping on limits can turn a long step downhill; a shorter one is not.
        if step.gain <= 0.0 && failures < 12 && step.moved.amax() > 0.0 {
            (damping, failures) = (damping * 8.0 + 1.0, failures + 1);
            continue;
        }
        if step.gain < tolerance && (failures > 0 || damping <= 0.1 || step.gain <= 0.0) {
            return Peak { converged: true, ..here };
        }
        let there = Peak::at(objective, step.positions);
        let gain = there.log_likelihood - here.log_likelihood;
        if gain <= 0.0 {
            (damping, failures) = (f64::max(damping * 4.0, 0.1 * step.stiffness), failures + 1);
            continue;
        }
        damping = match gain / step.gain {
            ..0.15 => damping * 2.0,
            0.5.. => f64::max(damping / 5.0, 1e-3),
            _ => damping,
        };
        (here, failures, steps) = (there, 0, steps + 1);

        let hopeless = here.log_likelihood + 100.0 * gain.max(step.gain) + 5.0 < highest;
        if hopeless
            || known
                .iter()
                .any(|peak| peak.log_likelihood > here.log_likelihood && peak.distance(&here.positions) < NEAR)
        {
            break;
        }
        let old_gradient = model.gradient().clone();
        if gain > FAR {
            model.measure(objective, &here)
        } else {
            model.measure_gradient(objective, &here)
        }
        model.correct(&step.moved, &old_gradient);
    }
    here
}
