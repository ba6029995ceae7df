//! The race, with a trial in each lane.

use arm_core::rules::{
    Accumulator, Contender, Density, EXTREME, Elapsed, Normalisation, Runner, fed_forward, log_choice_probability,
    race_density,
};
use arm_core::{Error, ExtendedRace, Wald};

use smallvec::SmallVec;

use crate::model::{TrialLanes, VectorRule};
use crate::vector::Vector;

/// The race with no extension, where every choice has a time. Its parameters are θ and τ.
pub(super) struct PlainRace;

impl VectorRule for PlainRace {
    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        let (threshold, elapsed) = (trials.value(0), Elapsed::new(trials.time - trials.value(1)));
        Ok(race_density(
            trials.categories,
            #[inline(always)]
            |category| Wald::unchecked(trials.activation(category), threshold),
            trials.choice,
            &elapsed,
        ))
    }
}

/// Where the parameters of the race with any extensions stand.
pub(super) struct Places {
    /// The thresholds come first: one, or one a response.
    pub thresholds: usize,
    pub non_decision: Option<usize>,
    pub start_range: Option<usize>,
    /// The semisaturation follows it.
    pub gain: Option<usize>,
    pub feed_forward: Option<usize>,
}

impl Places {
    /// Each category's accumulator.
    #[inline(always)]
    fn field<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<SmallVec<[Accumulator<V>; 2]>, Error> {
        let (zero, mut start_range) = (trials.time.lit(0.0), None);
        if let Some(place) = self.start_range.filter(
            #[inline(always)]
            |&place| V::any(zero.less(trials.value(place))),
        ) {
            start_range = Some(trials.value(place).max(zero.lit(1e-100)));
        }
        if (start_range.is_some() || self.gain.is_some()) && trials.any_negative() {
            return Err(ExtendedRace::<&[f64]>::NEGATIVE);
        }
        let (mut field, mut total) = (SmallVec::<[_; 2]>::with_capacity(trials.categories), zero);
        for category in 0..trials.categories {
            let drift = trials.drift(category);
            field.push(Accumulator { drift, threshold: trials.value(category % self.thresholds), start_range });
            total = total + drift;
        }
        if let Some(place) = self.gain {
            let normalisation = Normalisation { gain: trials.value(place), semisaturation: trials.value(place + 1) };
            for accumulator in &mut field {
                accumulator.drift = normalisation.drift(accumulator.drift, total, trials.categories);
            }
        }
        if let Some(place) = self.feed_forward {
            total = zero;
            for accumulator in &field {
                total = total + accumulator.drift;
            }
            for accumulator in &mut field {
                accumulator.drift = fed_forward(accumulator.drift, total, trials.categories, trials.value(place));
            }
        }
        Ok(field)
    }
}

impl VectorRule for Places {
    const IS_A_CHAIN: bool = false;

    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        race_probability(&mut self.field(trials)?, self.non_decision, trials)
    }
}

/// The probability of any outcome of a race of this `field`, given the place of τ if there are times.
#[inline(always)]
pub(super) fn race_probability<V: Vector, R: Contender<V>>(
    field: &mut [R],
    non_decision: Option<usize>,
    trials: &TrialLanes<'_, V>,
) -> Result<Density<V>, Error> {
    let (time, choice, zero) = (trials.time, trials.choice, trials.time.lit(0.0));
    let mut probability = Density::from_ln(zero);
    if let Some(place) = non_decision {
        let elapsed = Elapsed::new(time - trials.value(place));
        probability = race_density(
            field.len(),
            #[inline(always)]
            |category| field[category],
            choice,
            &elapsed,
        );
    }
    if V::any(time.less(zero)) {
        // The chosen accumulator moves to the end.
        for category in 1..field.len() {
            let (swap, earlier, later) = (choice.less(zero.lit(category as f64)), field[category - 1], field[category]);
            (field[category - 1], field[category]) =
                (Runner::select(swap, later, earlier), Runner::select(swap, earlier, later));
        }
        let (chosen, rivals) = (field[field.len() - 1], &field[..field.len() - 1]);
        let log = zero.outlined(
            #[inline(always)]
            || log_choice_probability(chosen, rivals.iter().copied()),
        );
        probability = Density::select(time.less(zero), Density::from_ln(log.ok_or(EXTREME)?), probability);
    }
    Ok(probability)
}
