//! Trials on which the subject ignores the evidence.

use rand_core::Rng;

use super::{DecisionRule, Density, uniform};
use crate::{Error, Outcome, Real, Scalar};

/// The density of a lapse's response at `time`: `1 / (C (1 + time)²)`.
pub fn lapse_density<T: Real>(time: T, categories: usize) -> T {
    lapse_survival(time) * lapse_survival(time) / T::from_count(categories)
}

/// The probability that a lapse lasts beyond `time`: `1 / (1 + time)`.
pub fn lapse_survival<T: Real>(time: T) -> T {
    T::ONE / (T::ONE + time)
}

/// `ln((1 - rate) attentive + rate lapsed)`.
#[inline(always)]
pub fn with_lapses<T: Scalar>(attentive: Density<T>, lapsed: T, rate: T::Lane) -> T {
    if rate == Real::ZERO {
        return attentive.ln();
    }
    let rate = lapsed.splat(rate);
    (rate.lit(1.0) - rate).mul_add(attentive.value(), rate * lapsed).ln()
}

/// A decision rule on most trials, and on the rest a random response at a time with density `1 / (1 + rt)²`.
///
/// Without lapses, one anticipation or one pause can decide a whole fit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Lapses<T, R> {
    rule: R,
    rate: T,
}

impl<T: Real, R: DecisionRule<T>> Lapses<T, R> {
    /// `rule`, with the share `rate` of trials lapsing.
    pub fn new(rule: R, rate: T) -> Result<Self, Error> {
        Error::require((T::ZERO..T::ONE).contains(&rate), "lapse", "at least 0 and below 1")?;
        Ok(Self { rule, rate })
    }
}

impl<T: Real, R: DecisionRule<T>> DecisionRule<T> for Lapses<T, R> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        let attentive = self.rule.log_probability(evidence, outcome)?;
        let lapsed = match outcome {
            Outcome::Response { time, .. } => lapse_density(time, evidence.len()),
            Outcome::Choice(_) => T::ONE / T::from_count(evidence.len()),
            Outcome::TimedOut { deadline } => lapse_survival(deadline),
            Outcome::Missing => return Ok(T::ZERO),
        };
        Ok(with_lapses(Density::from_ln(attentive), lapsed, self.rate))
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        let attentive = self.rule.draw(evidence, rng)?;
        if self.rate == T::ZERO || uniform(rng) >= self.rate.to_f64() {
            return Ok(attentive);
        }
        let choice = (uniform(rng) * evidence.len() as f64) as usize;
        let share = uniform(rng).max(f64::EPSILON);
        Ok(match attentive {
            Outcome::Choice(_) => Outcome::Choice(choice),
            _ => Outcome::Response { choice, time: T::from_f64(share / (1.0 - share)) },
        })
    }
}
