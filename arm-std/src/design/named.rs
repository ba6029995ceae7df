//! The three designs of Turner (2019).

use super::{Block, Design, Distribution};
use crate::{Error, Result};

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

    /// One of the designs in [`Design::NAMES`].
    pub fn named(name: &str) -> Result<Self> {
        let exponential = |shift| Distribution::Exponential { shift, rate: 0.15 };
        let uniform = |(low, high)| Distribution::Uniform { low, high };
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

fn normal(means: [f64; 2], sd: f64) -> [Distribution; 2] {
    means.map(|mean| Distribution::Normal { mean, sd })
}

fn frequency_shift(categories: [Distribution; 2]) -> Design {
    let blocks = [0.5, 0.8, 0.5, 0.2, 0.5].map(|base_rate| Block { trials: 100, base_rate, categories });
    Design { blocks: blocks.into(), deadline: None, training: false }
}

fn mean_shift(first_shift: f64) -> Design {
    let block = |shift| Block { trials: 100, base_rate: 0.5, categories: normal([40.0 + shift, 60.0 + shift], 6.67) };
    Design { blocks: [0.0, first_shift, 0.0, -first_shift, 0.0].map(block).into(), deadline: None, training: false }
}

fn variance_shift(outer_first: bool) -> Design {
    let contexts = [normal([60.0, 80.0], 5.0), normal([50.0, 90.0], 10.0)];
    let block = |trials, context: usize| Block { trials, base_rate: 0.5, categories: contexts[context % 2] };
    let alternating = (0..12).map(|index| block(50, index + usize::from(outer_first)));
    Design { blocks: [block(10, 0)].into_iter().chain(alternating).collect(), deadline: Some(4.0), training: false }
}
