//! The learners that paths are simulated from.

use std::fmt;

use arm_std::model::Catalogue;
use arm_std::trajectory::{Augmented, Criterion, Jumper, Jumps, Mover, Path, Task};
use arm_std::{Composition, Model, Values, stream};
use rayon::prelude::*;

use crate::{Error, Result, Settings, check_settings};
use arm_std::learners::alcove::{Contour, PARAMETER_SETS, Tracked};

/// A source of fresh movers, named by its `Display`. For your own learner, return [`Task::tracking`] of it.
pub trait Simulator: fmt::Display + Sync {
    /// A mover that has learned nothing yet.
    fn mover<'a>(&'a self, task: &'a Task) -> Result<Box<dyn Mover + 'a>>;

    /// How many runs make its confidence region, unless the user says otherwise.
    fn runs(&self) -> usize {
        200
    }
}

/// The learners that have names.
#[derive(Clone, Debug)]
pub enum Known {
    /// The optimal learner.
    Optimal,
    /// The delta rule.
    Adaptive,
    /// ALCOVE with this row of Table 3, counted from 1. Its bound comes from a plane through its outputs.
    Alcove(usize),
    /// The same network, with the paper's bound: the GCM's equivocality contour.
    Contour(usize),
    /// The optimal learner with annealing, or with jumps to rules.
    Augmented(Jumps),
    /// Any model with its typical values, but for those of these that it has a parameter for.
    Model(Box<Composition<'static>>, Values),
    /// The control that jumps at random.
    Jumper,
}

impl Known {
    /// The paper's gradient-descent learners: optimal, adaptive, and ALCOVE with each parameter set.
    pub fn paper() -> Vec<Self> {
        [Self::Optimal, Self::Adaptive].into_iter().chain((1..=PARAMETER_SETS.len()).map(Self::Alcove)).collect()
    }

    /// The two learners that the paper ends by proposing.
    pub const PROPOSED: [Self; 2] = [Self::Augmented(Jumps::ANNEALING), Self::Augmented(Jumps::RULES)];

    /// If this is ALCOVE, the same network with the paper's bound.
    pub fn contour(&self) -> Option<Self> {
        if let Self::Alcove(set) = *self { Some(Self::Contour(set)) } else { None }
    }

    /// The learner of this name, or all eight of a [`family`]. A model of the `catalogue` is given `values`.
    pub fn named(name: &str, values: &Values, catalogue: &Catalogue) -> Result<Vec<Self>> {
        let contours = (1..=PARAMETER_SETS.len()).map(Self::Contour);
        let own = Self::paper().into_iter().chain(contours).chain(Self::PROPOSED).chain([Self::Jumper]);
        let answers = |known: &Self| {
            let full = known.to_string();
            full.eq_ignore_ascii_case(name) || family(&full).eq_ignore_ascii_case(name)
        };
        if own.clone().any(|it| answers(&it)) {
            return Ok(own.filter(answers).collect());
        }
        match catalogue.model(name, &Default::default(), &Default::default()) {
            Err(Error::UnknownModel { kind: "variant", name, known }) => Err(Error::UnknownModel {
                kind: "learner",
                name,
                known: own.map(|it| it.to_string()).chain(known).collect(),
            }),
            model => Ok(vec![Self::Model(model?.into(), values.clone())]),
        }
    }
}

/// A learner's name without the number of its parameter set.
pub fn family(learner: &str) -> &str {
    learner.rsplit_once('-').filter(|(_, set)| set.parse::<usize>().is_ok()).map_or(learner, |(family, _)| family)
}

/// Refuses `values` that none of the `learners` has a parameter for on `task`, or that it cannot have.
pub(crate) fn check_values(learners: &[Known], values: &Values, task: &Task) -> Result<()> {
    let models = Vec::from_iter(
        learners.iter().filter_map(|it| if let Known::Model(model, _) = it { Some(&**model as _) } else { None }),
    );
    match (values.is_empty(), models.is_empty()) {
        (true, _) => Ok(()),
        (_, true) => Err(Error::Invalid("--set is for models such as SGP, and --learners names none".into())),
        _ => check_settings(&[task.subject()?], &models, &Settings { fixed: values.clone(), ..Settings::default() }),
    }
}

impl fmt::Display for Known {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => formatter.write_str("optimal"),
            Self::Adaptive => formatter.write_str("adaptive"),
            Self::Alcove(set) => write!(formatter, "ALCOVE-{set}"),
            Self::Contour(set) => write!(formatter, "ALCOVE-contour-{set}"),
            Self::Augmented(Jumps::Annealing { .. }) => formatter.write_str("annealing"),
            Self::Augmented(Jumps::Rules { .. }) => formatter.write_str("rules"),
            Self::Model(model, _) => formatter.write_str(&model.name()),
            Self::Jumper => formatter.write_str("jumper"),
        }
    }
}

impl Simulator for Known {
    fn mover<'a>(&'a self, task: &'a Task) -> Result<Box<dyn Mover + 'a>> {
        Ok(match *self {
            Self::Optimal => Box::new(task.optimal()?),
            Self::Adaptive => Box::new(task.adaptive()?),
            Self::Alcove(set) => Box::new(Tracked::paper(task, set)?),
            Self::Contour(set) => Box::new(Contour::paper(task, set)?),
            Self::Augmented(jumps) => Box::new(Augmented::new(task, jumps)?),
            Self::Model(ref model, ref values) => Box::new(task.model(model, values)?),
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
    measure_runs(task, learner, stop, runs, seed, purpose, std::convert::identity)
}

/// As [`simulate`], keeping only a `measure` of each path.
pub(super) fn measure_runs<T: Send>(
    task: &Task,
    learner: &dyn Simulator,
    stop: Option<Criterion>,
    runs: usize,
    seed: u64,
    purpose: &str,
    measure: impl Fn(Path) -> T + Sync,
) -> Result<Vec<T>> {
    let run =
        |run| task.run(&mut *learner.mover(task)?, stop, &mut stream(seed, &format!("{learner} {purpose} {run}")));
    (0..runs).into_par_iter().map(|number| run(number).map(&measure)).collect()
}
