//! Background exemplars: what an instance learner knows before its first trial (Eq. 21).

use rand_core::Rng;
use rand_distr::{Distribution, StandardUniform};

use crate::erfcx::erfcx;
use crate::{Error, Real, Scalar, Shape};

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

impl Shape {
    /// One dimension's factor of a stimulus's mean similarity to exemplars that are spread evenly over a range. The
    /// stimulus lies `above` the low end of the range, and `below` its high end; outside it, one of these is negative.
    #[inline(always)]
    pub fn mean_similarity<T: Scalar>(self, specificity: T, [above, below]: [T; 2]) -> T {
        (above * self.mean_up_to(specificity, above) + below * self.mean_up_to(specificity, below)) / (above + below)
    }

    /// The mean similarity over the differences from 0 to `distance`.
    #[inline(always)]
    fn mean_up_to<T: Scalar>(self, specificity: T, distance: T) -> T {
        let (fall, one) = (-self.log_similarity(specificity, distance), distance.lit(1.0));
        // The closed forms cancel where the similarity hardly falls. Their series stand in there.
        let (is_slight, far) = (fall.less(one.lit(1e-3)), fall.max(one.lit(1e-3)));
        let (closed, [a, b, c]) = match self {
            Self::Exponential => ((one - (-far).exp()) / far, [-1.0 / 2.0, 1.0 / 6.0, -1.0 / 24.0]),
            Self::Gaussian => {
                let erf = one - (-far).exp() * erfcx(far.sqrt());
                (erf / (far.sqrt() * one.lit(core::f64::consts::FRAC_2_SQRT_PI)), [-1.0 / 3.0, 1.0 / 10.0, -1.0 / 42.0])
            }
        };
        let series = fall.mul_add(one.lit(c), one.lit(b)).mul_add(fall, one.lit(a)).mul_add(fall, one);
        T::select(is_slight, series, closed)
    }
}
