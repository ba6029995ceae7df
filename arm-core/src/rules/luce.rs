//! Luce's (1959) choice rule, with Ashby and Maddox's (1993) exponent.

use rand_core::Rng;

use super::normalisation::TRACE;
use super::{DecisionRule, Softmax, check_evidence};
use crate::{Domain, Error, Outcome, Real, Scalar};

/// Chooses each category with a probability proportional to `evidence^determinism`, and guesses where all is 0.
///
/// It has no clock, so it refuses timed outcomes: pass them through [`Outcome::without_time`].
///
/// ```
/// use arm_core::{DecisionRule, Luce, Outcome};
///
/// let log_probability: f64 = Luce::new(2.0)?.log_probability(&[1.0, 3.0], Outcome::Choice(1))?;
/// assert!((log_probability.exp() - 0.9).abs() < 1e-15);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Luce<T>(Softmax<T>);

impl<T: Scalar> Luce<T> {
    /// The refusal of negative evidence.
    pub const NEGATIVE: Error = Error::Invalid { name: "the evidence", expected: "at least 0 for Luce's rule" };

    /// The logarithm of `evidence`, of which the rule is the softmax. Evidence up to 1e-135 counts as none, as vector
    /// weights never quite reach 0; its logarithm is kept finite, so that equal amounts of none still cancel.
    #[inline(always)]
    pub fn log_evidence(evidence: T) -> T {
        T::select(evidence.lit(TRACE).less(evidence), evidence.ln(), evidence.lit(-1e30))
    }

    /// A log probability from [`Self::log_evidence`], with -∞ where that stood in for it.
    #[inline(always)]
    pub fn restored(log_probability: T) -> T {
        let impossible = log_probability.less(log_probability.lit(-1e15));
        T::select(impossible, log_probability.lit(f64::NEG_INFINITY), log_probability)
    }
}

impl<T: Real> Luce<T> {
    /// The rule with this exponent: 1 matches probabilities, and 0 guesses.
    pub fn new(determinism: T) -> Result<Self, Error> {
        Softmax::new(Domain::CAPPED.check("determinism", determinism)?).map(Self)
    }

    fn logarithms(evidence: &[T]) -> Result<impl Fn(usize) -> T, Error> {
        check_evidence(evidence)?;
        if evidence.iter().any(|&value| value < T::ZERO) {
            return Err(Self::NEGATIVE);
        }
        Ok(|category: usize| Self::log_evidence(evidence[category]))
    }
}

impl<T: Real> DecisionRule<T> for Luce<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        self.0.score(evidence.len(), Self::logarithms(evidence)?, outcome).map(Self::restored)
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        Ok(self.0.choose(evidence.len(), Self::logarithms(evidence)?, rng))
    }
}
