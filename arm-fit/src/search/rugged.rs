//! The search along a parameter that makes the likelihood rugged.
//!
//! Where that parameter is strong, the likelihood is a slope covered in steps, and gradients see only the slope. Small
//! populations search it instead, each within a band of the parameter so that a broad peak where it is weak cannot draw
//! them all in.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use super::climb::TOLERANCE;
use super::quadratic::Quadratic;
use super::{Objective, Peak, climb, moved_to, rank};

/// The number of climbs that probe for steps, and the shortfalls from the best that show one to be stuck on a step.
const PROBES: usize = 8;
const STUCK: std::ops::Range<f64> = 0.03..12.0;
/// The number of bands where the parameter is strong. Where it is weak is one more.
const BANDS: usize = 5;
/// A band is searched again, from its best point, until two rounds agree or it is this far behind.
const ROUNDS: usize = 3;
const BEHIND: f64 = 6.0;
const POPULATION: usize = 36;
const GENERATIONS: usize = 100;
/// The number of last small random moves.
const HOPS: usize = 1500;

/// The highest point found, never below `best`. A few climbs first tell whether the likelihood is rugged at all.
/// That is where the position on `axis` is above `weak`.
pub(super) fn search(objective: &mut impl Objective, best: Peak, axis: usize, weak: f64, rng: &mut impl Rng) -> Peak {
    let shapes = |axis: &usize| objective.free()[*axis].terrain.shapes();
    let (shaping, smooth): (Vec<_>, _) = (0..best.positions.len()).partition(shapes);
    let at = |share: f64| weak + (1.0 - weak) * share;
    let mut smooth = Quadratic::new(smooth);
    objective.evaluate(&best.positions);
    smooth.measure(objective, &best);
    let mut survey = Survey { objective, smooth, shaping: &shaping, axis, best };

    let origin = survey.best.positions.clone();
    let probe = |index: usize| {
        let start = survey.settle(moved_to(&origin, axis, at(index as f64 / (PROBES - 1) as f64)), f64::MIN);
        survey.finish(&start, false)
    };
    let reached: Vec<_> = (0..PROBES).map(probe).map(|peak| peak.log_likelihood).collect();
    let stuck =
        reached.iter().filter(|&log_likelihood| STUCK.contains(&(survey.best.log_likelihood - log_likelihood))).count();
    if weak == 1.0 || (stuck < 2 && survey.best.positions[axis] < at(0.3)) {
        return survey.best;
    }

    // Each band's best point so far, and whether a second round has confirmed it.
    let mut bands = vec![(Peak { log_likelihood: f64::MIN, ..survey.best.clone() }, false); 1 + BANDS];
    for round in 0..ROUNDS {
        for (index, (leader, confirmed)) in bands.iter_mut().enumerate() {
            if round == 0 || (!*confirmed && leader.log_likelihood > survey.best.log_likelihood - BEHIND) {
                let edge =
                    |edge: usize| edge.checked_sub(1).map_or(0.0, |edge| at(edge as f64 / BANDS as f64).min(1.0));
                let limits = [edge(index), edge(index + 1)];
                let found = survey.evolve(&leader.positions, limits, rng);
                survey.finish(&found, true);
                *confirmed = (found.log_likelihood - leader.log_likelihood).abs() < 0.15;
                if found.log_likelihood > leader.log_likelihood {
                    *leader = found;
                }
            }
        }
    }
    for _ in 0..HOPS {
        let spread = 0.05 * libm::exp(-3.0 * rng.random::<f64>());
        let hop =
            survey.settle(survey.scattered(&survey.best.positions, spread, 0.7, rng), survey.best.log_likelihood - 1.5);
        survey.keep(&hop);
    }
    survey.best
}

struct Survey<'a, O> {
    objective: &'a mut O,
    /// The objective along the axes that are not shaping, whose curvature changes little from point to point.
    smooth: Quadratic,
    shaping: &'a [usize],
    axis: usize,
    best: Peak,
}

impl<O: Objective> Survey<'_, O> {
    fn keep(&mut self, peak: &Peak) {
        if peak.log_likelihood > self.best.log_likelihood {
            self.best = peak.clone();
        }
    }

    /// Climbs from `start`, perhaps giving up where it cannot win, and keeps the peak if it is the best.
    fn finish(&mut self, start: &Peak, may_give_up: bool) -> Peak {
        let known = if may_give_up { std::slice::from_ref(&self.best) } else { &[] };
        let peak = climb(self.objective, &start.positions, TOLERANCE, known);
        self.keep(&peak);
        peak
    }

    /// The point, after a step along the smooth axes if it is above `bar`.
    fn settle(&mut self, positions: Vec<f64>, bar: f64) -> Peak {
        let point = Peak::at(self.objective, positions);
        if point.log_likelihood > bar { self.smooth.improve(self.objective, point) } else { point }
    }

    /// `centre`, moved at random along about this share of the shaping axes.
    fn scattered(&self, centre: &[f64], spread: f64, share: f64, rng: &mut impl Rng) -> Vec<f64> {
        let mut positions = centre.to_vec();
        for &axis in self.shaping {
            if rng.random_bool(share) {
                positions[axis] = (positions[axis] + spread * rng.sample::<f64, _>(StandardNormal)).clamp(0.0, 1.0);
            }
        }
        positions
    }

    /// The best of a population that starts around `centre` and evolves with the rugged axis between two positions.
    fn evolve(&mut self, centre: &[f64], [low, high]: [f64; 2], rng: &mut impl Rng) -> Peak {
        let founder = |_| {
            let scattered = self.scattered(centre, 0.06, 1.0, rng);
            let point = self.settle(moved_to(&scattered, self.axis, rng.random_range(low..=high)), f64::MIN);
            self.settle(point.positions, f64::MIN)
        };
        let mut population: Vec<_> = (0..3 * POPULATION).map(founder).collect();
        rank(&mut population);
        population.truncate(POPULATION);

        for _ in 0..GENERATIONS {
            let [top, middle, lower] =
                [0, POPULATION / 2, POPULATION * 3 / 4].map(|place| population[place].log_likelihood);
            if top - lower < 0.5 || top + 3.0 * (top - middle) + 4.0 < self.best.log_likelihood {
                break;
            }
            for member in 0..POPULATION {
                // Toward one of the leaders, and along the difference of two others.
                let [leader, from, to] = [POPULATION * 3 / 10, POPULATION, POPULATION]
                    .map(|among| &population[rng.random_range(0..among)].positions);
                let (own, stride) = (&population[member], rng.random_range(0.2..1.0));
                let moved = |(axis, &own): (usize, &f64)| {
                    let (low, high) = if axis == self.axis { (low, high) } else { (0.0, 1.0) };
                    f64::clamp(own + stride * (leader[axis] - own + to[axis] - from[axis]), low, high)
                };
                let child =
                    self.settle(own.positions.iter().enumerate().map(moved).collect(), own.log_likelihood - 0.5);
                if child.log_likelihood > own.log_likelihood {
                    population[member] = child;
                }
            }
            rank(&mut population);
        }
        population.swap_remove(0)
    }
}
