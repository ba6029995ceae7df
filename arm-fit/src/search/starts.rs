//! The default search: climbs from many starts.

use rand::{Rng, RngExt};

use super::{Objective, Peak, climb};

/// The maxima reached from `starts` and from the best of many random points, highest first.
pub fn explore(objective: &mut impl Objective, starts: &[Vec<f64>], rng: &mut impl Rng) -> Vec<Peak> {
    let mut screened: Vec<(f64, Vec<f64>)> = (0..100)
        .map(|_| {
            let positions: Vec<_> =
                objective.free().iter().map(|range| range.plausible_position(rng.random())).collect();
            (objective.height(&positions), positions)
        })
        .collect();
    screened.sort_by(|a, b| b.0.total_cmp(&a.0));
    let starts = starts.iter().chain(screened.iter().take(4).map(|(_, positions)| positions));
    let mut peaks: Vec<_> = starts.map(|start| climb(objective, start, 1e-4)).collect();
    peaks.sort_by(|a, b| b.height.total_cmp(&a.height));
    peaks.truncate(1);
    peaks
}
