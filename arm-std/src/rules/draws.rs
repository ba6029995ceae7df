//! Simulating many races at once.

use arm_core::rules::{draw_variates, finishing_time, first_to_finish};
use arm_core::{Error, Outcome, Race};
use rand::Rng;

use crate::vector::{MAX_WIDTH, Vector, on_vectors};
use crate::{Result, VectorLevel};

/// A draw from the [`Race`] for each trial, whose `categories` drifts follow one another in `drifts`.
///
/// The outcomes are those of drawing one at a time, bit for bit, but several times faster.
///
/// ```
/// use arm_core::{DecisionRule, Race};
///
/// let drifts: Vec<f64> = (0..300).map(|index| f64::from(index % 7) - 1.5).collect();
/// let outcomes = arm_std::rules::draw_races(1.3, 0.2, &drifts, 3, &mut arm_std::rng(1))?;
///
/// let (race, mut rng) = (Race::new(1.3, 0.2)?, arm_std::rng(1));
/// let singly: Result<Vec<_>, _> = drifts.chunks(3).map(|drifts| race.draw(drifts, &mut rng)).collect();
/// assert_eq!(outcomes, singly?);
/// # Ok::<(), arm_std::Error>(())
/// ```
pub fn draw_races(
    threshold: f64,
    non_decision: f64,
    drifts: &[f64],
    categories: usize,
    rng: &mut impl Rng,
) -> Result<Vec<Outcome<f64>>> {
    Race::new(threshold, non_decision)?;
    Error::require(categories > 0 && drifts.len().is_multiple_of(categories), "the drifts", "those of whole trials")?;
    Error::require_finite("the drifts", drifts.len(), drifts)?;
    let times = on_vectors!(VectorLevel::best(), 2, |v| finish(v, threshold, drifts, rng));
    Ok(times.chunks_exact(categories).map(|times| first_to_finish(times.iter().copied(), non_decision)).collect())
}

/// Every accumulator's finishing time.
#[inline(always)]
fn finish<V: Vector>(v: V, threshold: f64, all: &[f64], rng: &mut impl Rng) -> Vec<f64> {
    let mut times = vec![0.0; all.len().next_multiple_of(MAX_WIDTH)];
    let [mut drifts, mut normals, mut uniforms] = [[1.0; MAX_WIDTH]; 3];
    for (given, times) in all.chunks(MAX_WIDTH).zip(times.chunks_exact_mut(MAX_WIDTH)) {
        for (index, &drift) in given.iter().enumerate() {
            drifts[index] = drift;
            match draw_variates(drift, threshold, rng) {
                Some(variates) => [normals[index], uniforms[index]] = variates,
                None => times[index] = f64::INFINITY,
            }
        }
        for start in (0..MAX_WIDTH).step_by(V::WIDTH) {
            let variates = [v.load(&normals, start), v.load(&uniforms, start)];
            let time = finishing_time(v.load(&drifts, start), v.lit(threshold), variates);
            time.max(v.load(times, start)).store(times, start);
        }
    }
    times.truncate(all.len());
    times
}
