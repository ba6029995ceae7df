//! The leaky competing accumulator (Usher & McClelland, 2001), which Turner proposes for the decision.

use rand_core::Rng;
use rand_distr::{Distribution, Exp1, StandardNormal};

use super::{DecisionRule, check_evidence, first_to_finish, uniform};
use crate::{Domain, Error, Outcome, Parameter, Real};

/// The seconds in one step, and the most steps.
const STEP: f64 = 1e-3;
const MAX_STEPS: u32 = 100_000;

/// Up to `N` accumulators with `dx = (evidence - leak x - competition Σ others) dt + dW`, which start at 0 and are
/// reflected there. It has no likelihood in closed form, so it only draws.
///
/// Drifts are held for a millisecond at a time. Within that, reflection and the crossing of the threshold are exact.
/// After 100 seconds a draw is [`Outcome::Missing`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeakyCompetition<const N: usize> {
    threshold: f64,
    leak: f64,
    competition: f64,
    non_decision: f64,
}

impl<const N: usize> LeakyCompetition<N> {
    /// The leak and the competition, which must be slow beside a step.
    pub const RATES: Domain = Domain::new(0.0, 50.0, "from 0 to 50");

    /// The leak and the competition are rates per second.
    pub fn new(threshold: f64, leak: f64, competition: f64, non_decision: f64) -> Result<Self, Error> {
        Ok(Self {
            threshold: Parameter::Threshold.check(threshold)?,
            leak: Self::RATES.check("leak", leak)?,
            competition: Self::RATES.check("competition", competition)?,
            non_decision: Parameter::NonDecision.check(non_decision)?,
        })
    }

    /// Moves an accumulator on by one step, and tells whether it met the threshold on the way.
    fn advance(&self, level: &mut f64, drift: f64, rng: &mut (impl Rng + ?Sized)) -> bool {
        let rise = drift * STEP + libm::sqrt(STEP) * Distribution::<f64>::sample(&StandardNormal, rng);
        // How far a Brownian bridge strays beyond its ends. One draw serves both sides, since a step is near only one.
        let excess: f64 = Exp1.sample(rng);
        let swing = libm::sqrt(rise * rise + 2.0 * STEP * excess);
        let highest = *level + (rise + swing) / 2.0;
        *level = f64::max(*level + rise, (rise + swing) / 2.0);
        highest >= self.threshold
    }
}

impl<T: Real, const N: usize> DecisionRule<T> for LeakyCompetition<N> {
    fn log_probability(&self, _: &[T], _: Outcome<T>) -> Result<T, Error> {
        Err(Error::Invalid {
            name: "the leaky competing accumulator",
            expected: "simulated, since it has no likelihood",
        })
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        check_evidence(evidence)?;
        Error::require(evidence.len() <= N, "the categories", "no more than the accumulators")?;
        let levels = &mut [0.0; N][..evidence.len()];
        for step in 0..MAX_STEPS {
            let total: f64 = levels.iter().sum();
            let times = levels.iter_mut().zip(evidence).map(|(level, input)| {
                let drift = input.to_f64() - self.leak * *level - self.competition * (total - *level);
                if self.advance(level, drift, rng) {
                    (f64::from(step + 1) - uniform(rng)) * STEP
                } else {
                    f64::INFINITY
                }
            });
            if let response @ Outcome::Response { .. } = first_to_finish(times, T::from_f64(self.non_decision)) {
                return Ok(response);
            }
        }
        Ok(Outcome::Missing)
    }
}
