//! Dimensions that come round again, such as orientation and hue.

use crate::{Error, Kernel, Real, Scalar};

/// The shorter way round a circle of this `period`, between two places that differ by at most a period.
#[inline(always)]
pub fn arc<T: Scalar>(difference: T, period: T) -> T {
    difference.abs().min(period - difference.abs())
}

/// Any kernel of distances, with some of its dimensions circular.
///
/// ```
/// use arm_core::{Circular, Kernel, Similarity};
///
/// let kernel = Circular::new(Similarity::exponential([0.1])?, [Some(180.0)])?;
/// assert_eq!(kernel.similarity([175.0].into_iter(), &[5.0]), kernel.similarity([15.0].into_iter(), &[5.0]));
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circular<K, S> {
    kernel: K,
    periods: S,
}

impl<T: Real, K: Kernel<Real = T>, S: AsRef<[Option<T>]>> Circular<K, S> {
    /// `periods` has the period of each dimension that is circular.
    pub fn new(kernel: K, periods: S) -> Result<Self, Error> {
        Error::require_length("the periods", kernel.dimensions(), periods.as_ref().len())?;
        let valid = periods.as_ref().iter().flatten().all(|&period| period > T::ZERO && period.is_finite());
        Error::require(valid, "a period", "positive and finite").map(|()| Self { kernel, periods })
    }
}

impl<T: Real, K: Kernel<Real = T>, S: AsRef<[Option<T>]>> Kernel for Circular<K, S> {
    type Real = T;

    const BOUNDED: bool = K::BOUNDED;

    fn dimensions(&self) -> usize {
        self.kernel.dimensions()
    }

    /// The point is moved to its distance from the stimulus along the circle.
    fn similarity(&self, point: impl Iterator<Item = T>, stimulus: &[T]) -> T {
        let moved = |((x, &e), period): ((T, &T), &Option<T>)| period.map_or(x, |it| e + arc((x - e) % it, it));
        self.kernel.similarity(point.zip(stimulus).zip(self.periods.as_ref()).map(moved), stimulus)
    }
}
