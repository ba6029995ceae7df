//! One parameter under an effect: the values and coefficients that stand for it, and its course from them.

use std::ops;

use arm_core::{Domain, Scalar};

use super::Course;
use crate::effect::{Predictors, repeats_outcome};
use crate::parameter::{Acts, Link, Name, Terrain};
use crate::vector::{Column, Vector, column, on_vectors, zeros};
use crate::{Effect, Feedback, Range, Record, Result, Subject, VectorLevel};

/// A coefficient is searched up to where it moves its parameter this far on the link scale, from one end of its
/// column to the other.
const REACH: f64 = 12.0;

/// How one of a family's parameters follows from a model's.
#[derive(Clone, Debug)]
pub(super) struct Expansion {
    /// Where its values and then its coefficients stand among the model's parameters. With none, it is 0.
    pub places: ops::Range<usize>,
    varying: Option<Varying>,
}

#[derive(Clone, Debug)]
struct Varying {
    link: Link,
    domain: Domain,
    /// Each trial's level.
    level_of: Vec<usize>,
    columns: Vec<Column>,
}

/// A model's parameters, as they are gathered.
#[derive(Default)]
pub(super) struct Expanded {
    pub ranges: Vec<Range>,
    pub expansions: Vec<Expansion>,
    /// The values and coefficients that are left out, because the trials say nothing of them.
    pub idle: Vec<Name>,
    pub applied: Vec<AppliedEffect>,
}

/// An effect on one parameter, for one subject.
#[derive(Clone, Debug)]
pub struct AppliedEffect {
    /// The formula.
    pub effect: Effect,
    /// The scale on which its coefficients add.
    pub link: Link,
    /// The reference level of each factor, as in `phase = study`.
    pub references: Vec<String>,
    /// Any of its columns that repeats what the subject did, and so cannot be simulated.
    pub outcome: Option<String>,
    /// The parameter that it applies to.
    pub(crate) parameter: Range,
}

impl AppliedEffect {
    /// Its model matrix on the trials that it was applied to.
    pub(crate) fn predictors(&self, subject: &Subject, timed: bool) -> Result<Predictors> {
        Predictors::new(&self.effect, subject, &trials_that_matter(self.parameter.acts, subject, timed))
    }
}

impl Expanded {
    /// Adds a parameter under the one of `effects` that names it, if any does. `None` is a parameter that is always 0.
    pub fn add(&mut self, parameter: Option<Range>, effects: &[Effect], subject: &Subject, timed: bool) -> Result<()> {
        let first = self.ranges.len();
        let names = |it: &Range| Vec::from_iter(effects.iter().filter(|effect| it.name.answers_to(effect.parameter())));
        let varying = match parameter.map(|parameter| (names(&parameter), parameter)) {
            None => None,
            Some((effects, parameter)) => match effects[..] {
                [] => {
                    self.ranges.push(limited_by_times(parameter, subject, |_| true)?);
                    None
                }
                [effect] => Some(self.add_varying(parameter, effect, subject, timed)?),
                [_, second, ..] => {
                    return Err(second.refusal(format!("{} has an effect already; join the two", parameter.name)));
                }
            },
        };
        self.expansions.push(Expansion { places: first..self.ranges.len(), varying });
        Ok(())
    }

    fn add_varying(&mut self, parameter: Range, effect: &Effect, subject: &Subject, timed: bool) -> Result<Varying> {
        let matters = trials_that_matter(parameter.acts, subject, timed);
        let Predictors { levels, level_of, through_origin, columns, references, idle_levels, idle_columns, .. } =
            Predictors::new(effect, subject, &matters)?;
        let Range { link, domain, ref name, .. } = parameter;
        self.idle.extend(idle_levels.iter().map(|level| name.at_level(level)));
        self.idle.extend(idle_columns.iter().map(|term| name.coefficient(term)));
        let outcome = effect.columns().find(|column| repeats_outcome(subject, column)).map(String::from);
        if let Some(column) = outcome.as_ref().filter(|_| !parameter.acts_later) {
            return Err(effect.refusal(format!("`{column}` repeats the response that {name} is to explain")));
        }
        self.applied.push(AppliedEffect {
            effect: effect.clone(),
            link,
            references,
            outcome,
            parameter: parameter.clone(),
        });

        if through_origin {
            self.ranges.push(parameter.clone().limited_to(link.origin(), link.origin())?.typically(link.origin()));
        } else if levels.is_empty() {
            let is_reference = |trial: usize| columns.iter().all(|(_, values)| values[trial] == 0.0);
            self.ranges.push(limited_by_times(parameter.clone(), subject, is_reference)?);
        }
        for (index, level) in levels.iter().enumerate() {
            let own = parameter.clone().with(|range| range.name = name.at_level(level));
            self.ranges.push(limited_by_times(own, subject, |trial| level_of[trial] == index)?);
        }
        for (term, values) in &columns {
            let known = values.iter().zip(&matters).filter_map(|(&value, &matters)| matters.then_some(value));
            let (least, greatest) = known
                .chain(through_origin.then_some(0.0))
                .fold((f64::MAX, f64::MIN), |ends, it| (ends.0.min(it), ends.1.max(it)));
            self.ranges.push(coefficient(&parameter, term, greatest - least));
        }
        Ok(Varying { link, domain, level_of, columns: columns.into_iter().map(|(_, it)| column(it, 0.0)).collect() })
    }
}

