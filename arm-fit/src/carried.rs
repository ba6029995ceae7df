//! A point on one model's surface, as a start on another's.

use std::collections::BTreeMap;

use arm_std::{Range, Values};

use crate::Surface;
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

    /// The positions at which `surface` is the same model, as far as it contains that, and any others that its rule
    /// would start from.
    pub fn starts_on(&self, surface: &Surface) -> Vec<Vec<f64>> {
        let positions = |values: Vec<Option<f64>>| {
            let free = surface.ranges().iter().zip(values).filter(|(range, _)| range.is_free());
            free.map(|(range, value)| self.position(range, value)).collect()
        };
        let mut starts: Vec<_> = surface.model().starts(&self.values).into_iter().map(positions).collect();
        starts.dedup();
        starts
    }

    /// A parameter in stimulus units keeps its position, which is a width whatever the kernel.
    fn position(&self, range: &Range, value: Option<f64>) -> f64 {
        let kept = self
            .positions
            .get(range.name())
            .filter(|&&kept| range.in_stimulus_units || Some(range.value(kept)) == value);
        kept.copied().or(value.map(|value| range.position(value))).unwrap_or(0.5)
    }
}
