//! One subject's trials.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use arm_core::bound::wrap;
use arm_core::{Error, Outcome, Target, Trial};

use super::input::Input;
use super::{Unit, limits};
use crate::text::distinct;
use crate::{Record, Result};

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
    /// The number that each dimension goes by in names, from 1.
    numbers: Vec<usize>,
    periods: Vec<Option<f64>>,
    /// The least and greatest stimulus on each dimension.
    extremes: Vec<(f64, f64)>,
    /// The unit of each dimension, where that is a whole group's.
    units: Option<Vec<Unit>>,
    stimuli: Vec<f64>,
    records: Vec<Record>,
    columns: BTreeMap<String, Vec<String>>,
    pub(super) input: Input,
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
        limits::check(dimensions, limits::DIMENSIONS, "stimulus dimensions").map_err(crate::Error::TooLarge)?;
        limits::check(labels.len(), limits::CATEGORIES, "categories").map_err(crate::Error::TooLarge)?;
        let (periods, extremes) = (vec![None; dimensions], vec![(0.0, 0.0); dimensions]);
        let (name, columns, input) = (name.into(), BTreeMap::new(), Input::default());
        let numbers = (1..=dimensions).collect();
        Ok(Self {
            name,
            labels,
            dimensions,
            numbers,
            periods,
            extremes,
            units: None,
            stimuli: vec![],
            records: vec![],
            columns,
            input,
        })
    }

    /// Makes room for exactly so many more trials.
    pub(super) fn reserve(&mut self, trials: usize) {
        self.stimuli.reserve_exact(trials * self.dimensions);
        self.records.reserve_exact(trials);
    }

    /// Adds a trial.
    pub fn push(&mut self, stimulus: &[f64], record: Record) -> Result<()> {
        limits::check(self.len() + 1, limits::TRIALS, "trials of one subject").map_err(crate::Error::TooLarge)?;
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        self.check(&record)?;
        self.push_stimulus(stimulus);
        self.records.push(record);
        self.columns.values_mut().for_each(|cells| cells.push(String::new()));
        self.input.push(|_| "");
        Ok(())
    }

    fn check(&self, record: &Record) -> Result<(), Error> {
        Error::require_category(record.category.max(record.target().map(Target::category)), self.categories())?;
        let time_out = record.deadline.map(|deadline| Outcome::TimedOut { deadline });
        time_out.into_iter().chain([record.outcome]).try_for_each(|outcome| outcome.check(self.categories()))
    }

    fn push_stimulus(&mut self, stimulus: &[f64]) {
        let is_first = self.stimuli.is_empty();
        for ((&value, period), (least, greatest)) in stimulus.iter().zip(&self.periods).zip(&mut self.extremes) {
            // Adding 0 turns -0 into 0, so that equal stimuli have equal bits.
            let value = period.map_or(value, |period| wrap(value, period)) + 0.0;
            (*least, *greatest) = if is_first { (value, value) } else { (least.min(value), greatest.max(value)) };
            self.stimuli.push(value);
        }
    }

    /// The same trials with these periods, and with each coordinate changed by `change(dimension, value)`.
    fn mapped(&self, periods: Vec<Option<f64>>, change: impl Fn(usize, f64) -> f64) -> Self {
        let mut subject = Self { periods, stimuli: vec![], ..self.clone() };
        for stimulus in self.stimuli() {
            subject.push_stimulus(&Vec::from_iter((0..).zip(stimulus).map(|(dimension, &it)| change(dimension, it))));
        }
        subject
    }

    /// The same trials with a period for each dimension; 0 where it is not circular. Stimuli on a circle are brought
    /// to between 0 and its period.
    pub fn with_periods(&self, periods: &[f64]) -> Result<Self> {
        Error::require(periods.len() == self.dimensions, "period", "one number for each stimulus dimension")?;
        let is_period = |period: &f64| *period == 0.0 || (1e-100..1e100).contains(period);
        Error::require(
            periods.iter().all(is_period),
            "a period",
            "from 1e-100 to 1e100, or 0 for a straight dimension",
        )?;
        Ok(self.mapped(periods.iter().map(|&period| (period > 0.0).then_some(period)).collect(), |_, value| value))
    }

    /// Makes memory start afresh wherever a [column](Subject::column) changes.
    pub fn reset_by(&mut self, column: &str) -> Result<()> {
        let refuse = |cause: String| crate::Error::Column { column: column.into(), cause };
        let cells = self.columns.get(column).ok_or_else(|| refuse("is not in the trials".into()))?;
        if let Some(trial) = cells.iter().position(String::is_empty) {
            return Err(refuse(format!("is empty on trial {} of subject {}; fill it in", trial + 1, self.name)));
        }
        self.records
            .iter_mut()
            .skip(1)
            .zip(cells.windows(2))
            .for_each(|(record, pair)| record.reset |= pair[0] != pair[1]);
        Ok(())
    }

    /// Attaches another column, such as a condition, with a cell for each trial.
    pub fn set_column(&mut self, name: impl Into<String>, cells: Vec<String>) -> Result<()> {
        Error::require_length("a column", self.len(), cells.len())?;
        self.columns.insert(name.into(), cells);
        Ok(())
    }

    /// The same stimuli with other records.
    pub fn with_records(&self, records: impl IntoIterator<Item = Record>) -> Result<Self> {
        let records = Vec::from_iter(records);
        Error::require_length("the records", self.len(), records.len())?;
        records.iter().try_for_each(|record| self.check(record))?;
        Ok(Self { records, ..self.clone() })
    }

    /// The same trials after some others, which take the first trial's cell in each [column](Subject::column).
    pub(super) fn preceded_by(&self, trials: impl Iterator<Item = (Vec<f64>, Record)>) -> Result<Self> {
        let mut subject = Self { stimuli: vec![], records: vec![], ..self.clone() };
        for (stimulus, record) in trials.chain(self.stimuli().map(Vec::from).zip(self.records.iter().copied())) {
            subject.check(&record)?;
            subject.push_stimulus(&stimulus);
            subject.records.push(record);
        }
        let added = subject.len() - self.len();
        for cells in subject.columns.values_mut() {
            cells.splice(..0, vec![cells.first().cloned().unwrap_or_default(); added]);
        }
        subject.input.precede(added);
        Ok(subject)
    }

    /// The same trials, and the same feedback, with other outcomes.
    pub fn with_outcomes(&self, outcomes: Vec<Outcome<f64>>) -> Result<Self> {
        Error::require_length("the outcomes", self.len(), outcomes.len())?;
        self.with_records(self.records.iter().zip(outcomes).map(|(&record, outcome)| Record { outcome, ..record }))
    }

    /// The same trials with each dimension's stimuli running from -1 to 1, or round a circle of period 2, rounded to
    /// nine digits. The rounding makes the result the same to the last bit whatever the stimuli's unit and origin.
    /// Stimuli in a group's [units](Subject::with_units) stay as they are.
    pub fn standardised(&self) -> Self {
        const STEPS: f64 = (1 << 30) as f64;
        let ranges = self.ranges();
        if self.units.is_some() {
            return self.clone();
        }
        self.mapped(self.periods.iter().map(|period| period.and(Some(2.0))).collect(), |dimension, value| {
            let (least, greatest) = ranges[dimension];
            let origin = if self.periods[dimension].is_some() { least } else { least.midpoint(greatest) };
            if least < greatest { ((value - origin) / ((greatest - least) / 2.0) * STEPS).round() / STEPS } else { 0.0 }
        })
    }

    /// The same trials with the categories in order of first appearance, and the dimensions in an order that only
    /// their values decide. Each keeps its label or [name](Subject::dimension_name).
    pub fn in_own_order(&self) -> Self {
        let named = |it: &Record| [it.category, it.target().map(Target::category), it.outcome.choice()];
        let categories = distinct(self.records.iter().flat_map(named).flatten().chain(0..self.categories()));
        let place = |category| categories.iter().position(|&it| it == category).unwrap_or(category);
        // Sizes come before signs, so that mirroring a dimension does not move it.
        let key = |at: usize| self.stimuli().map(move |it| it[at].abs()).chain(self.stimuli().map(move |it| it[at]));
        let mut order = Vec::from_iter(0..self.dimensions);
        order.sort_by(|&a, &b| key(a).partial_cmp(key(b)).unwrap_or(Ordering::Equal));
        Self {
            labels: categories.iter().map(|&category| self.labels[category].clone()).collect(),
            numbers: order.iter().map(|&at| self.numbers[at]).collect(),
            periods: order.iter().map(|&at| self.periods[at]).collect(),
            extremes: order.iter().map(|&at| self.extremes[at]).collect(),
            units: self.units.as_ref().map(|units| order.iter().map(|&at| units[at]).collect()),
            stimuli: self.stimuli().flat_map(|stimulus| order.iter().map(|&at| stimulus[at])).collect(),
            records: self.records.iter().map(|record| record.renumbered(place)).collect(),
            ..self.clone()
        }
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
        self.records.iter().filter(|record| record.is_scored()).count()
    }

    /// Whether any response has a time.
    pub fn has_times(&self) -> bool {
        self.records.iter().any(|record| record.outcome.time().is_some())
    }

    /// The period of each dimension that is circular.
    pub fn periods(&self) -> &[Option<f64>] {
        &self.periods
    }

    /// One trial's stimulus.
    pub fn stimulus(&self, trial: usize) -> &[f64] {
        &self.stimuli[trial * self.dimensions..][..self.dimensions]
    }

    /// Each trial's stimulus.
    pub fn stimuli(&self) -> std::slice::ChunksExact<'_, f64> {
        self.stimuli.chunks_exact(self.dimensions)
    }

    /// The rest of each trial.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Each trial as a learner sees it. A [`Trial`] cannot say "wrong" of one response among three or more, nor that
    /// memory is reset: for those, see [`Record::teach`] and [`Stretch`](crate::Stretch).
    pub fn trials(&self) -> impl ExactSizeIterator<Item = Trial<'_, f64>> + Clone {
        self.stimuli().zip(&self.records).map(|(stimulus, record)| record.trial(stimulus, self.categories()))
    }

    /// A column attached by [`Subject::set_column`].
    pub fn column(&self, name: &str) -> Option<&[String]> {
        self.columns.get(name).map(Vec::as_slice)
    }

    /// The trials at each combination of the cells in such `columns`, in order of first appearance. Each is named as in
    /// `group old, phase test`. Columns that the subject lacks are left out.
    pub fn cells(&self, columns: &[impl AsRef<str>]) -> Vec<(String, Vec<usize>)> {
        let columns = Vec::from_iter(columns.iter().filter_map(|it| Some((it.as_ref(), self.column(it.as_ref())?))));
        let (mut cells, mut places) = (Vec::<(String, Vec<usize>)>::new(), BTreeMap::new());
        for trial in 0..self.len() {
            let place = *places.entry(Vec::from_iter(columns.iter().map(|it| &it.1[trial]))).or_insert_with(|| {
                let levels = columns.iter().map(|(name, cells)| format!("{name} {}", cells[trial]));
                cells.push((Vec::from_iter(levels).join(", "), vec![]));
                cells.len() - 1
            });
            cells[place].1.push(trial);
        }
        cells
    }

    /// The names of all such columns.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.keys().map(String::as_str)
    }

    /// Every named column of the input, with a cell a trial as the file has it. There are none unless the trials were
    /// read with [`keep_all`](crate::ReadOptions::keep_all).
    pub fn input_columns(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.input.columns()
    }

    /// Each column of the input that has no role and one value on all the trials, such as a group, with that value.
    pub fn constants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.input.constants()
    }

    /// The least and greatest stimulus on each dimension, or the whole of a circle on which they differ; (0, 0) if
    /// there are no trials.
    pub fn ranges(&self) -> Vec<(f64, f64)> {
        let range = |(&(least, greatest), period): (&(f64, f64), &Option<f64>)| match *period {
            Some(period) if least < greatest => (0.0, period),
            _ => (least, greatest),
        };
        self.extremes.iter().zip(&self.periods).map(range).collect()
    }

    /// The unit of each dimension's standard scores: that of the subject's own stimuli, unless it was given others.
    pub fn units(&self) -> Vec<Unit> {
        let own = |(dimension, ends)| Unit::new(self.stimuli().map(move |it: &[f64]| it[dimension]), ends);
        self.units.clone().unwrap_or_else(|| self.ranges().into_iter().enumerate().map(own).collect())
    }

    /// The same trials, whose standard scores are in these units.
    pub fn with_units(self, units: &[Unit]) -> Result<Self> {
        Error::require_length("the stimulus", units.len(), self.dimensions)?;
        Error::require(units.iter().all(|it| it.range > 0.0 && it.sd > 0.0), "a stimulus's unit", "above 0")?;
        Ok(Self { units: Some(units.into()), ..self })
    }

    /// The dimensions on which the stimuli differ.
    pub fn varying_dimensions(&self) -> Vec<usize> {
        self.ranges().iter().enumerate().filter(|(_, range)| range.0 < range.1).map(|(index, _)| index).collect()
    }

    /// The name of something that comes once a dimension: `stem`, or `stem_1`, `stem_2`, ... if there are several.
    pub fn dimension_name(&self, stem: &str, dimension: usize) -> String {
        if self.dimensions == 1 { stem.to_owned() } else { format!("{stem}_{}", self.numbers[dimension]) }
    }
}
