//! One model's likelihood for one subject.

use arm_std::{Extensions, Subject, Values};

use super::{Evidence, Learning, Model, RaceStage, Range, scale};
use crate::search::Objective;
use crate::{Error, Result, Settings};

/// One model's log-likelihood for one subject, as a function of its parameters.
///
/// Learning is not run again when only the race's parameters have changed.
pub struct Surface<'a> {
    learning: Box<dyn Learning + 'a>,
    race: RaceStage,
    /// The model's own parameters, then the race's.
    ranges: Vec<Range>,
    free: Vec<Range>,
    own: usize,
    values: Vec<f64>,
    evidence: Evidence,
    /// The values that gave `evidence`, if any did.
    learned: Option<Vec<f64>>,
}

impl<'a> Surface<'a> {
    /// Prepares `model` for `subject`.
    pub fn new(model: &'a dyn Model, subject: &'a Subject, settings: &Settings) -> Result<Self> {
        Self::extended(model, &model.extensions(), subject, settings)
    }

    /// As [`Surface::new`], with `extensions` in place of the model's own.
    pub(crate) fn extended(
        model: &'a dyn Model,
        extensions: &Extensions,
        subject: &'a Subject,
        settings: &Settings,
    ) -> Result<Self> {
        let race = RaceStage::extended(subject, model.has_baseline(), extensions, settings)?;
        let ranges = Self::ranges_with(model, subject, &race, settings)?;
        Ok(Self {
            learning: model.prepare(subject, settings.level)?,
            own: ranges.len() - race.ranges().len(),
            race,
            free: ranges.iter().filter(|range| range.is_free()).cloned().collect(),
            values: vec![0.0; ranges.len()],
            ranges,
            evidence: Evidence::new(subject.len(), subject.categories()),
            learned: None,
        })
    }

    pub(crate) fn ranges_with(
        model: &dyn Model,
        subject: &Subject,
        race: &RaceStage,
        settings: &Settings,
    ) -> Result<Vec<Range>> {
        let limited = |range: Range| {
            let given = settings.ranges.iter().rfind(|(given, _)| Values::covers(given, range.name()));
            let fixed = settings.fixed.get(range.name()).map(|value| (value, value));
            let (low, high) = fixed.or(given.map(|(_, &limits)| limits)).unwrap_or(range.limits());
            range.limited_to(low, high)
        };
        let defaults = scale::widen([model.ranges(subject)?, race.ranges().to_vec()].concat())?;
        scale::hold(defaults.into_iter().map(limited).collect::<Result<_>>()?)
    }

    /// Every parameter, fixed or free. Where the data cannot tell parameters apart, one of them is fixed at 1.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// Named values in the order of [`Surface::ranges`].
    pub fn ordered(&self, values: &Values) -> Result<Vec<f64>> {
        self.ranges.iter().map(|range| values.require(range.name())).collect()
    }

    /// A value for every parameter, from a position for each free one.
    pub fn values_at(&self, positions: &[f64]) -> Vec<f64> {
        let mut positions = positions.iter().copied();
        let value = |range: &Range| range.value(if range.is_free() { positions.next().unwrap_or(0.0) } else { 0.0 });
        self.ranges.iter().map(value).collect()
    }

    /// The log-likelihood, given a value for each of [`Surface::ranges`]. Values may lie outside the search ranges.
    pub fn log_likelihood(&mut self, values: &[f64]) -> Result<f64> {
        arm_core::Error::require_length("the values", self.ranges.len(), values.len())?;
        let (own, race) = values.split_at(self.own);
        if self.learned.as_deref() != Some(own) {
            self.ranges.iter().zip(own).try_for_each(|(range, &value)| range.check(value))?;
            let mut learned = self.learned.take().unwrap_or_default();
            self.learning.evidence(own, &mut self.evidence)?;
            own.clone_into(&mut learned);
            self.learned = Some(learned);
        }
        self.values.copy_from_slice(values);
        match self.race.log_likelihood(&self.evidence, race)? {
            total if total.is_nan() => Err(Error::Invalid("the evidence is too large to score".into())),
            total => Ok(total),
        }
    }

    /// Each trial's share of the last log-likelihood; 0 for a trial that is not scored.
    pub fn pointwise(&self) -> &[f64] {
        self.race.pointwise()
    }

    /// What the model gave each category on a trial in the last log-likelihood, before the baseline.
    pub fn evidence(&self, trial: usize) -> impl Iterator<Item = f64> {
        self.evidence.trial(trial)
    }

    /// Each category's activation on a trial in the last log-likelihood: its evidence plus the baseline.
    pub fn activations(&self, trial: usize) -> impl Iterator<Item = f64> {
        let baseline = self.race.baseline(&self.values[self.own..], trial);
        self.evidence(trial).map(move |evidence| evidence + baseline)
    }
}

impl Objective for Surface<'_> {
    fn free(&self) -> &[Range] {
        &self.free
    }

    fn height(&mut self, positions: &[f64]) -> f64 {
        self.log_likelihood(&self.values_at(positions)).unwrap_or(f64::NEG_INFINITY)
    }

    fn terms(&self) -> &[f64] {
        self.pointwise()
    }
}
