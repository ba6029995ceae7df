//! The update of one weight (Eq. 9).

use crate::{Error, Parameter, Real, Scalar};

/// How strengths change: retention λ, learning rate α, error weight ω and inhibition β.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rates<T> {
    pub(super) retention: T,
    pub(super) learning_rate: T,
    pub(super) error_weight: T,
    pub(super) inhibition: T,
}

impl<T: Real> Rates<T> {
    /// Leaky learning, with neither prediction error nor inhibition.
    pub fn new(retention: T, learning_rate: T) -> Result<Self, Error> {
        Ok(Self {
            retention: Parameter::Retention.check(retention)?,
            learning_rate: Parameter::LearningRate.check(learning_rate)?,
            error_weight: T::ZERO,
            inhibition: T::ZERO,
        })
    }

    /// Adds prediction error. Weights then saturate at 1/ω; the paper has ω = 1.
    pub fn with_error_weight(self, error_weight: T) -> Result<Self, Error> {
        Ok(Self { error_weight: Parameter::ErrorWeight.check(error_weight)?, ..self })
    }

    /// Adds lateral inhibition.
    pub fn with_inhibition(self, inhibition: T) -> Result<Self, Error> {
        Ok(Self { inhibition: Parameter::Inhibition.check(inhibition)?, ..self })
    }

    /// The prediction error `1 - ω P` for the category that was fed back, whose weight at the stimulus was `weight`.
    pub fn prediction_error(&self, weight: T) -> T {
        T::ONE - self.error_weight * weight
    }
}

/// Eq. 9, `P <- max(0, λ P - β Σ rivals + α K (y - ω P))` for a target y, gathered into the terms that a point's categories
/// share: `P <- max(0, (λ - ω α K) P - β Σ rivals + y α K)`.
///
/// A term that is `None` is zero and costs nothing. A rehearsal has λ = 1, no inhibition and two lessons.
#[derive(Clone, Copy, Debug)]
pub struct Update<T> {
    /// λ.
    pub retention: T,
    /// ω.
    pub error_weight: Option<T>,
    /// β.
    pub inhibition: Option<T>,
    /// The least weight: 0, or a negligible number that keeps weights from becoming subnormal.
    pub floor: T,
}

impl<T: Scalar> Update<T> {
    /// The share of a weight that is kept at a point whose lessons, `α K`, sum to `lessons`.
    #[inline(always)]
    pub fn kept(&self, lessons: T) -> T {
        match self.error_weight {
            Some(error_weight) => (-error_weight).mul_add(lessons, self.retention),
            None => self.retention,
        }
    }

    /// A weight's next value before inhibition and the floor.
    #[inline(always)]
    pub(super) fn learned(weight: T, kept: T, lesson: Option<T>) -> T {
        match lesson {
            Some(lesson) => kept.mul_add(weight, lesson),
            None => kept * weight,
        }
    }

    /// A weight's next value. `rivals` sums the other categories' weights, and `lesson` is `y α K` if this category is
    /// being taught.
    #[inline(always)]
    pub fn apply(&self, weight: T, kept: T, rivals: T, lesson: Option<T>) -> T {
        let learned = Self::learned(weight, kept, lesson);
        match self.inhibition {
            Some(inhibition) => (-inhibition).mul_add(rivals, learned).max(self.floor),
            None => learned.max(self.floor),
        }
    }
}
