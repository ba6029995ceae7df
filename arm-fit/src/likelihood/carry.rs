//! A point on one model's surface, as a start on another's.

use std::collections::BTreeMap;

use arm_core::Parameter;
use arm_std::Values;

use super::scale::Scale;
use super::{Range, Surface};
use crate::search::Objective;

/// A point on a surface, by name.
#[derive(Clone, Debug)]
pub(crate) struct Carried {
    positions: BTreeMap<String, f64>,
    values: Values,
}

impl Carried {
    /// The point with these positions of `surface`'s free parameters.
    pub fn new(surface: &Surface, positions: &[f64]) -> Self {
        let names = surface.free().iter().map(|range| range.name().to_owned());
        Self {
            positions: names.zip(positions.iter().copied()).collect(),
            values: surface.ranges().iter().map(Range::name).zip(surface.values_at(positions)).collect(),
        }
    }

    /// The positions at which `surface` is the same model, as far as it contains that. A start range of 0 and an
    /// infinite semisaturation are stationary points, so where these are new there is a second start away from them.
    pub fn starts_on(&self, surface: &Surface) -> Vec<Vec<f64>> {
        let [same, away] = [false, true].map(|away| {
            let ranges = surface.ranges().iter().zip(self.values_on(surface.ranges(), away));
            ranges.filter(|(range, _)| range.is_free()).map(|(range, value)| self.position(range, value)).collect()
        });
        if same == away { vec![same] } else { vec![same, away] }
    }

    fn values_on(&self, ranges: &[Range], away: bool) -> Vec<Option<f64>> {
        let mut values: Vec<_> = ranges.iter().map(|range| self.values.get(range.name()).or(range.neutral())).collect();
        let new = |parameter: Parameter| {
            let index = ranges.iter().position(|range| range.parameter() == Some(parameter));
            index.filter(|_| self.values.get(parameter.name()).is_none())
        };
        if let Some(start_range) = new(Parameter::StartRange).filter(|_| away) {
            // The mean distance stays as it was.
            for threshold in (0..ranges.len()).filter(|&index| ranges[index].parameter() == Some(Parameter::Threshold))
            {
                (values[start_range], values[threshold]) =
                    (values[threshold].map(|value| 0.6 * value), values[threshold].map(|value| 0.7 * value));
            }
        }
        let factor = Scale::of_activations(ranges).map_or(1.0, |scale| scale.align(ranges, &mut values));
        if let Some((gain, semisaturation)) = new(Parameter::Gain).zip(new(Parameter::Semisaturation)) {
            // Away from the limit, drifts that summed to 3 stay as they were.
            let limit = ranges[semisaturation].limits().1;
            (values[gain], values[semisaturation]) =
                if away { (Some(6.0), Some(3.0 * factor)) } else { (Some(limit / factor), Some(limit)) };
        }
        if let Some(scale) = Scale::of_race(ranges) {
            scale.align(ranges, &mut values);
        }
        values
    }

    /// A specificity keeps its position, which is a width whatever the kernel, and so does a user's own parameter.
    fn position(&self, range: &Range, value: Option<f64>) -> f64 {
        let by_position = matches!(range.parameter(), None | Some(Parameter::Specificity));
        let kept = self.positions.get(range.name()).filter(|&&kept| by_position || Some(range.value(kept)) == value);
        kept.copied().or(value.map(|value| range.position(value))).unwrap_or(0.5)
    }
}
