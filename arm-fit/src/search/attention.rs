//! The search over which dimensions of the stimulus matter.
//!
//! Each dimension may be ignored, graded or decisive, and with many of them there is a maximum for many such patterns.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::climb::TOLERANCE;
use super::{Objective, Peak, climb, moved_to};
use crate::Range;

/// With fewer dimensions than this, the other starts cover the patterns.
const MANY: usize = 3;
/// A climb must gain this much for the sweep to be repeated.
const GAIN: f64 = 0.05;

/// The highest peak found by changing the part of one dimension at a time, and then of several at random, until
/// neither gains. It is never below `best`.
pub(super) fn search(objective: &mut impl Objective, mut best: Peak, rng: &mut impl Rng) -> Peak {
    let free = objective.free().to_vec();
    let dimensions = free.iter().enumerate().filter(|(_, range)| range.in_stimulus_units);
    let parts = Vec::from_iter(dimensions.map(|(axis, range)| (axis, [0.0, range.plausible_position(0.6), 1.0])));
    let mut reached = f64::MIN;
    while parts.len() >= MANY && best.log_likelihood > reached + GAIN {
        reached = best.log_likelihood;
        let mut try_from = |best: &mut Peak, start: Vec<f64>| {
            let peak = climb(objective, &start, TOLERANCE, std::slice::from_ref(best));
            if peak.log_likelihood > best.log_likelihood {
                *best = peak;
            }
        };
        for (axis, position) in parts.iter().flat_map(|&(axis, positions)| positions.map(|position| (axis, position))) {
            // Jumps have been tried nearer than this.
            if (position - best.positions[axis]).abs() > 0.3 {
                let start = moved_to(&best.positions, axis, position);
                try_from(&mut best, start);
            }
        }
        for _ in 0..parts.len() {
            let mut start = best.positions.clone();
            for (axis, positions) in parts.sample(rng, parts.len().div_ceil(2)) {
                start[*axis] = *positions.choose(rng).expect("there are three");
            }
            try_from(&mut best, start);
            // Another pattern may be best only with other rates of learning.
            let afresh = |(range, &at): (&Range, &f64)| {
                if range.terrain.shapes() { range.plausible_position(rng.random()) } else { at }
            };
            let start = free.iter().zip(&best.positions).map(afresh).collect();
            try_from(&mut best, start);
        }
    }
    best
}
