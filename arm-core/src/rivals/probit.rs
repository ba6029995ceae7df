//! Choice by the side of a bound.

use rand_core::Rng;
use rand_distr::{Distribution, StandardNormal};

use crate::bound::Normal;
use crate::{DecisionRule, Error, Outcome, Real};

/// Chooses the first of two categories where its lead in evidence, plus normal noise, is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probit<T> {
    noise: T,
}

impl<T: Real> Probit<T> {
    /// The rule with no noise.
    pub const EXACT: Self = Self { noise: T::ZERO };

    /// The rule whose noise has this standard deviation.
    pub fn new(noise: T) -> Result<Self, Error> {
        Error::require(noise >= T::ZERO && noise.is_finite(), "the noise", "finite and at least 0")?;
        Ok(Self { noise })
    }
}

fn lead<T: Real>(evidence: &[T]) -> Result<T, Error> {
    Error::require_finite("the evidence", 2, evidence).map(|()| evidence[0] - evidence[1])
}

impl<T: Real> DecisionRule<T> for Probit<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        let lead = lead(evidence)?;
        outcome.check(2)?;
        match outcome {
            Outcome::Choice(choice) if self.noise == T::ZERO => {
                Ok(if (choice == 0) == (lead > T::ZERO) { T::ZERO } else { -T::INFINITY })
            }
            Outcome::Choice(choice) => Ok(Normal::at(if choice == 0 { lead } else { -lead } / self.noise).log_cdf()),
            Outcome::Missing => Ok(T::ZERO),
            _ => Err(Error::Invalid { name: "an outcome", expected: "a choice without a time for the probit rule" }),
        }
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        let noise = self.noise * T::from_f64(StandardNormal.sample(rng));
        Ok(Outcome::Choice(usize::from(lead(evidence)? + noise <= T::ZERO)))
    }
}
