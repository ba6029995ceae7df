//! The race with its extensions.

use rand_core::Rng;

use super::choice::score_race;
use super::race::first_to_finish;
use super::wald::draw_time;
use super::{Accumulator, DecisionRule, Normalisation, check_evidence, fed_forward, uniform};
use crate::{Domain, Error, Outcome, Parameter, Real};

/// The [`Race`](crate::Race) with response bias, start-point variability, normalised activation, feed-forward
/// inhibition and choices without times. It computes in `f64`, and is a type of its own so that firmware pays only for the plain race.
///
/// ```
/// use arm_core::{DecisionRule, ExtendedRace, Outcome};
///
/// // With no drift, the chance of winning is (2/π) atan(the rival's threshold / one's own).
/// let race = ExtendedRace::new([1.0, 3.0_f64.sqrt()], 0.0)?;
/// let log_probability: f64 = race.log_probability(&[0.0, 0.0], Outcome::Choice(0))?;
/// assert!((log_probability.exp() - 2.0 / 3.0).abs() < 1e-8);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExtendedRace<S> {
    thresholds: S,
    non_decision: f64,
    baseline: f64,
    start_range: f64,
    normalisation: Option<Normalisation>,
    feed_forward: f64,
    draws_times: bool,
}

impl<S: AsRef<[f64]>> ExtendedRace<S> {
    /// The refusal of negative activation, which start-point variability and normalisation cannot take.
    pub const NEGATIVE: Error =
        Error::Invalid { name: "activation", expected: "at least 0 for start-point variability or normalisation" };

    /// A race with non-decision time τ, and one threshold or one for each response.
    pub fn new(thresholds: S, non_decision: f64) -> Result<Self, Error> {
        thresholds.as_ref().iter().try_for_each(|&threshold| Parameter::Threshold.check(threshold).map(drop))?;
        let non_decision = Parameter::NonDecision.check(non_decision)?;
        Ok(Self {
            thresholds,
            non_decision,
            baseline: 0.0,
            start_range: 0.0,
            normalisation: None,
            feed_forward: 0.0,
            draws_times: true,
        })
    }

    /// Adds I₀ to all evidence, for a baseline that changes from trial to trial while the learner does not.
    pub fn with_baseline(self, baseline: f64) -> Result<Self, Error> {
        Ok(Self { baseline: Parameter::Baseline.check(baseline)?, ..self })
    }

    /// Makes each accumulator's distance uniform on θ to θ + `start_range`, afresh on every trial.
    pub fn with_start_range(self, start_range: f64) -> Result<Self, Error> {
        Ok(Self { start_range: Parameter::StartRange.check(start_range)?, ..self })
    }

    /// Takes the drifts from normalised activation.
    pub fn with_normalisation(self, normalisation: Normalisation) -> Result<Self, Error> {
        Parameter::Gain.check(normalisation.gain)?;
        Parameter::Semisaturation.check(normalisation.semisaturation)?;
        Ok(Self { normalisation: Some(normalisation), ..self })
    }

    /// Takes from each drift this share of the mean of the others, after any normalisation.
    pub fn with_feed_forward(self, feed_forward: f64) -> Result<Self, Error> {
        Ok(Self { feed_forward: Domain::SHARE.check("feed_forward", feed_forward)?, ..self })
    }

    /// Draws an [`Outcome::Choice`] in place of a timed response. Either kind can always be scored.
    pub fn without_times(self) -> Self {
        Self { draws_times: false, ..self }
    }

    /// The accumulator of each category.
    fn runners<T: Real>(&self, evidence: &[T]) -> Result<impl Fn(usize) -> Accumulator<f64> + Copy, Error> {
        check_evidence(evidence)?;
        let (thresholds, categories) = (self.thresholds.as_ref(), evidence.len());
        if thresholds.len() != 1 {
            Error::require_length("the thresholds", categories, thresholds.len())?;
        }
        let Self { baseline, normalisation, feed_forward, .. } = *self;
        let activation = move |category: usize| evidence[category].to_f64() + baseline;
        let total = (0..categories).map(activation).sum();
        let input = move |category| {
            normalisation.map_or(activation(category), |rule| rule.drift(activation(category), total, categories))
        };
        let inputs = (0..categories).map(input).sum();
        let drift = move |category| fed_forward(input(category), inputs, categories, feed_forward);
        let start_range = (self.start_range > 0.0).then_some(self.start_range);
        let is_negative = |category| {
            normalisation.is_some() && activation(category) < 0.0 || start_range.is_some() && drift(category) < 0.0
        };
        if (0..categories).any(is_negative) {
            return Err(Self::NEGATIVE);
        }
        Ok(move |category| Accumulator {
            drift: drift(category),
            threshold: thresholds[category.min(thresholds.len() - 1)],
            start_range,
        })
    }
}

impl<T: Real, S: AsRef<[f64]>> DecisionRule<T> for ExtendedRace<S> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        score_race(evidence.len(), self.runners(evidence)?, self.non_decision, outcome)
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        let times =
            (0..evidence.len()).map(self.runners(evidence)?).map(|Accumulator { drift, threshold, start_range }| {
                let distance = start_range.map_or(threshold, |range| threshold + range * uniform(rng));
                draw_time(drift, distance, rng)
            });
        let outcome = first_to_finish(times, T::from_f64(self.non_decision));
        Ok(if self.draws_times { outcome } else { outcome.without_time() })
    }
}
