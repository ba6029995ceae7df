//! The default search: climbs from simpler models' maxima, from screened points, and from jumps off the best peak.

use arm_std::parameter::Terrain;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::climb::TOLERANCE;
use super::{Objective, Peak, attention, climb, moved_to, rank, rugged};
use crate::Range;

/// The last climb ends when it expects to gain less than this.
const POLISH: f64 = 1e-6;
/// How many points are screened, and how many of them are climbed from, with and without other starts.
const SCREENED: usize = 16;
const CLIMBED: [usize; 2] = [3, 5];
/// A model with a parameter that is not [well started](Range::well_started) gets this many times more.
const UNFAMILIAR: usize = 4;
/// How far along one axis a jump goes.
const JUMP: f64 = 0.25;
/// A runner-up is passed on if it is within this of the winner.
const RUNNER_UP: f64 = 15.0;

/// The highest maximum found, never below any of `starts`, and then perhaps a distinct runner-up.
pub fn explore(objective: &mut impl Objective, starts: &[Vec<f64>], rng: &mut impl Rng) -> Vec<Peak> {
    let free = objective.free().to_vec();
    let effort = if free.iter().all(|range| range.well_started) { 1 } else { UNFAMILIAR };
    let mut screened: Vec<_> =
        hypercube(&free, effort * SCREENED, rng).into_iter().map(|positions| Peak::at(objective, positions)).collect();
    rank(&mut screened);
    let screened =
        screened.into_iter().take(effort * CLIMBED[usize::from(starts.is_empty())]).map(|peak| peak.positions);
    let mut peaks = vec![];
    climb_from(objective, starts.iter().cloned().chain(screened), &mut peaks);

    let best = peaks[0].positions.clone();
    let jumps = (0..free.len())
        .filter(|&axis| free[axis].terrain != Terrain::Smooth)
        .flat_map(|axis| [-JUMP, JUMP].map(|jump| (axis, (best[axis] + jump).clamp(0.0, 1.0))))
        .filter(|&(axis, position)| (position - best[axis]).abs() > JUMP / 5.0);
    climb_from(objective, jumps.map(|(axis, position)| moved_to(&best, axis, position)), &mut peaks);

    peaks[0] = attention::search(objective, peaks[0].clone(), rng);
    let rugged = free.iter().enumerate().find_map(|(axis, range)| match range.terrain {
        Terrain::Rugged(from) => Some((axis, range.position(from))),
        _ => None,
    });
    if let Some((axis, from)) = rugged.filter(|_| peaks[0].log_likelihood.is_finite()) {
        let stepped = rugged::search(objective, peaks[0].clone(), axis, from, rng);
        let has_moved = stepped.log_likelihood > peaks[0].log_likelihood + 0.1;
        peaks.insert(0, if has_moved { attention::search(objective, stepped, rng) } else { stepped });
    }

    let best = climb(objective, &peaks[0].positions, POLISH, &[]);
    let distinct = |peak: &Peak| {
        (0.02..RUNNER_UP).contains(&(best.log_likelihood - peak.log_likelihood))
            && peak.distance(&best.positions) > 0.05
    };
    let runner_up = peaks.into_iter().find(|peak| peak.converged && distinct(peak));
    [best].into_iter().chain(runner_up).collect()
}

fn climb_from(objective: &mut impl Objective, starts: impl Iterator<Item = Vec<f64>>, peaks: &mut Vec<Peak>) {
    for start in starts {
        peaks.push(climb(objective, &start, TOLERANCE, peaks));
    }
    rank(peaks);
}

/// A Latin hypercube over the plausible values.
fn hypercube(free: &[Range], count: usize, rng: &mut impl Rng) -> Vec<Vec<f64>> {
    let mut points = vec![vec![]; count];
    for range in free {
        points.shuffle(rng);
        for (slice, point) in points.iter_mut().enumerate() {
            point.push(range.plausible_position((slice as f64 + rng.random::<f64>()) / count as f64));
        }
    }
    points
}
