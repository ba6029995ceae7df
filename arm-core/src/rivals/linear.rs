//! Learners that adjust one linear discriminant after their errors.

use rand_core::Rng;
use rand_distr::{Distribution, StandardUniform};

use super::{checked_stimulus, was_wrong, write_discriminant};
use crate::{Error, Learner, Real, Trial};

/// `h(x) = weights · x + constant`, positive for category A.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Discriminant<T, const D: usize> {
    /// The weight of each dimension.
    pub weights: [T; D],
    /// The bias.
    pub constant: T,
}

impl<T: Real, const D: usize> Discriminant<T, D> {
    /// Weights and bias drawn from U(-1, 1).
    pub fn random(rng: &mut (impl Rng + ?Sized)) -> Self {
        let mut draw = || T::from_f64(2.0 * Distribution::<f64>::sample(&StandardUniform, rng) - 1.0);
        Self { weights: core::array::from_fn(|_| draw()), constant: draw() }
    }

    /// h at `stimulus`.
    pub fn at(&self, stimulus: [T; D]) -> T {
        self.weights.iter().zip(stimulus).fold(self.constant, |sum, (&weight, value)| sum + weight * value)
    }

    fn checked(self) -> Result<Self, Error> {
        let finite = self.weights.iter().all(|weight| weight.is_finite()) && self.constant.is_finite();
        Error::require(finite, "a discriminant", "finite").map(|()| self)
    }

    /// This discriminant plus `step` times `(stimulus, 1)`.
    fn moved(self, step: T, stimulus: [T; D]) -> Result<Self, Error> {
        let weights = core::array::from_fn(|dimension| self.weights[dimension] + step * stimulus[dimension]);
        Self { weights, constant: self.constant + step }.checked()
    }
}

fn checked_rate<T: Real>(rate: T) -> Result<T, Error> {
    Error::require(rate >= T::ZERO && rate.is_finite(), "the learning rate", "finite and at least 0").map(|()| rate)
}

/// The paper's adaptive learner: after an error, `Δw = rate (h*(x) - h(x)) (x, 1)`, toward a teacher h*.
///
/// It diverges unless `rate (|x|² + 1) < 2`, so scale the stimuli to about 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeltaRule<T, const D: usize> {
    current: Discriminant<T, D>,
    teacher: Discriminant<T, D>,
    rate: T,
}

impl<T: Real, const D: usize> DeltaRule<T, D> {
    /// A learner that starts at `initial`. The paper's rate is 0.7.
    pub fn new(initial: Discriminant<T, D>, teacher: Discriminant<T, D>, rate: T) -> Result<Self, Error> {
        Ok(Self { current: initial.checked()?, teacher: teacher.checked()?, rate: checked_rate(rate)? })
    }

    /// What it has learned.
    pub fn discriminant(&self) -> Discriminant<T, D> {
        self.current
    }
}

impl<T: Real, const D: usize> Learner<T> for DeltaRule<T, D> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        write_discriminant(self.current.at(checked_stimulus(stimulus)?), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        let stimulus = checked_stimulus(trial.stimulus)?;
        let h = self.current.at(stimulus);
        if was_wrong(trial, h)? == Some(true) {
            self.current = self.current.moved(self.rate * (self.teacher.at(stimulus) - h), stimulus)?;
        }
        Ok(())
    }
}

/// The paper's procedural learner: after an error, `Δw = ± rate (x, 1)`, toward the true category.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perceptron<T, const D: usize> {
    current: Discriminant<T, D>,
    rate: T,
}

impl<T: Real, const D: usize> Perceptron<T, D> {
    /// A learner that starts at `initial`. The paper's rate is 0.05.
    pub fn new(initial: Discriminant<T, D>, rate: T) -> Result<Self, Error> {
        Ok(Self { current: initial.checked()?, rate: checked_rate(rate)? })
    }

    /// What it has learned.
    pub fn discriminant(&self) -> Discriminant<T, D> {
        self.current
    }
}

impl<T: Real, const D: usize> Learner<T> for Perceptron<T, D> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        write_discriminant(self.current.at(checked_stimulus(stimulus)?), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        let stimulus = checked_stimulus(trial.stimulus)?;
        if was_wrong(trial, self.current.at(stimulus))? == Some(true) {
            let step = if trial.feedback == Some(0) { self.rate } else { -self.rate };
            self.current = self.current.moved(step, stimulus)?;
        }
        Ok(())
    }
}
