//! Similarity between stimuli (Eq. 3).

use core::marker::PhantomData;

use crate::{Error, Parameter, Real, Scalar};

/// How similarity falls with distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// A measure of similarity. [`Similarity`] is ARM's; a learner takes any other too.
pub trait Kernel {
    /// The type of a coordinate.
    type Real: Real;

    /// How many numbers make a stimulus.
    fn dimensions(&self) -> usize;

    /// The similarity of a point or stored trace to a stimulus.
    fn similarity(&self, point: impl Iterator<Item = Self::Real>, stimulus: &[Self::Real]) -> Self::Real;
}

/// ARM's kernel: a [`Shape`], with a specificity δ for each dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Similarity<T, S> {
    shape: Shape,
    specificity: S,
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

    fn dimensions(&self) -> usize {
        self.specificity.as_ref().len()
    }

    #[inline]
    fn similarity(&self, point: impl Iterator<Item = T>, stimulus: &[T]) -> T {
        let terms = point.zip(stimulus).zip(self.specificity.as_ref());
        terms.fold(T::ZERO, |sum, ((x, &e), &specificity)| sum + self.shape.log_similarity(specificity, x - e)).exp()
    }
}
