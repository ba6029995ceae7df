//! Trials on which the subject ignores the evidence.

use rand_core::Rng;

use super::{DecisionRule, Density, uniform};
use crate::{Error, Outcome, Real, Scalar};

/// The probability or density of `outcome` in a lapse: any response, at a time with density `1 / (1 + time)²`.
pub fn lapse_probability<T: Real>(outcome: Outcome<T>, categories: usize) -> T {
    let survival = |time: T| T::ONE / (T::ONE + time);
    match outcome {
        Outcome::Response { time, .. } => survival(time) * survival(time) / T::from_count(categories),
        Outcome::Choice(_) => T::ONE / T::from_count(categories),
        Outcome::TimedOut { deadline } => survival(deadline),
        Outcome::Missing => T::ONE,
    }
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

/// `rate`, if it can be the share of trials that are lapses.
pub fn check_lapse<T: Real>(rate: T) -> Result<T, Error> {
    Error::require((T::ZERO..T::ONE).contains(&rate), "lapse", "at least 0 and below 1").map(|()| rate)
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
        check_lapse(rate).map(|rate| Self { rule, rate })
    }
}

impl<T: Real, R: DecisionRule<T>> DecisionRule<T> for Lapses<T, R> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        let attentive = self.rule.log_probability(evidence, outcome)?;
        let lapsed = lapse_probability(outcome, evidence.len());
        Ok(if outcome.is_scored() { with_lapses(Density::from_ln(attentive), lapsed, self.rate) } else { T::ZERO })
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
