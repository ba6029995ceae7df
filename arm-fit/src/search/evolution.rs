//! The paper's search: differential evolution (ABCDE; Turner & Sederberg, 2012).

use rand::seq::{SliceRandom, index};
use rand::{Rng, RngExt};

use super::{Objective, Peak};

const CHAINS: usize = 32;
const ITERATIONS: usize = 500;
const NOISE: f64 = 0.001;
const MIGRATION: f64 = 0.1;

/// The best point visited by 32 chains in 500 iterations. The first chains begin at `starts`, and the rest at random.
///
/// Each chain proposes a step along the difference of two others plus a pull toward the best, and accepts it by the
/// Metropolis rule. The peak counts as converged if the second half of the run gained under 0.1.
pub fn evolve(objective: &mut impl Objective, starts: &[Vec<f64>], rng: &mut impl Rng) -> Peak {
    let mut chains: Vec<_> = (0..CHAINS)
        .map(|chain| {
            let random = objective.free().iter().map(|range| range.plausible_position(rng.random())).collect();
            Peak::at(objective, starts.get(chain).cloned().unwrap_or(random))
        })
        .collect();
    let highest = |chains: &[Peak]| {
        (0..CHAINS).max_by(|&a, &b| chains[a].log_likelihood.total_cmp(&chains[b].log_likelihood)).unwrap_or(0)
    };
    let mut best = chains[highest(&chains)].clone();
    let mut halfway = best.log_likelihood;

    for iteration in 0..ITERATIONS {
        if rng.random_bool(MIGRATION) {
            let mut ring: Vec<_> = (0..CHAINS).collect();
            ring.shuffle(rng);
            ring[..rng.random_range(2..=CHAINS)].windows(2).for_each(|pair| chains.swap(pair[0], pair[1]));
        }
        for chain in 0..CHAINS {
            let others = index::sample(rng, CHAINS - 1, 2);
            let [from, to] = [0, 1].map(|which| &chains[(chain + 1 + others.index(which)) % CHAINS].positions);
            let (own, leader) = (&chains[chain].positions, &chains[highest(&chains)].positions);
            let (stride, pull) = (rng.random_range(0.5..1.0), rng.random_range(0.5..1.0));
            let moved = |i: usize| own[i] + stride * (to[i] - from[i]) + pull * (leader[i] - own[i]);
            let positions: Vec<_> =
                (0..own.len()).map(|i| (moved(i) + rng.random_range(-NOISE..NOISE)).clamp(0.0, 1.0)).collect();
            let log_likelihood = objective.evaluate(&positions);
            if libm::log(rng.random()) < log_likelihood - chains[chain].log_likelihood {
                chains[chain] = Peak { positions, log_likelihood, converged: false };
                if log_likelihood > best.log_likelihood {
                    best = chains[chain].clone();
                }
            }
        }
        if iteration == ITERATIONS / 2 {
            halfway = best.log_likelihood;
        }
    }
    Peak { converged: best.log_likelihood - halfway < 0.1, ..best }
}
