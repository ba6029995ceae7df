//! Colours that colour-blind readers can tell apart.

use plotters::style::colors::colormaps::{ColorMap, DerivedColorMap};
use plotters::style::{RGBColor, WHITE};

pub(super) const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const GRID: RGBColor = RGBColor(234, 234, 234);

/// Okabe and Ito's palette, without its yellow, which is faint on white.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// How a mark looks, and what the legend calls it.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub(super) colour: RGBColor,
    pub(super) opacity: f64,
    pub(super) weight: f64,
    pub(super) dashed: bool,
    /// Which marker a point has, so that colour is not the only cue.
    pub(super) marker: usize,
    pub(super) label: Option<String>,
}

impl Style {
    /// The colour and marker of a series, counted from 0.
    pub fn series(index: usize) -> Self {
        Self { colour: PALETTE[index % PALETTE.len()], marker: index, ..Self::ink() }
    }

    /// Nearly black: for data beside a model.
    pub fn ink() -> Self {
        Self { colour: INK, opacity: 1.0, weight: 1.0, dashed: false, marker: 0, label: None }
    }

    /// A thin grey dashed line to read others against.
    pub fn guide() -> Self {
        Self { opacity: 0.55, weight: 0.6, dashed: true, ..Self::ink() }
    }

    /// Lists the mark in its figure's legend.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// From 0 (unseen) to 1.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    /// The width of a line or the size of a point, as a multiple of the usual.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

/// The scale of a heat map: one hue, from white to dark.
#[derive(Clone, Debug, PartialEq)]
pub struct Shading {
    pub(super) label: String,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Shading {
    pub fn new(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self { label: label.into(), low, high }
    }

    /// How far `value` lies from the low end to the high end.
    pub(super) fn share(&self, value: f64) -> f64 {
        if self.high > self.low { ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) } else { 0.0 }
    }

    pub(super) fn colour(share: f64) -> RGBColor {
        DerivedColorMap::new(&[WHITE, RGBColor(96, 168, 214), RGBColor(8, 48, 107)]).get_color(share)
    }
}
