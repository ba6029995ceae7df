//! `arm trajectories`.

use arm_core::bound::Screen;
use arm_std::trajectory::{BOUND_COLUMNS, Criterion, Structure, Task};
use arm_std::{DEFAULT_SEED, Subject, Values};
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::cost::{Cost, Size};
use super::session::Session;
use super::{Findings, Input};
use crate::Result;
use crate::bounds::{Block, Blocking};
use crate::trajectories::{Case, Known, PathTests, Plan, Replication, Simulator, check_values};

/// Simulating learners' trajectories, or testing the given ones against them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct TrajectoriesAnalysis {
    /// The learners to test paths against: optimal, adaptive, ALCOVE (all eight sets), ALCOVE-1, ..., ALCOVE-contour, annealing, rules, or any model, such as SGP.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME,...", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(default_values_t = Self::default().learners))]
    pub learners: Vec<String>,
    /// Values in place of the typical ones, for each model that has the parameter.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub set: Values,
    /// Runs in each of a learner's three sets (default: the paper's; 250 optimal, 1000 adaptive, 200 others).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub runs: Option<usize>,
    /// The share correct over the last 40 trials at which a run stops.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P", default_value_t = Self::default().stop_at))]
    pub stop_at: f64,
    /// The size of the screen on which the data's stimuli lie.
    #[cfg_attr(feature = "clap", arg(long, value_name = "WIDTHxHEIGHT", default_value = "832x624"))]
    #[cfg_attr(feature = "clap", arg(value_parser = parse_size, requires = "files"))]
    pub screen: (f64, f64),
    /// Treat each combination of these columns as a path of its own, as when a subject learned several structures.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,...", value_delimiter = ',', requires = "files"))]
    pub block: Vec<String>,
    /// The seed of everything random.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().seed))]
    pub seed: u64,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
}

impl Default for TrajectoriesAnalysis {
    fn default() -> Self {
        let (learners, (set, block, input)) =
            (["optimal", "adaptive", "ALCOVE"].map(String::from).into(), Default::default());
        Self { learners, set, runs: None, stop_at: 0.8, screen: (832.0, 624.0), block, seed: DEFAULT_SEED, input }
    }
}

#[cfg(feature = "clap")]
fn parse_size(text: &str) -> Result<(f64, f64), &'static str> {
    let parsed =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    parsed.ok_or("a size has the form 832x624")
}

impl TrajectoriesAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        arm_core::Error::require(
            self.runs.is_none_or(|runs| (20..=100_000).contains(&runs)),
            "--runs",
            "from 20 to 100000",
        )?;
        let mut known = Vec::<Known>::new();
        for name in &self.learners {
            let named = Known::named(name, &self.set, session.catalogue)?;
            // The paper's simulations read ALCOVE's bound in the paper's way too.
            let contours =
                Vec::from_iter(named.iter().filter_map(Known::contour).filter(|_| self.input.files.is_empty()));
            let named = named.into_iter().chain(contours);
            known.extend(Vec::from_iter(named.filter(|new| known.iter().all(|it| it.to_string() != new.to_string()))));
        }
        let learners: Vec<_> = known.iter().map(|learner| learner as &dyn Simulator).collect();
        let plan =
            Plan { learners: &learners, runs: self.runs, criterion: Criterion::new(self.stop_at)?, seed: self.seed };
        let cost = |size: Size| {
            known.iter().fold(Cost::default(), |sum, it| sum + size.paths(it, plan.runs.unwrap_or(it.runs())))
        };
        if self.input.files.is_empty() {
            let task = Task::paper(Structure::CS1, 0.0, self.seed)?;
            check_values(&[&known[..], &Replication::others(&self.set)].concat(), &self.set, &task)?;
            let mut budget = Budget::new("ask for fewer --runs");
            budget.add(Structure::ALL.len(), cost(Size::of(&task.subject()?)), || "simulating one structure".into())?;
            session.adopt(&budget)?;
            let observer = session.observer;
            observer.begin("Simulating", Replication::CASES);
            let replication = Replication::new(&plan, &self.set, || observer.advance(1))?;
            let groups = replication.analysis.groups();
            return Ok(Findings::Replication(replication, groups));
        }
        let screen = Screen::new(self.screen.0, self.screen.1)?;
        let data = self.input.read_choices([&BOUND_COLUMNS.map(String::from)[..], &self.block].concat(), session)?;
        let test = |subject: &Subject, block: &Block| {
            let (task, path) = Task::observed(subject, &block.trials, screen)?;
            check_values(&known, &self.set, &task)?;
            let name = if self.block.is_empty() {
                subject.name().into()
            } else {
                format!("{}/{}", subject.name(), block.name)
            };
            Ok((Case::observed(name, task, &path, &plan)?, path, block.name.clone()))
        };
        let blocking = |_: &Subject| Blocking { columns: self.block.clone(), size: None };
        // A set of runs keeps every thread busy.
        session.takes_turns = true;
        let tests = PathTests::of_subjects(
            session.each_block("Simulating", &data.subjects, blocking, cost, test)?,
            plan.criterion,
        );
        let groups = tests.groups();
        Ok(Findings::Paths(tests, groups))
    }
}
