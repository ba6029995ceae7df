//! Newton's method over lines.

use nalgebra::{Matrix2, Vector2};

use super::Line;

const MAX_STEPS: usize = 40;
const MAX_HALVINGS: i32 = 20;

/// A function's value and derivatives at one line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Local {
    pub value: f64,
    pub gradient: Vector2<f64>,
    pub hessian: Matrix2<f64>,
}

impl Local {
    /// The Newton step with every curvature taken as positive, so that it leads downhill.
    fn step(&self, turns: bool) -> Vector2<f64> {
        let positive = |curvature: f64| curvature.abs().max(1e-9);
        if !turns {
            return Vector2::new(0.0, -self.gradient.y / positive(self.hessian.m22));
        }
        let eigen = self.hessian.symmetric_eigen();
        -eigen.eigenvectors * eigen.eigenvectors.tr_mul(&self.gradient).component_div(&eigen.eigenvalues.map(positive))
    }
}

/// A local minimum of `function`, which is `None` where a line is not allowed, and the value there. The slope changes
/// only if `turns`, no step is longer than `reach`, and the descent ends when one would gain under `tolerance`.
pub(super) fn descend(
    mut line: Line,
    turns: bool,
    reach: f64,
    tolerance: f64,
    function: impl Fn(Line) -> Option<Local>,
) -> (Line, f64) {
    let Some(mut here) = function(line) else { return (line, f64::INFINITY) };
    for _ in 0..MAX_STEPS {
        let step = here.step(turns).cap_magnitude(reach);
        let gain = -here.gradient.dot(&step);
        if gain < tolerance {
            break;
        }
        let lower = (0..MAX_HALVINGS).map(|halvings| libm::ldexp(1.0, -halvings)).find_map(|share| {
            let there = function(line + share * step)?;
            (there.value < here.value - 0.01 * share * gain).then_some((line + share * step, there))
        });
        let Some(lower) = lower else { break };
        (line, here) = lower;
    }
    (line, here.value)
}
