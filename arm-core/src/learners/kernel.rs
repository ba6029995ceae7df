//! Similarity between stimuli (Eq. 3).

use core::iter::once;
use core::marker::PhantomData;

use crate::{Axis, Error, Parameter, Real, Scalar};

/// How similarity falls with distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Shape {
    /// `exp(-Σ δ |x - e|)`.
    Exponential,
    /// `exp(-Σ δ (x - e)²)`.
    Gaussian,
}

impl Shape {
    /// One dimension's term of the logarithm of the similarity, for stimuli that differ on it by `difference`.
    #[inline(always)]
    pub fn log_similarity<T: Scalar>(self, specificity: T, difference: T) -> T {
        match self {
            Self::Exponential => -specificity * difference.abs(),
            Self::Gaussian => -specificity * difference * difference,
        }
    }

    /// The specificity at which similarity falls to 1/e at the distance `width`.
    pub fn specificity<T: Real>(self, width: T) -> T {
        -T::ONE / self.log_similarity(T::ONE, width)
    }

    /// What a `step` further out from `distance` adds to the log similarity, and what each later step adds to that.
    fn log_differences<T: Real>(self, specificity: T, distance: T, step: T) -> (T, T) {
        let one_step = self.log_similarity(specificity, step);
        match self {
            Self::Exponential => (one_step, T::ZERO),
            Self::Gaussian => (-specificity * step * (distance + distance + step), one_step + one_step),
        }
    }
}

/// A measure of similarity. [`Similarity`] is ARM's; a learner takes any other too.
pub trait Kernel {
    /// The type of a coordinate.
    type Real: Real;

    /// Whether every similarity is from 0 to 1, which lets a learner leave out some work.
    const BOUNDED: bool = false;

    /// How many numbers make a stimulus.
    fn dimensions(&self) -> usize;

    /// The similarity of a point or stored trace to a stimulus.
    fn similarity(&self, point: impl Iterator<Item = Self::Real>, stimulus: &[Self::Real]) -> Self::Real;

    /// Writes into `row` the similarity of each value of `axis` to a one-dimensional `stimulus`.
    fn similarities_along(&self, axis: &Axis<Self::Real>, stimulus: Self::Real, row: &mut [Self::Real]) {
        for (index, similarity) in row.iter_mut().enumerate() {
            *similarity = self.similarity(once(axis.value(index)), &[stimulus]);
        }
    }
}

/// How many points the recurrence along an axis covers before it starts afresh. Its error grows as the square of this.
const RUN: usize = 32;

/// ARM's kernel: a [`Shape`], with a specificity δ for each dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Similarity<T, S> {
    shape: Shape,
    specificity: S,
    #[cfg_attr(feature = "serde", serde(skip))]
    real: PhantomData<T>,
}

impl<T: Real, S: AsRef<[T]>> Similarity<T, S> {
    /// A kernel over as many dimensions as `specificity` has values.
    pub fn new(shape: Shape, specificity: S) -> Result<Self, Error> {
        Error::require(!specificity.as_ref().is_empty(), "specificity", "given for at least one dimension")?;
        for &value in specificity.as_ref() {
            Parameter::Specificity.check(value)?;
        }
        Ok(Self { shape, specificity, real: PhantomData })
    }

    /// An exponential kernel.
    pub fn exponential(specificity: S) -> Result<Self, Error> {
        Self::new(Shape::Exponential, specificity)
    }

    /// A Gaussian kernel.
    pub fn gaussian(specificity: S) -> Result<Self, Error> {
        Self::new(Shape::Gaussian, specificity)
    }
}

impl<T: Real, S: AsRef<[T]>> Kernel for Similarity<T, S> {
    type Real = T;

    const BOUNDED: bool = true;

    fn dimensions(&self) -> usize {
        self.specificity.as_ref().len()
    }

    #[inline]
    fn similarity(&self, point: impl Iterator<Item = T>, stimulus: &[T]) -> T {
        let terms = point.zip(stimulus).zip(self.specificity.as_ref());
        terms.fold(T::ZERO, |sum, ((x, &e), &specificity)| sum + self.shape.log_similarity(specificity, x - e)).exp()
    }

    /// On even steps a similarity is its neighbour's times a ratio, and a ratio is its neighbour's times a constant,
    /// so a few calls of `exp` serve the whole row. Working outwards from the stimulus keeps every factor at most 1.
    /// Rounding adds at most 750 units in the last place of a number just below 1: 5e-5 in `f32`, 1e-13 in `f64`.
    fn similarities_along(&self, axis: &Axis<T>, stimulus: T, row: &mut [T]) {
        let (shape, specificity) = (self.shape, self.specificity.as_ref()[0]);
        let bend = shape.log_differences(specificity, T::ZERO, axis.step()).1.exp();
        let run_from = |index: usize| {
            let distance = (axis.value(index) - stimulus).abs();
            let mut similarity = shape.log_similarity(specificity, distance).exp();
            let mut ratio = shape.log_differences(specificity, distance, axis.step()).0.exp();
            move |slot: &mut T| {
                *slot = similarity;
                similarity *= ratio;
                ratio *= bend;
            }
        };
        let split = axis.count_up_to(stimulus).min(row.len());
        let (below, above) = row.split_at_mut(split);
        for (number, run) in below.rchunks_mut(RUN).enumerate() {
            run.iter_mut().rev().for_each(run_from(split - 1 - number * RUN));
        }
        for (number, run) in above.chunks_mut(RUN).enumerate() {
            run.iter_mut().for_each(run_from(split + number * RUN));
        }
    }
}
