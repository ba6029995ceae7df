//! The designs that have names, and the three of Turner (2019) among them.

use nalgebra::DVector;

use super::classic::{five_four, six_types};
use super::{Block, CONDITION, Design, Distribution};
use crate::{Error, Result};

const EVEN: [f64; 2] = [0.5, 0.5];
/// The contexts of the mean-shift design, each with how far it moves the means.
const MIDDLE: (&str, f64) = ("middle", 0.0);
const HIGH: (&str, f64) = ("high", 10.0);
const LOW: (&str, f64) = ("low", -10.0);

impl Design {
    /// The names of Turner's designs and their conditions, and of the classic designs of binary features.
    pub const NAMES: [&str; 15] = [
        "frequency-shift",
        "frequency-shift-exponential",
        "frequency-shift-uniform",
        "mean-shift",
        "mean-shift-swapped",
        "variance-shift",
        "variance-shift-swapped",
        "six-types",
        "six-types-1",
        "six-types-2",
        "six-types-3",
        "six-types-4",
        "six-types-5",
        "six-types-6",
        "five-four",
    ];

    /// One of the designs in [`Design::NAMES`]. Stimuli are whole numbers, and categories are labelled 1 and 2. Their columns
    /// split the trials as their papers do.
    pub fn named(name: &str) -> Result<Self> {
        let exponential = |shift| Distribution::Exponential { shift: single(shift), rate: single(0.15) };
        let uniform = |(low, high)| Distribution::Uniform { low: single(low), high: single(high) };
        Ok(match name {
            "frequency-shift" => frequency_shift("gaussian", normal([40.0, 60.0], 6.67)),
            "frequency-shift-exponential" => frequency_shift("exponential", [33.33, 53.33].map(exponential)),
            "frequency-shift-uniform" => frequency_shift("uniform", [(16.91, 63.09), (36.91, 83.09)].map(uniform)),
            "mean-shift" => mean_shift("high-to-low", [HIGH, LOW]),
            "mean-shift-swapped" => mean_shift("low-to-high", [LOW, HIGH]),
            "variance-shift" => variance_shift("in-to-out", 0),
            "variance-shift-swapped" => variance_shift("out-to-in", 1),
            "six-types" => six_types(1..=6),
            "six-types-1" => six_types(1..=1),
            "six-types-2" => six_types(2..=2),
            "six-types-3" => six_types(3..=3),
            "six-types-4" => six_types(4..=4),
            "six-types-5" => six_types(5..=5),
            "six-types-6" => six_types(6..=6),
            "five-four" => five_four(),
            _ => return Err(Error::Invalid(format!("there is no design {name}, only {}", Self::NAMES.join(", ")))),
        })
    }
}

fn single(value: f64) -> DVector<f64> {
    DVector::from_element(1, value)
}

fn normal(means: [f64; 2], sd: f64) -> [Distribution; 2] {
    means.map(|mean| Distribution::normal(single(mean), &single(sd)))
}

fn block(trials: usize, context: &str, stimuli: [Distribution; 2], base_rates: [f64; 2]) -> Block {
    let (stimuli, base_rates, columns) =
        (stimuli.into(), base_rates.into(), [("context".into(), context.into())].into());
    Block { trials, stimuli, base_rates, feedback: 1.0, columns, ..Block::default() }
}

/// The blocks of one between-subjects `condition`, numbered from `first`.
fn design(condition: &str, first: usize, blocks: impl IntoIterator<Item = Block>) -> Design {
    let numbered = |(mut block, number): (Block, usize)| {
        block.columns.extend([("block".into(), number.to_string()), (CONDITION.into(), condition.into())]);
        block
    };
    Design::of_two_categories(1, blocks.into_iter().zip(first..).map(numbered).collect())
}

fn frequency_shift(condition: &str, stimuli: [Distribution; 2]) -> Design {
    let contexts = [("even", EVEN), ("mostly-1", [0.8, 0.2]), ("even", EVEN), ("mostly-2", [0.2, 0.8]), ("even", EVEN)];
    design(condition, 1, contexts.map(|(context, base_rates)| block(100, context, stimuli.clone(), base_rates)))
}

fn mean_shift(condition: &str, [second, fourth]: [(&str, f64); 2]) -> Design {
    let shifted = |(context, shift): (&str, f64)| block(100, context, normal([40.0 + shift, 60.0 + shift], 6.67), EVEN);
    design(condition, 1, [MIDDLE, second, MIDDLE, fourth, MIDDLE].map(shifted))
}

/// The ten trials of practice are block 0.
fn variance_shift(condition: &str, first: usize) -> Design {
    let contexts = [("in", normal([60.0, 80.0], 5.0)), ("out", normal([50.0, 90.0], 10.0))];
    let timed = |trials, place: usize| {
        let (context, stimuli) = contexts[place % 2].clone();
        Block { deadline: Some(4.0), ..block(trials, context, stimuli, EVEN) }
    };
    design(condition, 0, [timed(10, 0)].into_iter().chain((0..12).map(|index| timed(50, first + index))))
}
