//! Making models, and comparing their accounts of trials.

use arm_core::Variant;
use arm_fit::{Composition, Range, Settings, Surface};
use arm_std::model::Catalogue;
use arm_std::parameter::Link;
use arm_std::{ArmOptions, Extensions, Subject, Values};
use nalgebra::{DMatrix, DVector};

/// The most by which two ways to the same number may differ.
pub const TOLERANCE: f64 = 1e-9;

pub const RULES: [&str; 3] = ["race", "luce", "softmax"];

/// The learners that cannot have a circular dimension.
pub const STRAIGHT: [&str; 4] = ["ALCOVE", "prototype", "delta", "SUSTAIN"];

/// For each trial, its activations and then its log-likelihood (0 if it is not scored).
pub type Rows = Vec<Vec<f64>>;

/// ARM's sixteen variants, and then the rivals that learn.
pub fn learners() -> impl Iterator<Item = &'static str> {
    Variant::all().map(Variant::name).chain(["GCM"]).chain(STRAIGHT)
}

pub fn named(name: &str, options: &ArmOptions) -> Composition<'static> {
    Catalogue::default().model(name, options, &Extensions::default()).unwrap()
}

pub fn effects(formulas: impl IntoIterator<Item = impl AsRef<str>>) -> Extensions {
    Extensions {
        effect: formulas.into_iter().map(|it| it.as_ref().parse().unwrap()).collect(),
        ..Extensions::default()
    }
}

pub fn rows(surface: &mut Surface<'_>, values: &[f64]) -> Rows {
    let total = surface.log_likelihood(values).unwrap();
    assert_close(&vec![vec![total]], &vec![vec![surface.pointwise().iter().sum()]], "the total");
    let row = |(trial, &term)| surface.activations(trial).chain([term]).collect();
    surface.pointwise().iter().enumerate().map(row).collect()
}

/// The rows by the plain forms, and by the vector forms.
pub fn both_ways(model: &Composition<'_>, subject: &Subject, values: &Values) -> [Rows; 2] {
    let settings = Settings::default();
    [Surface::plain(model, subject, &settings), Surface::new(model, subject, &settings)].map(|surface| {
        let mut surface = surface.unwrap();
        let values = surface.ordered(values).unwrap();
        rows(&mut surface, &values)
    })
}

/// The greatest difference between two entries in the same place; infinite if one is not a number.
pub fn distance(found: &Rows, expected: &Rows) -> f64 {
    assert!(!found.is_empty() && found.iter().map(Vec::len).eq(expected.iter().map(Vec::len)));
    let gap = |(a, b): (&f64, &f64)| if a == b { 0.0 } else { (a - b).abs().min(f64::INFINITY) };
    found.iter().flatten().zip(expected.iter().flatten()).map(gap).fold(0.0, f64::max)
}

#[track_caller]
pub fn assert_close(found: &Rows, expected: &Rows, what: &str) {
    let gap = distance(found, expected);
    assert!(gap <= TOLERANCE, "{what}: they differ by {gap:e}");
}

/// `value` on the scale on which the effects of its parameter add.
pub fn linked(range: &Range, value: f64) -> f64 {
    match range.link {
        Link::Logit => (value / (1.0 - value)).ln(),
        Link::Log => value.ln(),
        Link::Identity => value,
    }
}

/// The slope of each trial's log-likelihood (a row) along each free parameter's link scale (a column). Values must not
/// be 0.
pub fn scores(surface: &mut Surface<'_>, values: &[f64]) -> DMatrix<f64> {
    let ranges = surface.ranges().to_vec();
    let score = |(place, range): (usize, &Range)| {
        let [(low, below), (high, above)] = [1.0 - 1e-6, 1.0 + 1e-6].map(|factor| {
            let mut values = values.to_vec();
            values[place] *= factor;
            surface.log_likelihood(&values).unwrap();
            (linked(range, values[place]), DVector::from_row_slice(surface.pointwise()))
        });
        (above - below) / (high - low)
    };
    DMatrix::from_columns(&Vec::from_iter(ranges.iter().enumerate().filter(|it| it.1.is_free()).map(score)))
}
