//! One variable of a formula, and its value on each trial.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use crate::data::limits;
use crate::statistics::{mean, variance};
use crate::{Error, Result, Subject};

/// The variable that counts a subject's trials from 1, unless a column has its name.
pub(super) const TRIAL: &str = "trial";

/// What a formula can do to a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Function {
    Log,
    /// With this centre and SD, or else the column's own.
    Scale(Option<[f64; 2]>),
    Factor,
}

/// Its numbers are finite.
impl Eq for Function {}

impl Function {
    pub const ALL: [Self; 3] = [Self::Log, Self::Scale(None), Self::Factor];

    pub fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Scale(_) => "scale",
            Self::Factor => "factor",
        }
    }
}

/// A column, and the functions of it from the innermost out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variable {
    pub column: String,
    pub functions: Vec<Function>,
}

/// A variable on a subject's trials.
pub(super) enum Observed {
    /// The levels, reference first, and each trial's if it has one.
    Factor(Vec<String>, Vec<Option<usize>>),
    Covariate(Vec<f64>),
}

impl Variable {
    /// Its part of a coefficient's name: `phase`, `log_trial`.
    pub fn name(&self) -> String {
        let functions = self.functions.iter().rev().filter(|&&function| function != Function::Factor);
        functions.flat_map(|function| [function.name(), "_"]).chain([&*self.column]).collect()
    }

    /// Its values, which each trial that `matters` must have.
    pub fn observed(&self, subject: &Subject, matters: &[bool]) -> Result<Observed> {
        let refuse = |cause: String| Error::Column { column: self.column.clone(), cause };
        let first = |lacks: &dyn Fn(usize) -> bool| (0..subject.len()).find(|&trial| matters[trial] && lacks(trial));
        let cells = &*self.cells(subject)?;
        if let Some(trial) = first(&|trial| cells[trial].is_empty()) {
            return Err(refuse(format!("is empty on trial {}; give that trial a level or a value", trial + 1)));
        }
        let text = cells.iter().find(|cell| !cell.is_empty() && number(cell).is_none());
        let has_numbers = cells.iter().any(|cell| number(cell).is_some());
        if self.functions == [Function::Factor] || self.functions.is_empty() && !has_numbers {
            let (levels, of_trial) = levels(cells, matters);
            if levels.len() > limits::LEVELS {
                return Err(refuse(format!("needs from 1 to {} levels, not {}", limits::LEVELS, levels.len())));
            }
            return Ok(Observed::Factor(levels, of_trial));
        } else if let Some(text) = text {
            return Err(refuse(format!(
                "needs numbers, not `{text}`; correct that cell, or for levels write factor()"
            )));
        }

        let (values, _) = self.numbers(cells.iter().map(|cell| number(cell)).collect());
        match first(&|trial| values[trial].is_none()) {
            Some(trial) => Err(refuse(format!("gives log() a number that is not above 0, on trial {}", trial + 1))),
            None => Ok(Observed::Covariate(values.into_iter().map(Option::unwrap_or_default).collect())),
        }
    }

    /// Its column's cells.
    pub fn cells<'a>(&self, subject: &'a Subject) -> Result<Cow<'a, [String]>> {
        match subject.column(&self.column) {
            Some(cells) => Ok(cells.into()),
            None if self.column == TRIAL => Ok((1..=subject.len()).map(|trial| trial.to_string()).collect()),
            None => Err(Error::Column { column: self.column.clone(), cause: "is not in the trials".into() }),
        }
    }

    /// The same variable, where `scale()` has the centre and SD of all these subjects' trials.
    pub fn pooled(&self, subjects: &[Subject]) -> Result<Self> {
        let mut values = vec![];
        for subject in subjects {
            values.extend(self.cells(subject)?.iter().map(|cell| number(cell)));
        }
        let (values, functions) = self.numbers(values);
        let known = Vec::from_iter(values.into_iter().flatten());
        // Each subject's value, and so the priors of their mean and SD, are those where the covariate is 0.
        let sd = variance(&known).filter(|_| functions != [Function::Factor]).map_or(f64::INFINITY, f64::sqrt);
        if !known.is_empty() && [-1.0, 1.0].iter().any(|sign| known.iter().all(|value| sign * value > 2.0 * sd)) {
            let cause = "is far from 0 on every trial, where a subject's value could only be guessed; put scale() round \
                         it, or keep its unit with scale(x, CENTRE, 1), or for levels write factor()";
            return Err(Error::Column { column: self.column.clone(), cause: cause.into() });
        }
        Ok(Self { functions, column: self.column.clone() })
    }

    /// What the functions make of `values`, and the functions with the centres and SDs that they used.
    fn numbers(&self, mut values: Vec<Option<f64>>) -> (Vec<Option<f64>>, Vec<Function>) {
        let mut functions = self.functions.clone();
        for function in &mut functions {
            if let Function::Scale(own @ None) = function {
                let known = Vec::from_iter(values.iter().flatten().copied());
                *own = Some([mean(known.iter().copied()).unwrap_or(0.0), variance(&known).unwrap_or(0.0).sqrt()]);
            }
            let apply = |value: f64| match *function {
                Function::Log => (value > 0.0).then(|| libm::log(value)),
                Function::Scale(Some([centre, sd])) if sd > 0.0 => Some((value - centre) / sd),
                _ => Some(0.0),
            };
            values.iter_mut().for_each(|value| *value = value.and_then(apply));
        }
        (values, functions)
    }
}

pub(super) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|value: &f64| value.abs() < 1e100)
}

/// The levels of the trials that matter and then any others, each by size or the alphabet; and each trial's place
/// among them.
fn levels(cells: &[String], matters: &[bool]) -> (Vec<String>, Vec<Option<usize>>) {
    let mut found = BTreeMap::new();
    for (cell, &matters) in cells.iter().zip(matters).filter(|(cell, _)| !cell.is_empty()) {
        *found.entry(cell).or_insert(false) |= matters;
    }
    let mut levels = Vec::from_iter(found.keys().copied());
    levels.sort_by(|a, b| found[b].cmp(&found[a]).then_with(|| in_order(a, b)));
    let places = HashMap::<_, _>::from_iter(levels.iter().copied().zip(0..));
    (levels.into_iter().cloned().collect(), cells.iter().map(|cell| places.get(cell).copied()).collect())
}

fn in_order(a: &str, b: &str) -> Ordering {
    let size = |level| number(level).unwrap_or(f64::INFINITY);
    size(a).total_cmp(&size(b)).then_with(|| a.to_lowercase().cmp(&b.to_lowercase()))
}