/// The trials from which a parameter's effects can be learned; all of them, rather than none.
fn trials_that_matter(acts: Acts, subject: &Subject, timed: bool) -> Vec<bool> {
    // A response that is held out counts, so that every fold has the same parameters.
    let is_answered = |it: &Record| if timed { it.outcome.is_scored() } else { it.outcome.choice().is_some() };
    let unanswered = !subject.records().iter().any(is_answered);
    let matters = |record: &Record| match acts {
        Acts::Always => true,
        Acts::OnFeedback if unanswered => record.feedback != Feedback::None,
        Acts::OnFeedback => record.target().is_some(),
        Acts::OnResponses if unanswered => !record.study_only,
        Acts::OnResponses => is_answered(record),
    };
    let none = !subject.records().iter().any(matters);
    subject.records().iter().map(|record| none || matters(record)).collect()
}

/// The coefficient of a column whose values are this far apart.
fn coefficient(parameter: &Range, term: &str, spread: f64) -> Range {
    let limit = REACH / spread;
    let range = Range::new("", -limit, limit).plausible(-limit / 8.0, limit / 8.0).typically(0.0).neutral_at(0.0);
    range.with(|range| {
        (range.name, range.column) = (parameter.name.coefficient(term), parameter.column);
        range.well_started = parameter.well_started;
        range.limits_in_words = Some("up to a change of 12 on the link scale across its column");
        if !matches!(parameter.terrain, Terrain::Rugged(_)) {
            range.terrain = parameter.terrain;
        }
    })
}

/// Sets a limit that depends on response times: from those of the trials that are `wanted`, or from all if that is
/// higher, so that the model without levels is contained.
fn limited_by_times(range: Range, subject: &Subject, wanted: impl Fn(usize) -> bool) -> Result<Range> {
    // Trials that nobody has answered yet set no limit.
    let Some(high) = range.high_from_times.filter(|_| subject.has_times()) else { return Ok(range) };
    let high = |wanted: &dyn Fn(usize) -> bool| {
        let records = subject.records().iter().enumerate().filter(|&(trial, record)| wanted(trial) && !record.held_out);
        high(&Vec::from_iter(records.filter_map(|(_, record)| record.outcome.time())))
    };
    let (low, high) = (range.limits().0, high(&wanted).max(high(&|_| true)));
    range.plausible(low, 0.7 * high).limited_to(low, high)
}

impl Expansion {
    /// The places of its values, without its coefficients.
    pub fn values(&self) -> ops::Range<usize> {
        self.places.start..self.places.end - self.varying.as_ref().map_or(0, |varying| varying.columns.len())
    }

    /// The value that is fixed where no coefficient can move it, at an end of the link scale, if there is one.
    pub fn immovable<'a>(&self, ranges: &'a [Range]) -> Option<&'a Range> {
        let (varying, own) = (self.varying.as_ref()?, &ranges[self.places.clone()]);
        let (values, coefficients) = own.split_at(own.len() - varying.columns.len());
        let is_stuck = |it: &Range| !it.is_free() && it.link.shifted(it.limits().0, 1.0) == it.limits().0;
        values.first().filter(|_| values.iter().all(is_stuck) && coefficients.iter().any(Range::is_free))
    }

    /// A course of the right kind, to be filled.
    pub fn blank(&self) -> Course {
        self.varying.as_ref().map_or(Course::Constant(0.0), |it| Course::Varying(zeros(it.level_of.len())))
    }

    /// Sets `course` from this parameter's own values and coefficients, on vectors if there is a `level`.
    #[inline]
    pub fn fill(&self, course: &mut Course, own: &[f64], level: Option<VectorLevel>) {
        let (Some(varying), Course::Varying(values)) = (&self.varying, &mut *course) else {
            return *course = Course::Constant(own.first().copied().unwrap_or(0.0));
        };
        let (levels, coefficients) = own.split_at(own.len() - varying.columns.len());
        // The padding gets a value too, which a rule can work with.
        let level_of = varying.level_of.iter().chain(std::iter::repeat(&0));
        values.iter_mut().zip(level_of).for_each(|(value, &level)| *value = levels[level]);
        match level {
            _ if coefficients.is_empty() => {}
            Some(level) => on_vectors!(level, 2, |v| shift(v, varying, coefficients, values)),
            None => (0..)
                .zip(values.iter_mut())
                .for_each(|(trial, it)| *it = varying.shifted(*it, coefficients, |column| column[trial])),
        }
    }
}

impl Varying {
    /// `value` after the effects, kept within the parameter's domain. `read` takes a trial's entry from a column.
    #[inline(always)]
    fn shifted<T: Scalar>(&self, value: T, coefficients: &[f64], read: impl Fn(&[f64]) -> T) -> T {
        let mut shift = value.lit(0.0);
        for (column, &coefficient) in self.columns.iter().zip(coefficients) {
            shift = read(column).mul_add(value.lit(coefficient), shift);
        }
        self.link
            .shifted(value, shift)
            .max(value.lit(self.domain.least))
            .min(value.lit(self.domain.greatest.min(f64::MAX)))
    }
}

#[inline(always)]
fn shift<V: Vector>(v: V, varying: &Varying, coefficients: &[f64], values: &mut [f64]) {
    for first in (0..values.len()).step_by(V::WIDTH) {
        let shifted = varying.shifted(
            v.load(values, first),
            coefficients,
            #[inline(always)]
            |column| v.load(column, first),
        );
        shifted.store(values, first);
    }
}
