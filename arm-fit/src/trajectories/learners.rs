//! The learners that paths are simulated from.

use std::fmt;

use arm_core::Variant;
use arm_std::trajectory::{Criterion, Jumper, Mover, Path, Task};
use arm_std::{Arm, Values, stream};
use rayon::prelude::*;

use crate::{Error, Result};
use arm_std::learners::alcove::{PARAMETER_SETS, Tracked};

/// A source of fresh movers, named by its `Display`. For your own learner, return [`Task::tracking`] of it.
pub trait Simulator: fmt::Display + Sync {
    /// A mover that has learned nothing yet.
    fn mover<'a>(&self, task: &'a Task) -> Result<Box<dyn Mover + 'a>>;

    /// How many runs make its confidence region, unless the user says otherwise.
    fn runs(&self) -> usize {
        200
    }
}

/// The learners that have names.
#[derive(Clone, Debug, PartialEq)]
pub enum Known {
    /// The optimal learner.
    Optimal,
    /// The delta rule.
    Adaptive,
    /// ALCOVE with this row of Table 3, counted from 1.
    Alcove(usize),
    /// A variant of ARM with its typical values, but for those of these that it has a parameter for.
    Arm(Variant, Values),
    /// The control that jumps at random.
    Jumper,
}

impl Known {
    /// The paper's gradient-descent learners: optimal, adaptive, and ALCOVE with each parameter set.
    pub fn paper() -> Vec<Self> {
        [Self::Optimal, Self::Adaptive].into_iter().chain((1..=PARAMETER_SETS.len()).map(Self::Alcove)).collect()
    }

    /// The learner of this name, or all eight for `ALCOVE`. A variant of ARM is given `values`.
    pub fn named(name: &str, values: &Values) -> Result<Vec<Self>> {
        let all = Self::paper()
            .into_iter()
            .chain(Variant::all().map(|variant| Self::Arm(variant, values.clone())))
            .chain([Self::Jumper]);
        let answers = |known: &Self| {
            known.to_string().eq_ignore_ascii_case(name)
                || matches!(known, Self::Alcove(_)) && name.eq_ignore_ascii_case("ALCOVE")
        };
        Some(all.filter(answers).collect::<Vec<_>>()).filter(|found| !found.is_empty()).ok_or_else(|| {
            Error::Invalid(
                "a learner must be optimal, adaptive, ALCOVE, ALCOVE-1 to ALCOVE-8, jumper or a variant of ARM".into(),
            )
        })
    }
}

impl fmt::Display for Known {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => formatter.write_str("optimal"),
            Self::Adaptive => formatter.write_str("adaptive"),
            Self::Alcove(set) => write!(formatter, "ALCOVE-{set}"),
            Self::Arm(variant, _) => variant.fmt(formatter),
            Self::Jumper => formatter.write_str("jumper"),
        }
    }
}

impl Simulator for Known {
    fn mover<'a>(&self, task: &'a Task) -> Result<Box<dyn Mover + 'a>> {
        Ok(match *self {
            Self::Optimal => Box::new(task.optimal()?),
            Self::Adaptive => Box::new(task.adaptive()?),
            Self::Alcove(set) => Box::new(Tracked::paper(task, set)?),
            Self::Arm(variant, ref values) => {
                let lacks = |name: &str| name.parse().is_ok_and(|parameter| !variant.uses(parameter));
                Box::new(task.arm(&Arm::new(variant), &values.iter().filter(|pair| !lacks(pair.0)).collect())?)
            }
            Self::Jumper => Box::new(Jumper::new(task)),
        })
    }

    fn runs(&self) -> usize {
        match self {
            Self::Optimal => 250,
            Self::Adaptive => 1000,
            _ => 200,
        }
    }
}

/// Runs of `learner`, in parallel and each in a new order. Sets of runs with different `purpose`s are independent.
pub fn simulate(
    task: &Task,
    learner: &dyn Simulator,
    stop: Option<Criterion>,
    runs: usize,
    seed: u64,
    purpose: &str,
) -> Result<Vec<Path>> {
    let run =
        |run| task.run(&mut *learner.mover(task)?, stop, &mut stream(seed, &format!("{learner} {purpose} {run}")));
    (0..runs).into_par_iter().map(run).collect()
}
