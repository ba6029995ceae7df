//! The values of parameters from trial to trial.

use crate::vector::{Column, Vector};

/// One parameter's value on each trial.
#[derive(Clone, Debug)]
pub enum Course {
    /// The same on all.
    Constant(f64),
    /// A padded column over the trials.
    Varying(Column),
}

impl Course {
    /// The value on one trial.
    #[inline(always)]
    pub fn at(&self, trial: usize) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Varying(values) => values[trial],
        }
    }

    /// The values on the trials from `first` on.
    #[inline(always)]
    pub fn lanes<V: Vector>(&self, v: V, first: usize) -> V {
        match self {
            Self::Constant(value) => v.lit(*value),
            Self::Varying(values) => v.load(values, first),
        }
    }

    /// Whether an effect applies to it.
    pub fn varies(&self) -> bool {
        matches!(self, Self::Varying(_))
    }
}

/// A [`Course`] for each parameter of a model's learner, for its baseline, and for each parameter of its rule.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub(super) courses: Vec<Course>,
    /// The baseline's place.
    pub(super) baseline: usize,
    /// The values that gave the courses; none at first.
    pub(super) values: Vec<f64>,
}

impl Schedule {
    /// The learner's parameters, in the order in which its family gave them.
    pub fn learner(&self) -> &[Course] {
        &self.courses[..self.baseline]
    }

    /// What is added to all evidence.
    pub fn baseline(&self) -> &Course {
        &self.courses[self.baseline]
    }

    /// The decision rule's parameters, in the order in which its family gave them.
    pub fn rule(&self) -> &[Course] {
        &self.courses[self.baseline + 1..]
    }

    /// The value of each of `courses` on one trial.
    pub fn on_trial(courses: &[Course], trial: usize) -> Vec<f64> {
        courses.iter().map(|course| course.at(trial)).collect()
    }
}
