//! Background exemplars: what an instance learner knows before its first trial (Eq. 21).

use rand_core::Rng;
use rand_distr::{Distribution, StandardUniform};

use crate::{Error, Real};

/// How many background exemplars a category has.
pub const BACKGROUND_EXEMPLARS: usize = 5;

/// Draws one category's background exemplars into `stimuli`, one after another: a Latin hypercube, with one exemplar
/// in each fifth of every dimension's range, given as (least, greatest).
pub fn draw_background<T: Real>(
    ranges: &[(T, T)],
    stimuli: &mut [T],
    rng: &mut (impl Rng + ?Sized),
) -> Result<(), Error> {
    Error::require_length("the background", BACKGROUND_EXEMPLARS * ranges.len(), stimuli.len())?;
    let mut uniform = || -> f64 { StandardUniform.sample(rng) };
    for (dimension, &(least, greatest)) in ranges.iter().enumerate() {
        let mut fifths: [(f64, usize); BACKGROUND_EXEMPLARS] = core::array::from_fn(|fifth| (uniform(), fifth));
        fifths.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (stimulus, (_, fifth)) in stimuli.chunks_exact_mut(ranges.len()).zip(fifths) {
            let share = (fifth as f64 + uniform()) / BACKGROUND_EXEMPLARS as f64;
            stimulus[dimension] = least + (greatest - least) * T::from_f64(share);
        }
    }
    Ok(())
}
