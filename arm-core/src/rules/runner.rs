//! How accumulators make a race, for one trial or a vector of them.

use super::{Density, Elapsed};
use crate::{Real, Scalar};

/// One accumulator of a race.
pub trait Runner<T: Scalar>: Copy {
    /// The density of finishing now.
    fn density(&self, elapsed: &Elapsed<T>) -> Density<T>;

    /// The probability of not having finished yet.
    fn survival(&self, elapsed: &Elapsed<T>) -> Density<T>;

    /// `yes` where the mask is set, and `no` elsewhere.
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self;
}

/// `f_choice(t) Π_others S(t)`, where `runner` gives each category's accumulator. A `choice` of `categories` stands for
/// a time-out, at which none has finished.
#[inline(always)]
pub fn race_density<T: Scalar, R: Runner<T>>(
    categories: usize,
    runner: impl Fn(usize) -> R,
    choice: T,
    elapsed: &Elapsed<T>,
) -> Density<T> {
    // The chosen runner is carried along, and each step scores whichever of two was not chosen.
    let (mut chosen, mut others) = (runner(0), Density::from_ln(choice.lit(0.0)));
    for category in 1..categories {
        let (next, passed) = (runner(category), choice.less(choice.splat(Real::from_count(category))));
        others = others.times(R::select(passed, next, chosen).survival(elapsed));
        chosen = R::select(passed, chosen, next);
    }
    let mut last = chosen.density(elapsed);
    let timed_out = choice.splat(Real::from_count(categories - 1)).less(choice);
    if T::any(timed_out) {
        last = Density::select(timed_out, chosen.survival(elapsed), last);
    }
    others.times(last)
}
