//! The race with its extensions.

use rand_core::Rng;

use super::race::first_to_finish;
use super::wald::draw_time;
use super::{
    Accumulator, DecisionRule, Density, Elapsed, Normalisation, check_evidence, log_choice_probability, uniform,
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

    fn accumulators<T: Real>(&self, evidence: &[T]) -> Result<impl Iterator<Item = Accumulator<f64>> + Clone, Error> {
        check_evidence(evidence)?;
        let (thresholds, categories) = (self.thresholds.as_ref(), evidence.len());
        if thresholds.len() != 1 {
            Error::require_length("the thresholds", categories, thresholds.len())?;
        }
        let Self { baseline, normalisation, .. } = *self;
        let activations = evidence.iter().map(move |value| value.to_f64() + baseline);
        let start_range = (self.start_range > 0.0).then_some(self.start_range);
        if (start_range.is_some() || normalisation.is_some()) && activations.clone().any(|value| value < 0.0) {
            return Err(Self::NEGATIVE);
        }
        let total = activations.clone().sum();
        Ok(activations.zip(thresholds.iter().cycle()).map(move |(activation, &threshold)| Accumulator {
            drift: normalisation.map_or(activation, |rule| rule.drift(activation, total, categories)),
            threshold,
            start_range,
        }))
    }
}

impl<T: Real, S: AsRef<[f64]>> DecisionRule<T> for ExtendedRace<S> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        let all = self.accumulators(evidence)?;
        outcome.check(evidence.len())?;
        let chosen = outcome.choice().and_then(|choice| all.clone().nth(choice));
        let rivals = all.enumerate().filter(|&(category, _)| outcome.choice() != Some(category)).map(|pair| pair.1);
        Ok(T::from_f64(match outcome {
            Outcome::Response { time, .. } | Outcome::TimedOut { deadline: time } => {
                let elapsed = Elapsed::new(time.to_f64() - self.non_decision);
                let finished = chosen.map_or(Density::from_ln(0.0), |chosen| chosen.density(&elapsed));
                Accumulator::none_finished(rivals, &elapsed, finished).ln()
            }
            Outcome::Choice(_) => {
                chosen.and_then(|chosen| log_choice_probability(chosen, rivals)).ok_or(Self::EXTREME)?
            }
            Outcome::Missing => 0.0,
        }))
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        let times = self.accumulators(evidence)?.map(|Accumulator { drift, threshold, start_range }| {
            let distance = start_range.map_or(threshold, |range| threshold + range * uniform(rng));
            draw_time(drift, distance, rng)
        });
        let outcome = first_to_finish(times, T::from_f64(self.non_decision));
        Ok(if self.draws_times { outcome } else { outcome.without_time() })
    }
}
