//! Where a chain tries to go next.

use libm::{exp, log};
use nalgebra::{DMatrix, DVector};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::uncertainty::Mixture;

/// A position for each parameter.
pub(super) type Point = DVector<f64>;

/// Noise on each step, which lets a chain reach what no difference does.
const NOISE: f64 = 1e-5;
/// The share of moves that are jumps.
const JUMPS: f64 = 0.6;
/// The most past draws to which a mixture is fitted.
const FITTED: usize = 2000;

/// The moves of one round, shaped by past draws: steps of differential evolution, and jumps to a fresh draw from a
/// distribution fitted to the past. Jumps cross a posterior at once; steps work where that distribution fits badly.
pub(super) struct Proposals {
    past: Vec<Point>,
    jumps: Option<Mixture>,
}

impl Proposals {
    /// With jumps from a mixture of up to this many components.
    pub fn new(past: Vec<Point>, components: usize, rng: &mut impl Rng) -> Self {
        let fitted: Vec<_> = past.iter().step_by(past.len().div_ceil(FITTED)).cloned().collect();
        Self { jumps: Mixture::fitted_to(&DMatrix::from_columns(&fitted), components, rng), past }
    }

    /// A point to try, and the log of the chance of the reverse move over that of this one.
    pub fn propose(&self, here: &Point, rng: &mut impl Rng) -> (Point, f64) {
        match &self.jumps {
            Some(jumps) if rng.random_bool(JUMPS) => {
                let there = jumps.draw(rng);
                let correction = jumps.ln_density(here) - jumps.ln_density(&there);
                (there, correction)
            }
            _ => (here + self.step(here.len(), rng), 0.0),
        }
    }

    /// A step along the difference of two past draws (ter Braak & Vrugt, 2008).
    fn step(&self, length: usize, rng: &mut impl Rng) -> Point {
        let [from, to] = [(); 2].map(|()| self.past.choose(rng).expect("every chain has a start or a draw"));
        // The scale that is best for a normal density, or as little as a quarter of it for narrow places. One step in
        // ten is whole, to cross between modes.
        let best = 2.38 / (2.0 * length as f64).sqrt();
        let scale = if rng.random_bool(0.1) { 1.0 } else { best * exp(log(0.25) * rng.random::<f64>()) };
        Point::from_fn(length, |index, _| scale * (to[index] - from[index]) + rng.random_range(-NOISE..NOISE))
    }
}
