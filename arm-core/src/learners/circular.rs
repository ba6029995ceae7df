//! Dimensions that come round again, such as orientation and hue.

use super::points::nearest_by;
use crate::{Error, Kernel, Points, Real, Scalar};

/// The shorter way round a circle of this `period`, between two places that differ by at most a period.
#[inline(always)]
pub fn arc<T: Scalar>(difference: T, period: T) -> T {
    difference.abs().min(period - difference.abs())
}

/// Any kernel of distances, or any points, with some of its dimensions circular.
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
    straight: K,
    periods: S,
}

impl<K, S> Circular<K, S> {
    /// A kernel, given the period of each dimension that is circular.
    pub fn new<T: Real>(kernel: K, periods: S) -> Result<Self, Error>
    where
        K: Kernel<Real = T>,
        S: AsRef<[Option<T>]>,
    {
        check(periods.as_ref(), kernel.dimensions()).map(|()| Self { straight: kernel, periods })
    }

    /// Representation points, the nearest of which may lie across a circle's seam.
    pub fn of_points<T: Real>(points: K, periods: S) -> Result<Self, Error>
    where
        K: Points<T>,
        S: AsRef<[Option<T>]>,
    {
        check(periods.as_ref(), points.dimensions()).map(|()| Self { straight: points, periods })
    }
}

fn check<T: Real>(periods: &[Option<T>], dimensions: usize) -> Result<(), Error> {
    Error::require_length("the periods", dimensions, periods.len())?;
    let valid = periods.iter().flatten().all(|&period| period > T::ZERO && period.is_finite());
    Error::require(valid, "a period", "positive and finite")
}

impl<T: Real, P: Points<T>, S: AsRef<[Option<T>]>> Points<T> for Circular<P, S> {
    fn count(&self) -> usize {
        self.straight.count()
    }

    fn dimensions(&self) -> usize {
        self.straight.dimensions()
    }

    fn point(&self, index: usize) -> impl Iterator<Item = T> {
        self.straight.point(index)
    }

    fn nearest(&self, stimulus: &[T]) -> usize {
        let periods = self.periods.as_ref();
        if periods.iter().all(Option::is_none) {
            return self.straight.nearest(stimulus);
        }
        nearest_by(self, stimulus, |dimension, gap| periods[dimension].map_or(gap, |it| arc(gap % it, it)))
    }
}

impl<T: Real, K: Kernel<Real = T>, S: AsRef<[Option<T>]>> Kernel for Circular<K, S> {
    type Real = T;

    const BOUNDED: bool = K::BOUNDED;

    fn dimensions(&self) -> usize {
        self.straight.dimensions()
    }

    /// The point is moved to its distance from the stimulus along the circle.
    #[inline(always)]
    fn similarity(&self, point: impl Iterator<Item = T>, stimulus: &[T]) -> T {
        let moved = |((x, &e), period): ((T, &T), &Option<T>)| period.map_or(x, |it| e + arc((x - e) % it, it));
        self.straight.similarity(point.zip(stimulus).zip(self.periods.as_ref()).map(moved), stimulus)
    }
}
