//! A design's blocks, and drawing a subject's trials from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use arm_core::Outcome;
use nalgebra::DVector;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_core::Rng;

use super::Distribution;
use crate::data::{Source, limits};
use crate::{Effect, Error, Feedback, Record, Result, Subject};

/// The [column](Subject::column) that holds each block's condition, where a design has them.
pub const CONDITION: &str = "condition";
/// The column that counts the stretches between resets, where a design has any.
pub const PROBLEM: &str = "problem";

/// A stimulus, and its category unless it is a probe.
pub(super) type Item = (DVector<f64>, Option<usize>);

/// A run of trials whose categories stay the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Block {
    pub trials: usize,
    /// A distribution for each category.
    pub stimuli: Arc<[Distribution]>,
    /// The probability of each category.
    pub base_rates: Vec<f64>,
    /// Stimuli and their categories, if the block deals these in shuffled passes and draws from no distribution.
    pub items: Vec<Item>,
    /// The probability that a trial has feedback.
    pub feedback: f64,
    /// The probability that right-or-wrong feedback is false.
    pub false_feedback: f64,
    pub deadline: Option<f64>,
    /// Whether memory starts afresh with it.
    pub reset: bool,
    /// Its cell in each of the design's columns.
    pub columns: BTreeMap<String, String>,
}

impl Block {
    fn draw_category(&self, rng: &mut impl Rng) -> usize {
        let mut left = rng.random::<f64>();
        let drawn = self.base_rates.iter().position(|rate| {
            left -= rate;
            left < 0.0
        });
        // Rounding can leave the sum of the rates just below the draw.
        drawn.or_else(|| self.base_rates.iter().rposition(|&rate| rate > 0.0)).unwrap_or(0)
    }

    /// The next trial. The `deck` has what is left of the pass through any items.
    fn draw(&self, deck: &mut Vec<Item>, right_or_wrong: bool, rng: &mut impl Rng) -> (DVector<f64>, Record) {
        if deck.is_empty() {
            deck.clone_from(&self.items);
            deck.shuffle(rng);
        }
        if let Some((stimulus, category)) = deck.pop() {
            return (stimulus, self.draw_record(category, right_or_wrong, rng));
        }
        let category = self.draw_category(rng);
        let record = self.draw_record(Some(category), right_or_wrong, rng);
        (self.stimuli[category].draw(rng), record)
    }

    fn draw_record(&self, category: Option<usize>, right_or_wrong: bool, rng: &mut impl Rng) -> Record {
        let mut record =
            Record { category, deadline: self.deadline, ..Record::new(category.unwrap_or(0), Outcome::Missing) };
        if category.is_none() || self.feedback < 1.0 && rng.random::<f64>() >= self.feedback {
            record.feedback = Feedback::None;
        } else if right_or_wrong {
            record.feedback = Feedback::Unjudged { falsely: rng.random::<f64>() < self.false_feedback };
        }
        record
    }
}

/// A recipe for a subject's trials: a named one ([`Design::named`]), or a TOML file ([`Design::parse`]).
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub(super) labels: Vec<String>,
    /// The period of each dimension; 0 where it is not circular.
    pub(super) periods: Vec<f64>,
    /// The decimal places that stimuli are rounded to, if they are.
    pub(super) decimals: Option<u8>,
    pub(super) training: bool,
    pub(super) right_or_wrong: bool,
    pub(super) effects: Vec<Effect>,
    /// There is at least one.
    pub(super) blocks: Vec<Block>,
    pub(super) source: Option<Source>,
}

impl Design {
    /// Blocks of two categories, labelled 1 and 2, whose stimuli are whole numbers.
    pub(super) fn of_two_categories(dimensions: usize, blocks: Vec<Block>) -> Self {
        let (labels, periods, effects) = (vec!["1".into(), "2".into()], vec![0.0; dimensions], vec![]);
        Self {
            labels,
            periods,
            decimals: Some(0),
            training: false,
            right_or_wrong: false,
            effects,
            blocks,
            source: None,
        }
    }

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

    /// Gives each dimension this period, in place of any that the design has; 0 where it is not circular.
    pub fn with_periods(self, periods: &[f64]) -> Result<Self> {
        Subject::new("", &self.labels, self.periods.len())?.with_periods(periods)?;
        Ok(Self { periods: periods.into(), ..self })
    }

    /// Also resets memory wherever one of the blocks' columns changes.
    pub fn reset_by(mut self, column: &str) -> Result<Self> {
        if !(self.blocks[0].columns.contains_key(column) || column == PROBLEM && self.has_resets()) {
            return Err(Error::Column { column: column.into(), cause: "is not in the design".into() });
        }
        for index in 1..self.blocks.len() {
            self.blocks[index].reset |=
                self.blocks[index].columns.get(column) != self.blocks[index - 1].columns.get(column);
        }
        Ok(self)
    }

    /// Whether memory is ever reset.
    pub fn has_resets(&self) -> bool {
        self.blocks[1..].iter().any(|block| block.reset)
    }

    /// The period of each dimension; 0 where it is not circular.
    pub fn periods(&self) -> &[f64] {
        &self.periods
    }

    /// The effects that a model of this experiment is to have.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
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
        let possible = !(self.training && self.right_or_wrong);
        arm_core::Error::require(possible, "training", "off where feedback is right or wrong: it has no responses")?;
        limits::check(self.blocks[0].columns.len(), limits::DESIGN_COLUMNS, "columns in the design")
            .map_err(Error::TooLarge)?;
        let mut subject = Subject::new(name, &self.labels, self.periods.len())?.with_periods(&self.periods)?;
        let (mut columns, mut problem) = (BTreeMap::<&str, Vec<String>>::new(), 1);
        let has_resets = self.has_resets();
        for (index, block) in self.blocks.iter().enumerate() {
            let (first, reset) = (subject.len(), block.reset && index > 0);
            let mut push =
                |stimulus: DVector<f64>, record| subject.push(stimulus.map(|it| self.rounded(it)).as_slice(), record);
            for (category, distribution) in block.stimuli.iter().enumerate().filter(|_| self.training && index == 0) {
                push(distribution.mean(), Record { study_only: true, ..Record::new(category, Outcome::Missing) })?;
            }
            let mut deck = vec![];
            for trial in 0..block.trials {
                let (stimulus, record) = block.draw(&mut deck, self.right_or_wrong, rng);
                push(stimulus, Record { reset: reset && trial == 0, ..record })?;
            }
            problem += usize::from(reset);
            let cells = block.columns.iter().map(|(name, cell)| (name.as_str(), cell.clone()));
            for (name, cell) in cells.chain(has_resets.then(|| (PROBLEM, problem.to_string()))) {
                columns.entry(name).or_default().extend(std::iter::repeat_n(cell, subject.len() - first));
            }
        }
        columns.into_iter().try_for_each(|(name, cells)| subject.set_column(name, cells))?;
        Ok(subject)
    }

    fn rounded(&self, value: f64) -> f64 {
        let units = self.decimals.map(|decimals| 10_u64.pow(decimals.into()) as f64);
        units.map_or(value, |units| (value * units).round() / units)
    }
}
