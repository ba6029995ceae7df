//! One subject's trials.

use std::collections::BTreeMap;

use arm_core::{Error, Outcome, Trial};

use super::limits;
use crate::Result;

/// All that is known of a trial, but for its stimulus. Categories index [`Subject::labels`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The true category, if it is known.
    pub category: Option<usize>,
    /// Whether the subject was shown the true category.
    pub feedback_shown: bool,
    /// What the subject did.
    pub outcome: Outcome<f64>,
    /// The seconds allowed for a response, if they were limited.
    pub deadline: Option<f64>,
    /// Whether no response was asked for, so that a simulated subject gives none.
    pub study_only: bool,
}

impl Record {
    /// A trial with feedback and no deadline.
    pub fn new(category: usize, outcome: Outcome<f64>) -> Self {
        Self { category: Some(category), feedback_shown: true, outcome, deadline: None, study_only: false }
    }

    /// The category that the subject was shown, if any.
    pub fn feedback(&self) -> Option<usize> {
        self.category.filter(|_| self.feedback_shown)
    }
}

/// One subject's trials, in the order of presentation.
///
/// ```
/// use arm_core::Outcome;
/// use arm_std::{Record, Subject};
///
/// let mut subject = Subject::new("s1", ["low", "high"], 1)?;
/// subject.push(&[41.0], Record::new(0, Outcome::Response { choice: 1, time: 0.83 }))?;
/// assert_eq!(subject.scored(), 1);
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    name: String,
    labels: Vec<String>,
    dimensions: usize,
    stimuli: Vec<f64>,
    records: Vec<Record>,
    columns: BTreeMap<String, Vec<String>>,
}

impl Subject {
    /// A subject with no trials yet, whose categories have these labels.
    pub fn new(
        name: impl Into<String>,
        labels: impl IntoIterator<Item = impl Into<String>>,
        dimensions: usize,
    ) -> Result<Self> {
        Error::require(dimensions > 0, "the number of dimensions", "at least 1")?;
        let labels: Vec<_> = labels.into_iter().map(Into::into).collect();
        limits::check(dimensions, limits::DIMENSIONS, "stimulus dimensions").map_err(crate::Error::Invalid)?;
        limits::check(labels.len(), limits::CATEGORIES, "categories").map_err(crate::Error::Invalid)?;
        Ok(Self { name: name.into(), labels, dimensions, stimuli: vec![], records: vec![], columns: BTreeMap::new() })
    }

    /// Makes room for exactly so many more trials.
    pub(super) fn reserve(&mut self, trials: usize) {
        self.stimuli.reserve_exact(trials * self.dimensions);
        self.records.reserve_exact(trials);
    }

    /// Adds a trial.
    pub fn push(&mut self, stimulus: &[f64], record: Record) -> Result<()> {
        limits::check(self.len() + 1, limits::TRIALS, "trials of one subject").map_err(crate::Error::Invalid)?;
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_category(record.category, self.categories())?;
        record.outcome.check(self.categories())?;
        if let Some(deadline) = record.deadline {
            Outcome::TimedOut { deadline }.check(self.categories())?;
        }
        // Adding 0 turns -0 into 0, so that equal stimuli have equal bits.
        self.stimuli.extend(stimulus.iter().map(|value| value + 0.0));
        self.records.push(record);
        self.columns.values_mut().for_each(|cells| cells.push(String::new()));
        Ok(())
    }

    /// Attaches another column, such as a condition, with a cell for each trial.
    pub fn set_column(&mut self, name: impl Into<String>, cells: Vec<String>) -> Result<()> {
        Error::require_length("a column", self.len(), cells.len())?;
        self.columns.insert(name.into(), cells);
        Ok(())
    }

    /// The same trials with other outcomes. [`Outcome::Missing`] holds a trial out of the likelihood.
    pub fn with_outcomes(&self, outcomes: Vec<Outcome<f64>>) -> Result<Self> {
        Error::require_length("the outcomes", self.len(), outcomes.len())?;
        let mut subject = self.clone();
        for (record, outcome) in subject.records.iter_mut().zip(outcomes) {
            outcome.check(self.categories())?;
            record.outcome = outcome;
        }
        Ok(subject)
    }

    /// The same trials with each dimension's stimuli running from -1 to 1, rounded to nine digits. The rounding makes
    /// the result the same to the last bit whatever the stimuli's unit and origin.
    pub fn standardised(&self) -> Self {
        const STEPS: f64 = (1 << 30) as f64;
        let standard = |(&value, (least, greatest)): (&f64, &(f64, f64))| match (greatest - least) / 2.0 {
            0.0 => 0.0,
            reach => ((value - least.midpoint(*greatest)) / reach * STEPS).round() / STEPS + 0.0,
        };
        Self { stimuli: self.stimuli.iter().zip(self.ranges().iter().cycle()).map(standard).collect(), ..self.clone() }
    }

    /// The same trials under another name.
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The subject's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The label of each category.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The number of categories.
    pub fn categories(&self) -> usize {
        self.labels.len()
    }

    /// How many numbers make a stimulus.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The number of trials.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are no trials.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The number of trials that enter a likelihood: N in the BIC.
    pub fn scored(&self) -> usize {
        self.records.iter().filter(|record| record.outcome.is_scored()).count()
    }

    /// Each trial's stimulus.
    pub fn stimuli(&self) -> std::slice::ChunksExact<'_, f64> {
        self.stimuli.chunks_exact(self.dimensions)
    }

    /// The rest of each trial.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Each trial as a learner sees it.
    pub fn trials(&self) -> impl ExactSizeIterator<Item = Trial<'_, f64>> + Clone {
        let trial =
            |(stimulus, record): (_, &Record)| Trial { stimulus, feedback: record.feedback(), outcome: record.outcome };
        self.stimuli().zip(&self.records).map(trial)
    }

    /// A column attached by [`Subject::set_column`].
    pub fn column(&self, name: &str) -> Option<&[String]> {
        self.columns.get(name).map(Vec::as_slice)
    }

    /// The least and greatest stimulus on each dimension; (0, 0) if there are no trials.
    pub fn ranges(&self) -> Vec<(f64, f64)> {
        let range = |dimension: usize| {
            let ends = self.stimuli().map(|stimulus| (stimulus[dimension], stimulus[dimension]));
            ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
        };
        (0..self.dimensions).map(range).collect()
    }

    /// The dimensions on which the stimuli differ.
    pub fn varying_dimensions(&self) -> Vec<usize> {
        self.ranges().iter().enumerate().filter(|(_, range)| range.0 < range.1).map(|(index, _)| index).collect()
    }

    /// The name of something that comes once a dimension: `stem`, or `stem_1`, `stem_2`, ... if there are several.
    pub fn dimension_name(&self, stem: &str, dimension: usize) -> String {
        if self.dimensions == 1 { stem.to_owned() } else { format!("{stem}_{}", dimension + 1) }
    }
}
