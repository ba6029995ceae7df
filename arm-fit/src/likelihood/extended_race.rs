//! The race with its extensions, with a trial in each lane.

use arm_core::decision::{Accumulator, Density, Elapsed, log_choice_probability, with_lapses};
use arm_core::{Error, ExtendedRace};
use arm_std::model::RaceValues;

use super::Evidence;
use super::race::{Responses, total};
use crate::vector::{Job, Vector};

/// Scores every trial into `pointwise`, and returns the sum.
pub(super) struct ScoreExtended<'a> {
    pub responses: &'a Responses,
    pub evidence: &'a Evidence,
    pub values: RaceValues<'a>,
    /// The number of thresholds at each level.
    pub thresholds: usize,
    pub pointwise: &'a mut [f64],
}

impl Job for ScoreExtended<'_> {
    type Output = Result<f64, Error>;

    #[inline(always)]
    fn run<V: Vector>(self, v: V) -> Self::Output {
        let (responses, zero) = (self.responses, v.lit(0.0));
        let start_range = if self.values.start_range > 0.0 { Some(v.lit(self.values.start_range)) } else { None };
        let mut field = vec![Accumulator { drift: v, threshold: v, start_range }; responses.categories];
        for start in (0..responses.trials).step_by(V::WIDTH) {
            let (time, choice) = (v.load(&responses.time, start), v.load(&responses.choice, start));
            self.line_up(&mut field, start, choice, zero.less(time.abs()))?;
            let (chosen, rivals) = (field[responses.categories - 1], &field[..responses.categories - 1]);
            let (timed, untimed) = (zero.less(time), time.less(zero));

            let mut attentive = Density::from_ln(zero);
            if V::any(timed) {
                let level = v.load(&responses.non_decision_level, start);
                let elapsed = Elapsed::new(time - at_level(level, self.values.non_decisions, 1));
                // The chosen accumulator's term is its density, but after a time-out it is a survivor like the rest.
                attentive = Accumulator::none_finished(rivals.iter().copied(), &elapsed, attentive);
                let mut last = chosen.density(&elapsed);
                let timed_out = v.lit(rivals.len() as f64).less(choice);
                if V::any(timed_out) {
                    last = Density::select(timed_out, chosen.survival(&elapsed), last);
                }
                attentive = attentive.times(last);
            }
            if V::any(untimed) {
                let Some(log) = v.outlined(
                    #[inline(always)]
                    || log_choice_probability(chosen, rivals.iter().copied()),
                ) else {
                    return Err(ExtendedRace::<&[f64]>::EXTREME);
                };
                attentive = Density::select(untimed, Density::from_ln(log), attentive);
            }
            let log_likelihood = with_lapses(attentive, v.load(&responses.lapsed, start), responses.lapse);
            V::select(zero.less(time.abs()), log_likelihood, zero).store(self.pointwise, start);
        }
        Ok(total(self.pointwise))
    }
}

impl ScoreExtended<'_> {
    /// Sets up the accumulators of the trials from `start` on, with the chosen one last.
    #[inline(always)]
    fn line_up<V: Vector>(
        &self,
        field: &mut [Accumulator<V>],
        start: usize,
        choice: V,
        scored: V::Mask,
    ) -> Result<(), Error> {
        let (Self { responses, evidence, values, .. }, v, count) = (self, choice, field.len());
        let baseline = at_level(v.load(&responses.baseline_level, start), values.baselines, 1);
        let level = v.load(&responses.threshold_level, start);
        let (mut sum, mut least) = (v.lit(0.0), v.lit(0.0));
        for (category, accumulator) in field.iter_mut().enumerate() {
            // A lane that is not scored gets a drift that is quick to integrate.
            let activation = v.load(&evidence.values, category * evidence.stride + start) + baseline;
            accumulator.drift = V::select(scored, activation, v.lit(1.0));
            accumulator.threshold = at_level(level, &values.thresholds[category % self.thresholds..], self.thresholds);
            (sum, least) = (sum + accumulator.drift, least.min(accumulator.drift));
        }
        if (values.start_range > 0.0 || values.normalisation.is_some()) && V::any(least.less(v.lit(0.0))) {
            return Err(ExtendedRace::<&[f64]>::NEGATIVE);
        }
        if let Some(normalisation) = values.normalisation {
            for accumulator in field.iter_mut() {
                accumulator.drift = normalisation.drift(accumulator.drift, sum, count);
            }
        }
        for category in 1..count {
            let (swap, [earlier, later]) =
                (choice.less(v.lit(category as f64)), [field[category - 1], field[category]]);
            field[category - 1] = select(swap, later, earlier);
            field[category] = select(swap, earlier, later);
        }
        Ok(())
    }
}

#[inline(always)]
fn select<V: Vector>(mask: V::Mask, yes: Accumulator<V>, no: Accumulator<V>) -> Accumulator<V> {
    let (drift, threshold) = (V::select(mask, yes.drift, no.drift), V::select(mask, yes.threshold, no.threshold));
    Accumulator { drift, threshold, ..yes }
}

/// `values[level * stride]` in each lane.
#[inline(always)]
fn at_level<V: Vector>(level: V, values: &[f64], stride: usize) -> V {
    let mut picked = level.lit(values[0]);
    for index in 1..values.len().div_ceil(stride) {
        picked = V::select(level.less(level.lit(index as f64)), picked, level.lit(values[index * stride]));
    }
    picked
}
