//! Changes of scale that the data cannot see, and the parameter that is held at 1 to rule each one out.

use arm_core::Parameter::{self, Baseline, ErrorWeight, Gain, LearningRate, Semisaturation, StartRange, Threshold};

use super::Range;
use crate::Result;

/// Multiplying the `rising` parameters by any number, and dividing the `falling` ones, changes no likelihood.
pub(super) struct Scale {
    held: Parameter,
    rising: &'static [Parameter],
    falling: &'static [Parameter],
}

impl Scale {
    /// Normalisation cancels the scale of the activations.
    const ACTIVATION: Self =
        Self { held: LearningRate, rising: &[LearningRate, Baseline, Semisaturation], falling: &[ErrorWeight] };
    /// Without times, only the products of distances and drifts matter.
    const DRIFT: Self =
        Self { held: Threshold, rising: &[LearningRate, Baseline], falling: &[ErrorWeight, Threshold, StartRange] };
    /// The same, where the gain sets the drifts.
    const GAIN: Self = Self { held: Threshold, rising: &[Gain], falling: &[Threshold, StartRange] };

    /// The scale of the activations, if a model with these parameters leaves it open.
    pub fn of_activations(ranges: &[Range]) -> Option<Self> {
        (has(ranges, Gain) && has(ranges, LearningRate)).then_some(Self::ACTIVATION)
    }

    /// The scale of the race, if a model with these parameters leaves it open.
    pub fn of_race(ranges: &[Range]) -> Option<Self> {
        match (is_timed(ranges), has(ranges, Gain), has(ranges, LearningRate)) {
            (false, true, _) => Some(Self::GAIN),
            (false, false, true) => Some(Self::DRIFT),
            _ => None,
        }
    }

    fn power(&self, range: &Range) -> Option<i32> {
        let parameter = range.parameter()?;
        [(self.rising, 1), (self.falling, -1)].into_iter().find(|side| side.0.contains(&parameter)).map(|side| side.1)
    }

    /// The power and value of a parameter that is fixed at other than 0, and so sets the scale.
    fn set_by(&self, range: &Range) -> Option<(i32, f64)> {
        self.power(range).zip(Some(range.limits().0).filter(|&value| !range.is_free() && value != 0.0))
    }

    /// Moves `values` along this scale to where they agree with the parameter that sets it, and returns the factor.
    pub fn align(&self, ranges: &[Range], values: &mut [Option<f64>]) -> f64 {
        let factor = |(range, value): (&Range, &Option<f64>)| {
            let ((power, fixed), value) = self.set_by(range).zip(value.filter(|&value| value > 0.0))?;
            Some((fixed / value).powi(power))
        };
        let factor = ranges.iter().zip(&*values).find_map(factor).unwrap_or(1.0);
        for (range, value) in ranges.iter().zip(values) {
            *value = value.map(|value| value * factor.powi(self.power(range).unwrap_or(0)));
        }
        factor
    }
}

fn has(ranges: &[Range], parameter: Parameter) -> bool {
    ranges.iter().any(|range| range.parameter() == Some(parameter))
}

fn is_timed(ranges: &[Range]) -> bool {
    has(ranges, Parameter::NonDecision)
}

/// Widens the default ranges to take in what the held parameters would have contributed.
pub(super) fn widen(ranges: Vec<Range>) -> Result<Vec<Range>> {
    let (timed, normalised, rated) = (is_timed(&ranges), has(&ranges, Gain), has(&ranges, LearningRate));
    let widened = |range: Range| match (range.parameter(), timed) {
        (Some(ErrorWeight), _) if normalised => range.vast().limited_to(0.0, 500.0),
        (Some(Baseline), _) if normalised => range.vast().limited_to(0.0, 1e6),
        (Some(LearningRate), false) => range.vast().limited_to(5e-6, 1000.0),
        (Some(ErrorWeight), false) => range.vast().limited_to(0.0, 200.0),
        (Some(Baseline), false) => range.vast().limited_to(0.0, if rated { 1e6 } else { 1000.0 }),
        (Some(Threshold), false) if rated || normalised => {
            range.plausible(0.5, 2.0).vast().limited_to(1.0 / 400.0, 400.0)
        }
        (Some(Threshold), false) => range.plausible(0.01, 5.0).vast().limited_to(5e-6, 1000.0),
        (Some(StartRange), false) => range.vast().limited_to(0.0, 400.0),
        _ => Ok(range),
    };
    ranges.into_iter().map(widened).collect()
}

/// Holds one parameter at 1, or as near as its range allows, for each scale that no fixed parameter sets.
pub(super) fn hold(mut ranges: Vec<Range>) -> Result<Vec<Range>> {
    for scale in [Scale::of_activations(&ranges), Scale::of_race(&ranges)].into_iter().flatten() {
        let open = ranges.iter().all(|range| scale.set_by(range).is_none());
        if let Some(range) = ranges.iter_mut().find(|range| open && range.parameter() == Some(scale.held)) {
            let value = 1.0_f64.clamp(range.limits().0, range.limits().1);
            *range = range.clone().limited_to(value, value)?;
        }
    }
    Ok(ranges)
}
