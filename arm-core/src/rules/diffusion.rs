//! The diffusion model of two choices (Ratcliff, 1978).

use rand_core::Rng;
use rand_distr::{Distribution, StandardNormal};

use super::wald::draw_time;
use super::wiener::driftless;
use super::{DecisionRule, EXTREME, Elapsed, Wiener, uniform};
use crate::{Domain, Error, Outcome, Parameter, Real};

/// A [`Wiener`] diffusion between two categories, with the difference in their evidence as its mean drift. It computes
/// in `f64`.
///
/// ```
/// use arm_core::{DecisionRule, Diffusion, Outcome};
///
/// // With a constant drift, the log odds are twice the drift times the threshold.
/// let log_probability: f64 = Diffusion::new(0.5, 0.0, 0.2)?.log_probability(&[3.0, 2.0], Outcome::Choice(0))?;
/// assert!((log_probability.exp() - 1.0 / (1.0 + (-1.0_f64).exp())).abs() < 1e-8);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diffusion {
    threshold: f64,
    drift_sd: f64,
    non_decision: f64,
}

impl Diffusion {
    /// The boundaries are `threshold` to either side of the start, and a response follows `non_decision` later.
    pub fn new(threshold: f64, drift_sd: f64, non_decision: f64) -> Result<Self, Error> {
        Ok(Self {
            threshold: Parameter::Threshold.check(threshold)?,
            drift_sd: Domain::CAPPED.check("drift_sd", drift_sd)?,
            non_decision: Parameter::NonDecision.check(non_decision)?,
        })
    }

    fn toward<T: Real>(&self, category: usize, evidence: &[T]) -> Result<Wiener<f64>, Error> {
        Error::require_finite("the evidence for a diffusion", 2, evidence)?;
        let drift = evidence[category].to_f64() - evidence[1 - category].to_f64();
        Ok(Wiener { drift, threshold: self.threshold, drift_sd: self.drift_sd })
    }
}

impl<T: Real> DecisionRule<T> for Diffusion {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        outcome.check(2)?;
        let wiener = self.toward(outcome.choice().unwrap_or(0), evidence)?;
        let elapsed = |time: T| Elapsed::new(time.to_f64() - self.non_decision);
        let log = match outcome {
            Outcome::Response { time, .. } => Some(wiener.density(&elapsed(time)).ln()),
            Outcome::TimedOut { deadline } => wiener.log_survival(&elapsed(deadline)),
            Outcome::Choice(_) => wiener.log_choice_probability(),
            Outcome::Missing => Some(0.0),
        };
        log.map(T::from_f64).ok_or(EXTREME)
    }

    /// Given the drift, the choice and its time are independent. The time is a Wald's, kept with the probability that
    /// the path did not meet the other boundary first, which is at least a half.
    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        let Wiener { drift, threshold, drift_sd } = self.toward(0, evidence)?;
        let drift = drift + drift_sd * Distribution::<f64>::sample(&StandardNormal, rng);
        Error::require(drift.abs() < 1e100, "the drift", "less than 1e100")?;
        let choice = usize::from(uniform(rng) * (1.0 + libm::exp(-2.0 * drift * threshold)) >= 1.0);
        loop {
            let time = draw_time(drift.abs(), threshold, rng);
            let elapsed = Elapsed::new(time);
            if libm::log(uniform(rng)) < driftless(&elapsed, threshold).ln() - elapsed.density(0.0, threshold).ln() {
                return Ok(Outcome::Response { choice, time: T::from_f64(time + self.non_decision) });
            }
        }
    }
}
