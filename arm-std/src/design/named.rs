//! The three designs of Turner (2019).

use nalgebra::DVector;

use super::{Block, Design, Distribution};
use crate::{Error, Result};

const EVEN: [f64; 2] = [0.5, 0.5];

impl Design {
    /// The names of the paper's designs and their conditions.
    pub const NAMES: [&str; 7] = [
        "frequency-shift",
        "frequency-shift-exponential",
        "frequency-shift-uniform",
        "mean-shift",
        "mean-shift-swapped",
        "variance-shift",
        "variance-shift-swapped",
    ];

    /// One of the designs in [`Design::NAMES`]. Stimuli are whole numbers, and categories are labelled 1 and 2.
    pub fn named(name: &str) -> Result<Self> {
        let exponential = |shift| Distribution::Exponential { shift: single(shift), rate: single(0.15) };
        let uniform = |(low, high)| Distribution::Uniform { low: single(low), high: single(high) };
        Ok(match name {
            "frequency-shift" => frequency_shift(normal([40.0, 60.0], 6.67)),
            "frequency-shift-exponential" => frequency_shift([33.33, 53.33].map(exponential)),
            "frequency-shift-uniform" => frequency_shift([(16.91, 63.09), (36.91, 83.09)].map(uniform)),
            "mean-shift" => mean_shift(10.0),
            "mean-shift-swapped" => mean_shift(-10.0),
            "variance-shift" => variance_shift(false),
            "variance-shift-swapped" => variance_shift(true),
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

fn block(trials: usize, stimuli: [Distribution; 2], base_rates: [f64; 2]) -> Block {
    let (stimuli, base_rates) = (stimuli.into(), base_rates.into());
    Block { trials, stimuli, base_rates, feedback: 1.0, ..Block::default() }
}

fn design(blocks: impl IntoIterator<Item = Block>) -> Design {
    let (labels, blocks) = (vec!["1".into(), "2".into()], blocks.into_iter().collect());
    let (periods, effects) = (vec![0.0], vec![]);
    Design { labels, periods, decimals: Some(0), training: false, right_or_wrong: false, effects, blocks, source: None }
}

fn frequency_shift(stimuli: [Distribution; 2]) -> Design {
    design([EVEN, [0.8, 0.2], EVEN, [0.2, 0.8], EVEN].map(|base_rates| block(100, stimuli.clone(), base_rates)))
}

fn mean_shift(first_shift: f64) -> Design {
    let shifts = [0.0, first_shift, 0.0, -first_shift, 0.0];
    design(shifts.map(|shift| block(100, normal([40.0 + shift, 60.0 + shift], 6.67), EVEN)))
}

fn variance_shift(outer_first: bool) -> Design {
    let contexts = [normal([60.0, 80.0], 5.0), normal([50.0, 90.0], 10.0)];
    let timed =
        |trials, context: usize| Block { deadline: Some(4.0), ..block(trials, contexts[context % 2].clone(), EVEN) };
    design([timed(10, 0)].into_iter().chain((0..12).map(|index| timed(50, index + usize::from(outer_first)))))
}
