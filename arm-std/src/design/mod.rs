//! Experiment designs: where stimuli and feedback come from.

mod distribution;
mod file;
mod named;
mod stimuli;

use std::sync::Arc;

use arm_core::Outcome;
use distribution::Distribution;
use nalgebra::DVector;
use rand::RngExt;
use rand_core::Rng;

use crate::data::Source;
use crate::{Record, Result, Subject};

/// The [column](Subject::column) that holds each block's condition, where a design has them.
pub const CONDITION: &str = "condition";

/// A run of trials whose categories stay the same.
#[derive(Clone, Debug, PartialEq)]
struct Block {
    trials: usize,
    /// A distribution for each category.
    stimuli: Arc<[Distribution]>,
    /// The probability of each category.
    base_rates: Vec<f64>,
    /// The probability that a trial's category is shown.
    feedback: f64,
    deadline: Option<f64>,
    condition: Option<String>,
}

impl Block {
    fn draw_record(&self, rng: &mut impl Rng) -> Record {
        let mut left = rng.random::<f64>();
        let drawn = self.base_rates.iter().position(|rate| {
            left -= rate;
            left < 0.0
        });
        // Rounding can leave the sum of the rates just below the draw.
        let category = drawn.or_else(|| self.base_rates.iter().rposition(|&rate| rate > 0.0));
        let feedback_shown = self.feedback >= 1.0 || rng.random::<f64>() < self.feedback;
        Record { category, feedback_shown, deadline: self.deadline, ..Record::new(0, Outcome::Missing) }
    }
}

/// A recipe for a subject's trials: one of the paper's ([`Design::named`]), or a TOML file ([`Design::parse`]).
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    labels: Vec<String>,
    dimensions: usize,
    /// The decimal places that stimuli are rounded to, if they are.
    decimals: Option<u8>,
    training: bool,
    /// There is at least one.
    blocks: Vec<Block>,
    source: Option<Source>,
}

impl Design {
    /// Starts each subject with one unanswered trial at each category's mean.
    pub fn with_training(self) -> Self {
        Self { training: true, ..self }
    }

    /// Allows this many seconds for every response, in place of any deadlines that the design has.
    pub fn with_deadline(mut self, deadline: f64) -> Result<Self> {
        Outcome::TimedOut { deadline }.check(0)?;
        self.blocks.iter_mut().for_each(|block| block.deadline = Some(deadline));
        Ok(self)
    }

    /// The file that it was [loaded](Design::load) from, if any.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// The number of trials that each subject gets.
    pub fn trials(&self) -> usize {
        self.blocks.iter().map(|block| block.trials).sum::<usize>() + usize::from(self.training) * self.labels.len()
    }

    /// Draws one subject's trials, not yet answered.
    pub fn subject(&self, name: &str, rng: &mut impl Rng) -> Result<Subject> {
        let mut subject = Subject::new(name, &self.labels, self.dimensions)?;
        let mut conditions = vec![];
        let mut push = |block: &Block, stimulus: DVector<f64>, record| {
            conditions.extend(block.condition.clone());
            subject.push(stimulus.map(|value| self.rounded(value)).as_slice(), record)
        };
        if self.training {
            for (category, distribution) in self.blocks[0].stimuli.iter().enumerate() {
                let record = Record { study_only: true, ..Record::new(category, Outcome::Missing) };
                push(&self.blocks[0], distribution.mean(), record)?;
            }
        }
        for block in &self.blocks {
            for _ in 0..block.trials {
                let record = block.draw_record(rng);
                push(block, block.stimuli[record.category.unwrap_or(0)].draw(rng), record)?;
            }
        }
        if !conditions.is_empty() {
            subject.set_column(CONDITION, conditions)?;
        }
        Ok(subject)
    }

    fn rounded(&self, value: f64) -> f64 {
        let units = self.decimals.map(|decimals| 10_u64.pow(decimals.into()) as f64);
        units.map_or(value, |units| (value * units).round() / units)
    }
}
