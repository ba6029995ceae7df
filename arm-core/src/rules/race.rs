//! The race between accumulators (Eq. 10, 11).

use rand_core::Rng;

use super::wald::draw_time;
use super::{DecisionRule, Elapsed, Wald, check_evidence, race_density};
use crate::{Error, Outcome, Parameter, Real, Scalar};

/// One [`Wald`](crate::Wald) accumulator for each category, with the evidence as its drift. The first to reach the
/// threshold θ gives the response, τ seconds later.
///
/// A response has the density `f_response(rt - τ) Π_others S(rt - τ)`, and a time-out the probability
/// `Π S(deadline - τ)`. If every drift is negative a draw may never finish, and is then [`Outcome::Missing`].
/// A choice without a time needs the [`ExtendedRace`](crate::ExtendedRace).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Race<T> {
    threshold: T,
    non_decision: T,
}

impl<T: Real> Race<T> {
    /// A race with threshold θ and non-decision time τ.
    pub fn new(threshold: T, non_decision: T) -> Result<Self, Error> {
        Ok(Self {
            threshold: Parameter::Threshold.check(threshold)?,
            non_decision: Parameter::NonDecision.check(non_decision)?,
        })
    }
}

impl<T: Real> DecisionRule<T> for Race<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        check_evidence(evidence)?;
        outcome.check(evidence.len())?;
        let elapsed = match outcome {
            Outcome::Response { time, .. } | Outcome::TimedOut { deadline: time } => {
                Elapsed::new(time - self.non_decision)
            }
            Outcome::Choice(_) => return Err(Error::Invalid { name: "a response", expected: "timed for the race" }),
            Outcome::Missing => return Ok(T::ZERO),
        };
        let runner = |category: usize| Wald::unchecked(evidence[category], self.threshold);
        let choice = T::from_count(outcome.choice().unwrap_or(evidence.len()));
        Ok(race_density(evidence.len(), runner, choice, &elapsed).ln())
    }

    #[inline]
    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        check_evidence(evidence)?;
        let times = evidence.iter().map(|drift| draw_time(drift.to_f64(), self.threshold.to_f64(), rng));
        Ok(first_to_finish(times, self.non_decision))
    }
}

/// The response, given each accumulator's finishing time.
#[inline]
pub fn first_to_finish<T: Real>(times: impl Iterator<Item = f64>, non_decision: T) -> Outcome<T> {
    let mut first = (0, f64::INFINITY);
    for (category, time) in times.enumerate() {
        first = (core::hint::select_unpredictable(time < first.1, category, first.0), Scalar::min(time, first.1));
    }
    let time = T::from_f64(first.1) + non_decision;
    if time.is_finite() { Outcome::Response { choice: first.0, time } } else { Outcome::Missing }
}
