//! Choice without response time.

use rand_core::Rng;

use super::{DecisionRule, check_evidence, uniform};
use crate::{Error, Outcome, Real};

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
        Error::require(sharpness >= T::ZERO && sharpness.is_finite(), "sharpness", "finite and at least 0")?;
        Ok(Self { sharpness })
    }

    /// Each category's log probability. The greatest evidence is subtracted so that `exp` cannot overflow.
    fn log_probabilities(&self, evidence: &[T]) -> impl Iterator<Item = T> {
        let greatest = evidence.iter().copied().fold(-T::INFINITY, T::max);
        let scores = evidence.iter().map(move |&value| self.sharpness * (value - greatest));
        let log_total = scores.clone().fold(T::ZERO, |total, score| total + score.exp()).ln();
        scores.map(move |score| score - log_total)
    }
}

impl<T: Real> DecisionRule<T> for Softmax<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        check_evidence(evidence)?;
        match outcome {
            Outcome::Choice(category) => {
                let unknown = Error::Category { category, categories: evidence.len() };
                self.log_probabilities(evidence).nth(category).ok_or(unknown)
            }
            Outcome::Missing => Ok(T::ZERO),
            _ => Err(Error::Invalid { name: "an outcome", expected: "a choice without a time for softmax" }),
        }
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        check_evidence(evidence)?;
        let mut left = uniform(rng);
        let chosen = self.log_probabilities(evidence).position(|log_probability| {
            left -= log_probability.exp().to_f64();
            left < 0.0
        });
        Ok(Outcome::Choice(chosen.unwrap_or(evidence.len() - 1)))
    }
}
