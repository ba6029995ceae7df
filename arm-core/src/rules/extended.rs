//! The race with its extensions.

use rand_core::Rng;

use super::race::first_to_finish;
use super::wald::draw_time;
use super::{
    Accumulator, DecisionRule, Elapsed, Normalisation, check_evidence, log_choice_probability, race_density, uniform,
};
use crate::{Error, Outcome, Parameter, Real};

/// The [`Race`](crate::Race) with response bias, start-point variability, normalised activation and choices without
/// times. It computes in `f64`, and is a type of its own so that firmware pays only for the plain race.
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
    draws_times: bool,
}

impl<S: AsRef<[f64]>> ExtendedRace<S> {
    /// The refusal of negative activation, which start-point variability and normalisation cannot take.
    pub const NEGATIVE: Error =
        Error::Invalid { name: "activation", expected: "at least 0 for start-point variability or normalisation" };

    /// The refusal of a race for which [`log_choice_probability`] has no result.
    pub const EXTREME: Error =
        Error::Invalid { name: "the drifts and thresholds", expected: "less extreme for choices without times" };

    /// A race with non-decision time τ, and one threshold or one for each response.
    pub fn new(thresholds: S, non_decision: f64) -> Result<Self, Error> {
        thresholds.as_ref().iter().try_for_each(|&threshold| Parameter::Threshold.check(threshold).map(drop))?;
        let non_decision = Parameter::NonDecision.check(non_decision)?;
        Ok(Self { thresholds, non_decision, baseline: 0.0, start_range: 0.0, normalisation: None, draws_times: true })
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
        let Self { baseline, normalisation, .. } = *self;
        let activation = move |category: usize| evidence[category].to_f64() + baseline;
        let activations = (0..categories).map(activation);
        let start_range = (self.start_range > 0.0).then_some(self.start_range);
        if (start_range.is_some() || normalisation.is_some()) && activations.clone().any(|value| value < 0.0) {
            return Err(Self::NEGATIVE);
        }
        let total = activations.clone().sum();
        Ok(move |category| Accumulator {
            drift: normalisation
                .map_or(activation(category), |rule| rule.drift(activation(category), total, categories)),
            threshold: thresholds[category.min(thresholds.len() - 1)],
            start_range,
        })
    }
}

impl<T: Real, S: AsRef<[f64]>> DecisionRule<T> for ExtendedRace<S> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        let (runner, categories) = (self.runners(evidence)?, evidence.len());
        outcome.check(categories)?;
        Ok(T::from_f64(match outcome {
            Outcome::Response { time, .. } | Outcome::TimedOut { deadline: time } => {
                let (choice, elapsed) =
                    (outcome.choice().unwrap_or(categories), Elapsed::new(time.to_f64() - self.non_decision));
                race_density(categories, runner, choice as f64, &elapsed).ln()
            }
            Outcome::Choice(choice) => {
                let rivals = (0..categories).filter(move |&category| category != choice).map(runner);
                log_choice_probability(runner(choice), rivals).ok_or(Self::EXTREME)?
            }
            Outcome::Missing => 0.0,
        }))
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
