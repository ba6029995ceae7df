//! One dimension of a grid.

use crate::{Error, Real};

/// Evenly spaced values along one dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Axis<T> {
    least: T,
    step: T,
    pub(super) count: usize,
}

impl<T: Real> Axis<T> {
    /// `count` values from `least` to `greatest`.
    pub fn new(least: T, greatest: T, count: usize) -> Result<Self, Error> {
        Self::stepped(least, (greatest - least) / T::from_count(count.saturating_sub(1)), count)
    }

    pub(crate) fn stepped(least: T, step: T, count: usize) -> Result<Self, Error> {
        Error::require(count >= 2, "an axis's number of points", "at least 2")?;
        let greatest = least + step * T::from_count(count - 1);
        Error::require(greatest.is_finite() && step >= T::ZERO, "an axis's ends", "finite and in rising order")?;
        Ok(Self { least, step, count })
    }

    /// The value that is `index` steps above the least.
    pub fn value(&self, index: usize) -> T {
        self.least + self.step * T::from_count(index)
    }

    /// The distance between neighbouring values.
    pub fn step(&self) -> T {
        self.step
    }

    /// How many values are at most `value`, where the step is not 0.
    pub(super) fn count_up_to(&self, value: T) -> usize {
        let nearest = self.nearest(value);
        nearest + usize::from(self.value(nearest) <= value)
    }

    pub(super) fn nearest(&self, value: T) -> usize {
        let below = ((value - self.least) / self.step).to_count().min(self.count - 2);
        below + usize::from(self.value(below + 1) - value < value - self.value(below))
    }
}
