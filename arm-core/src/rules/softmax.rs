//! Choice without response time.

use rand_core::Rng;

use super::{DecisionRule, check_evidence, uniform};
use crate::{Domain, Error, Outcome, Real, Scalar};

/// The log probability of `choice`, where each category's is in proportion to `exp(sharpness value)`.
#[inline(always)]
pub fn log_softmax<T: Scalar>(sharpness: T, categories: usize, value: impl Fn(usize) -> T, choice: T) -> T {
    let (greatest, log_total) = log_total(sharpness, categories, &value);
    let mut chosen = value(0);
    for category in 1..categories {
        chosen = T::select(choice.less(choice.splat(Real::from_count(category))), chosen, value(category));
    }
    sharpness * (chosen - greatest) - log_total
}

/// The greatest value, which is subtracted so that `exp` cannot overflow, and the log of the summed odds.
#[inline(always)]
fn log_total<T: Scalar>(sharpness: T, categories: usize, value: &impl Fn(usize) -> T) -> (T, T) {
    let (mut greatest, mut total) = (value(0), sharpness.lit(0.0));
    for category in 1..categories {
        greatest = greatest.max(value(category));
    }
    for category in 0..categories {
        total = total + (sharpness * (value(category) - greatest)).exp();
    }
    (greatest, total.ln())
}

/// Chooses each category with a probability proportional to `exp(φ evidence)`.
///
/// It has no clock, so it refuses timed outcomes: pass them through [`Outcome::without_time`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Softmax<T> {
    sharpness: T,
}

impl<T: Real> Softmax<T> {
    /// The rule with sharpness φ; 0 guesses.
    pub fn new(sharpness: T) -> Result<Self, Error> {
        Ok(Self { sharpness: Domain::NOT_NEGATIVE.check("sharpness", sharpness)? })
    }

    pub(super) fn score(&self, categories: usize, value: impl Fn(usize) -> T, outcome: Outcome<T>) -> Result<T, Error> {
        outcome.check(categories)?;
        match outcome {
            Outcome::Choice(choice) => Ok(log_softmax(self.sharpness, categories, value, T::from_count(choice))),
            Outcome::Missing => Ok(T::ZERO),
            _ => Err(Error::Invalid { name: "an outcome", expected: "a choice without a time for this rule" }),
        }
    }

    pub(super) fn choose(
        &self,
        categories: usize,
        value: impl Fn(usize) -> T,
        rng: &mut (impl Rng + ?Sized),
    ) -> Outcome<T> {
        let ((greatest, log_total), mut left) = (log_total(self.sharpness, categories, &value), uniform(rng));
        let chosen = (0..categories).position(|category| {
            left -= (self.sharpness * (value(category) - greatest) - log_total).exp().to_f64();
            left < 0.0
        });
        Outcome::Choice(chosen.unwrap_or(categories - 1))
    }
}

impl<T: Real> DecisionRule<T> for Softmax<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        check_evidence(evidence)?;
        self.score(evidence.len(), |category| evidence[category], outcome)
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        check_evidence(evidence).map(|()| self.choose(evidence.len(), |category| evidence[category], rng))
    }
}
