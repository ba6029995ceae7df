//! The linear ballistic accumulator model (Brown & Heathcote, 2008).

use rand_core::Rng;
use rand_distr::{Distribution, Exp1, StandardNormal};

use super::choice::score_race;
use super::{Ballistic, DecisionRule, check_evidence, first_to_finish, uniform};
use crate::{Error, Outcome, Parameter, Real};

/// A race of [`Ballistic`] accumulators, with the evidence as their mean speeds. It computes in `f64`.
///
/// ```
/// use arm_core::{DecisionRule, Lba, Outcome};
///
/// // With no evidence and no start range, the faster of two half-normal speeds wins.
/// let log_probability: f64 = Lba::new(1.0, 0.0, 0.2)?.log_probability(&[0.0, 0.0], Outcome::Choice(1))?;
/// assert!((log_probability.exp() - 0.5).abs() < 1e-8);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lba {
    threshold: f64,
    start_range: f64,
    non_decision: f64,
}

impl Lba {
    /// Distances are uniform on `threshold` to `threshold + start_range`, and a response follows `non_decision` later.
    pub fn new(threshold: f64, start_range: f64, non_decision: f64) -> Result<Self, Error> {
        Ok(Self {
            threshold: Parameter::Threshold.check(threshold)?,
            start_range: Parameter::StartRange.check(start_range)?,
            non_decision: Parameter::NonDecision.check(non_decision)?,
        })
    }
}

impl<T: Real> DecisionRule<T> for Lba {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        check_evidence(evidence)?;
        let Self { threshold, start_range, non_decision } = *self;
        let runner = |category: usize| Ballistic { drift: evidence[category].to_f64(), threshold, start_range };
        score_race(evidence.len(), runner, non_decision, outcome)
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        check_evidence(evidence)?;
        let time = |drift: &T| (self.threshold + self.start_range * uniform(rng)) / draw_speed(drift.to_f64(), rng);
        Ok(first_to_finish(evidence.iter().map(time), T::from_f64(self.non_decision)))
    }
}

/// A positive draw from the normal about `mean`. At least half of the proposals are accepted: the normal's own, or
/// where its mean is negative Robert's (1995) exponential ones.
fn draw_speed(mean: f64, rng: &mut (impl Rng + ?Sized)) -> f64 {
    loop {
        if mean >= 0.0 {
            let speed = mean + Distribution::<f64>::sample(&StandardNormal, rng);
            if speed > 0.0 {
                return speed;
            }
        } else {
            let scale = 2.0 / (libm::hypot(mean, 2.0) - mean);
            let speed = scale * Distribution::<f64>::sample(&Exp1, rng);
            if uniform(rng) < libm::exp(-0.5 * (speed - scale) * (speed - scale)) {
                return speed;
            }
        }
    }
}
