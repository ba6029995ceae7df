//! All that the sampler knows of a subject.

use nalgebra::DVector;

/// One subject's log-likelihood, as a function of its [coordinates](arm_std::group::Coordinate).
pub trait Likelihood: Send {
    /// Its value at `point`; -∞ where the responses are impossible.
    fn at(&mut self, point: &DVector<f64>) -> f64;

    /// The terms of the last finite value, such as each trial's.
    fn terms(&self) -> &[f64];
}
