//! An axis: its label, limits and ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;

use crate::significant;

/// A labelled axis. Unless it is given a range, it covers every mark.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: String,
    range: Option<(f64, f64)>,
    pub(super) names: Vec<String>,
    logarithmic: bool,
}

impl Axis {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), range: None, names: vec![], logarithmic: false }
    }

    /// An axis with a name at each of 0, 1, 2, ..., from the left or from the top. Names that would collide are skipped.
    pub fn named(label: impl Into<String>, names: impl IntoIterator<Item = impl ToString>) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
        Self { range: Some((-0.5, names.len() as f64 - 0.5)), names, ..Self::new(label) }
    }

    /// Fixes the limits. Marks are cut off at them.
    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    /// Fixes the limits just outside `values`, so that panels can share them.
    pub(super) fn covering(self, values: impl IntoIterator<Item = f64>) -> Self {
        let places = values.into_iter().map(|value| self.place(value)).filter(|place| place.is_finite());
        let (low, high) = places.map(|place| (place, place)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unzip();
        let (low, high) = (low.unwrap_or(0.0), high.unwrap_or(1.0));
        let margin = 0.04 * (high - low);
        let value = |place: f64| if self.logarithmic { 10_f64.powf(place) } else { place };
        let (low, high) = (value(low - margin), value(high + margin));
        self.range(low, high)
    }

    /// Spaces values by their logarithm. Those that are not positive are left out.
    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    /// Where a value lies, in units that are even along the axis.
    pub(super) fn place(&self, value: f64) -> f64 {
        if self.logarithmic { value.log10() } else { value }
    }

    /// Settles the limits for marks at `values`, with at most `most` ticks.
    pub(super) fn scale(&self, values: impl Iterator<Item = f64>, most: usize) -> Scale {
        let range = self.range.or_else(|| self.clone().covering(values).range);
        let places = range.map(|(low, high)| (self.place(low), self.place(high)));
        let (mut low, mut high) = places.filter(|(low, high)| (high - low).is_finite()).unwrap_or((0.0, 1.0));
        if high - low <= 1e-9 * low.abs().max(1e-200) {
            let margin = if low.abs() < 1e-200 { 1.0 } else { 0.1 * low.abs() };
            (low, high) = (low - margin, low + margin);
        }
        let ticks = if !self.names.is_empty() {
            let names = self.names.iter().enumerate().step_by(self.names.len().div_ceil(most.max(1)));
            names.map(|(index, name)| (index as f64, name.clone())).collect()
        } else if self.logarithmic && high - low > 1.0 {
            decade_ticks(low, high, most)
        } else if self.logarithmic {
            let ticks = even_ticks(10_f64.powf(low), 10_f64.powf(high), most.min(4));
            ticks.into_iter().map(|(value, text)| (value.log10(), text)).collect()
        } else {
            even_ticks(low, high, most)
        };
        Scale { from: low, to: high, ticks }
    }
}

fn even_ticks(low: f64, high: f64, most: usize) -> Vec<(f64, String)> {
    // The library rounds its ticks to a fixed number of decimals, so it is asked in units near the span.
    let unit = 10_f64.powf((high - low).log10().floor());
    let ticks = RangedCoordf64::from(low / unit..high / unit).key_points(most);
    let step = if let [first, second, ..] = ticks[..] { (second - first) * unit } else { unit };
    let decimals = (-(step * 1.001).log10().floor()).max(0.0) as usize;
    let text = |value: f64| match value {
        _ if value.abs() < step / 100.0 => "0".into(),
        _ if decimals > 5 || step >= 1e6 => significant(value, (value.abs() / step).log10() as usize + 2),
        _ => format!("{value:.decimals$}"),
    };
    ticks.into_iter().map(|tick| (tick * unit, text(tick * unit))).collect()
}

fn decade_ticks(low: f64, high: f64, most: usize) -> Vec<(f64, String)> {
    let multiples: &[f64] = if high - low < 2.5 { &[1.0, 3.0] } else { &[1.0] };
    let decades = (low.floor() as i32..=high as i32).step_by(((high - low) / most as f64).ceil() as usize);
    let values = decades.flat_map(|decade| multiples.iter().map(move |multiple| multiple * 10_f64.powi(decade)));
    let shown = values.filter(|value| (low..=high).contains(&value.log10()));
    shown.map(|value| (value.log10(), significant(value * 1.000_000_001, 1))).collect()
}

/// An axis as it is drawn, in [places](Axis::place).
#[derive(Clone)]
pub(super) struct Scale {
    pub from: f64,
    pub to: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// How far along the axis a place lies: from 0 to 1 if it is on it.
    pub fn share(&self, place: f64) -> f64 {
        (place - self.from) / (self.to - self.from)
    }

    pub fn text(&self, place: f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == place).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}

impl Ranged for Scale {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, (start, end): (i32, i32)) -> i32 {
        start + (f64::from(end - start) * self.share(*place)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().map(|tick| tick.0).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.from..self.to
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(axis: Axis, values: &[f64]) -> Vec<String> {
        axis.scale(values.iter().copied(), 6).ticks.into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(texts(Axis::new("").range(0.0, 1.0), &[]), ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]);
        assert_eq!(texts(Axis::new("").logarithmic(), &[0.0, 0.001, 1.0]), ["0.001", "0.01", "0.1", "1"]);
    }

    #[test]
    fn any_values_give_distinct_ticks() {
        let cases: [&[f64]; 7] =
            [&[], &[0.0], &[f64::NAN], &[5.0, 5.0], &[1e-90, 3e-90], &[-1e90, 1e90], &[1e9, 1e9 + 7.0]];
        for values in cases {
            let texts = texts(Axis::new(""), values);
            assert!(texts.len() >= 2 && texts.windows(2).all(|pair| pair[0] != pair[1]), "{values:?}: {texts:?}");
        }
    }
}
