//! The representation points at which strengths are kept (Eq. 19, 20).

use core::marker::PhantomData;

use crate::{Axis, Error, Kernel, Real};

/// A finite, non-empty set of points in the stimulus space.
pub trait Points<T: Real> {
    /// How many points there are.
    fn count(&self) -> usize;

    /// How many coordinates a point has.
    fn dimensions(&self) -> usize;

    /// The coordinates of a point.
    fn point(&self, index: usize) -> impl Iterator<Item = T>;

    /// The point nearest to `stimulus`; of equally near ones, the first.
    fn nearest(&self, stimulus: &[T]) -> usize;

    /// Writes every point's similarity to `stimulus` into `row`.
    fn similarities(&self, kernel: &impl Kernel<Real = T>, stimulus: &[T], row: &mut [T]) {
        similarities_one_by_one(self, kernel, stimulus, row);
    }
}

fn similarities_one_by_one<T: Real>(
    points: &(impl Points<T> + ?Sized),
    kernel: &impl Kernel<Real = T>,
    stimulus: &[T],
    row: &mut [T],
) {
    for (index, similarity) in row.iter_mut().enumerate() {
        *similarity = kernel.similarity(points.point(index), stimulus);
    }
}

/// The first of the points nearest to `stimulus`, where `apart(dimension, difference)` is the distance on a dimension.
pub(super) fn nearest_by<T: Real>(points: &impl Points<T>, stimulus: &[T], apart: impl Fn(usize, T) -> T) -> usize {
    let mut best = (0, T::INFINITY);
    for index in 0..points.count() {
        let gaps = points.point(index).zip(stimulus).enumerate().map(|(dimension, (x, &e))| apart(dimension, x - e));
        let distance = gaps.fold(T::ZERO, |sum, gap| sum + gap * gap);
        if distance < best.1 {
            best = (index, distance);
        }
    }
    best.0
}

/// Points given one by one, such as a subject's distinct stimuli.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Listed<T, S> {
    coordinates: S,
    dimensions: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    real: PhantomData<T>,
}

impl<T: Real, S: AsRef<[T]>> Listed<T, S> {
    /// `coordinates` holds one point after another.
    pub fn new(coordinates: S, dimensions: usize) -> Result<Self, Error> {
        let values = coordinates.as_ref();
        let whole = !values.is_empty() && values.len().is_multiple_of(dimensions);
        Error::require(whole, "the coordinates", "those of one or more whole points")?;
        Error::require_finite("the coordinates", values.len(), values)?;
        Ok(Self { coordinates, dimensions, real: PhantomData })
    }
}

impl<T: Real, S: AsRef<[T]>> Points<T> for Listed<T, S> {
    fn count(&self) -> usize {
        self.coordinates.as_ref().len() / self.dimensions
    }

    fn dimensions(&self) -> usize {
        self.dimensions
    }

    fn point(&self, index: usize) -> impl Iterator<Item = T> {
        self.coordinates.as_ref()[index * self.dimensions..][..self.dimensions].iter().copied()
    }

    fn nearest(&self, stimulus: &[T]) -> usize {
        nearest_by(self, stimulus, |_, difference| difference)
    }
}

/// The paper's even grid. The first dimension varies fastest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid<T, S> {
    axes: S,
    #[cfg_attr(feature = "serde", serde(skip))]
    count: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    real: PhantomData<T>,
}

impl<T: Real, S: AsRef<[Axis<T>]>> Grid<T, S> {
    /// The grid with one axis for each dimension.
    pub fn new(axes: S) -> Result<Self, Error> {
        let count = axes.as_ref().iter().try_fold(1_usize, |count, axis| count.checked_mul(axis.count));
        let count = count.ok_or(Error::Invalid { name: "a grid", expected: "small enough to count its points" })?;
        Ok(Self { axes, count, real: PhantomData })
    }
}

impl<T: Real, S: AsRef<[Axis<T>]>> Points<T> for Grid<T, S> {
    fn count(&self) -> usize {
        self.count
    }

    fn dimensions(&self) -> usize {
        self.axes.as_ref().len()
    }

    fn point(&self, index: usize) -> impl Iterator<Item = T> {
        self.axes.as_ref().iter().scan(index, |rest, axis| {
            let value = axis.value(*rest % axis.count);
            *rest /= axis.count;
            Some(value)
        })
    }

    fn nearest(&self, stimulus: &[T]) -> usize {
        self.axes.as_ref().iter().zip(stimulus).rfold(0, |index, (axis, &e)| index * axis.count + axis.nearest(e))
    }

    fn similarities(&self, kernel: &impl Kernel<Real = T>, stimulus: &[T], row: &mut [T]) {
        match self.axes.as_ref() {
            [axis] => kernel.similarities_along(axis, stimulus[0], row),
            _ => similarities_one_by_one(self, kernel, stimulus, row),
        }
    }
}
