//! Experiment designs: where stimuli and feedback come from.

mod named;

use arm_core::Outcome;
use rand::RngExt;
use rand_core::Rng;
use rand_distr::{Exp1, StandardNormal};

use crate::{Record, Result, Subject};

/// The distribution of a category's stimuli on one dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// A normal distribution.
    Normal {
        /// Its mean.
        mean: f64,
        /// Its standard deviation.
        sd: f64,
    },
    /// An exponential distribution that starts at `shift`.
    Exponential {
        /// The least value.
        shift: f64,
        /// The reciprocal of the mean distance above `shift`.
        rate: f64,
    },
    /// A uniform distribution.
    Uniform {
        /// The least value.
        low: f64,
        /// The greatest value.
        high: f64,
    },
}

impl Distribution {
    fn mean(self) -> f64 {
        match self {
            Self::Normal { mean, .. } => mean,
            Self::Exponential { shift, rate } => shift + 1.0 / rate,
            Self::Uniform { low, high } => low.midpoint(high),
        }
    }

    fn draw(self, rng: &mut impl Rng) -> f64 {
        match self {
            Self::Normal { mean, sd } => mean + sd * rng.sample::<f64, _>(StandardNormal),
            Self::Exponential { shift, rate } => shift + rng.sample::<f64, _>(Exp1) / rate,
            Self::Uniform { low, high } => low + (high - low) * rng.random::<f64>(),
        }
    }
}

/// A run of trials whose categories stay the same.
#[derive(Clone, Debug, PartialEq)]
struct Block {
    trials: usize,
    /// The probability of the first category.
    base_rate: f64,
    categories: [Distribution; 2],
}

/// A recipe for a subject's trials. Stimuli are rounded to whole numbers, and categories are labelled 1 and 2.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    blocks: Vec<Block>,
    deadline: Option<f64>,
    training: bool,
}

impl Design {
    /// Starts each subject with one unanswered trial at each category's mean.
    pub fn with_training(self) -> Self {
        Self { training: true, ..self }
    }

    /// Draws one subject's trials, not yet answered.
    pub fn subject(&self, name: &str, rng: &mut impl Rng) -> Result<Subject> {
        let mut subject = Subject::new(name, ["1", "2"], 1)?;
        if let Some(block) = self.blocks.first().filter(|_| self.training) {
            for (category, distribution) in block.categories.iter().enumerate() {
                let record = Record { study_only: true, ..Record::new(category, Outcome::Missing) };
                subject.push(&[distribution.mean().round()], record)?;
            }
        }
        for block in &self.blocks {
            for _ in 0..block.trials {
                let category = usize::from(rng.random::<f64>() >= block.base_rate);
                let record = Record { deadline: self.deadline, ..Record::new(category, Outcome::Missing) };
                subject.push(&[block.categories[category].draw(rng).round()], record)?;
            }
        }
        Ok(subject)
    }
}
