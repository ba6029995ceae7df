//! Paths tested against learners.

use arm_std::text::distinct;
use arm_std::trajectory::{Criterion, Path, Task};

use super::{Cooling, Difficulty, Simulator, Steps, Test};
use crate::Result;
use arm_std::statistics::{mean, percentile};

/// What to simulate.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The learners that paths are tested against.
    pub learners: &'a [&'a dyn Simulator],
    /// The runs in each set, in place of each learner's own number.
    pub runs: Option<usize>,
    /// The stopping criterion.
    pub criterion: Criterion,
    /// The seed.
    pub seed: u64,
}

/// A task, and the test of each learner on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The name of the task, or of the subject who did it.
    pub name: String,
    /// The task.
    pub task: Task,
    /// The criterion at which the runs that set the limits were stopped.
    pub stop: Option<Criterion>,
    /// The tests.
    pub tests: Vec<Test>,
}

impl Case {
    /// Simulates each of the plan's learners on `task`. They take turns, so that only one set of runs is held at once.
    pub fn new(name: String, task: Task, stop: Option<Criterion>, plan: &Plan<'_>) -> Result<Self> {
        let test = |&learner: &&dyn Simulator| {
            Test::new(&task, learner, stop, plan.criterion, plan.runs.unwrap_or(learner.runs()), plan.seed)
        };
        let tests = plan.learners.iter().map(test).collect::<Result<_>>()?;
        Ok(Self { name, task, stop, tests })
    }

    /// The case of a subject who took `path`. If it ends on the trial that first met the criterion, so do the runs.
    pub fn observed(name: String, task: Task, path: &Path, plan: &Plan<'_>) -> Result<Self> {
        Self::new(name, task, Some(plan.criterion).filter(|&rule| path.trials_to(rule) == Some(path.len())), plan)
    }

    /// The test of the learner of this name.
    pub fn test(&self, learner: &str) -> Option<&Test> {
        self.tests.iter().find(|test| test.learner == learner)
    }
}

/// A path to be tested.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// The subject's name.
    pub name: String,
    /// The group with which it is summarised.
    pub group: String,
    /// The name of its category structure.
    pub structure: String,
    /// Its task, as an index into [`PathTests::cases`].
    pub case: usize,
    /// The path.
    pub path: Path,
}

/// A summary of some trajectories.
#[derive(Clone, Debug, PartialEq)]
pub struct PathGroup {
    /// Its name.
    pub name: String,
    /// The number of trajectories.
    pub size: usize,
    /// How many of them never move, and so cannot be tested.
    pub unmoved: usize,
    /// Their mean share correct.
    pub accuracy: f64,
    /// The median trials to criterion among those that met it.
    pub trials_to_criterion: Option<f64>,
    /// The same for each structure.
    pub difficulty: Difficulty,
    /// Their mean distance moved after an error.
    pub step_size: Option<f64>,
    /// For each learner, its name and the share that violate it, of the trajectories that move.
    pub violations: Vec<(String, f64)>,
    /// Their cooling.
    pub cooling: Cooling,
}

/// Trajectories, and the cases that they are tested in.
#[derive(Clone, Debug, PartialEq)]
pub struct PathTests {
    /// The tasks and their tests.
    pub cases: Vec<Case>,
    /// The paths.
    pub trajectories: Vec<Trajectory>,
    /// The criterion to which trials are counted.
    pub criterion: Criterion,
}

impl PathTests {
    /// The analysis of subjects who each have a case of their own, as one group. Each comes with its structure's name.
    pub fn of_subjects(subjects: Vec<(Case, Path, String)>, criterion: Criterion) -> Self {
        let split = |(index, (case, path, structure)): (usize, (Case, Path, String))| {
            (Trajectory { name: case.name.clone(), group: "subjects".into(), structure, case: index, path }, case)
        };
        let (trajectories, cases) = subjects.into_iter().enumerate().map(split).unzip();
        Self { cases, trajectories, criterion }
    }

    /// The learners that are tested in any case.
    pub fn learners(&self) -> Vec<&str> {
        distinct(self.cases.iter().flat_map(|case| &case.tests).map(|test| test.learner.as_str()))
    }

    /// One learner's tests, over all cases.
    pub fn tests<'a>(&'a self, learner: &'a str) -> impl Iterator<Item = &'a Test> + Clone {
        self.cases.iter().filter_map(move |case| case.test(learner))
    }

    /// A summary of each group.
    pub fn groups(&self) -> Vec<PathGroup> {
        let group = |name: &str| {
            let members = self.trajectories.iter().filter(|one| one.group == name);
            let own = members.clone().map(|one| (&self.cases[one.case], &one.path));
            let moving = own.clone().filter(|(_, path)| path.moves().next().is_some());
            let violations = self.learners().into_iter().filter_map(|learner| {
                let verdicts =
                    moving.clone().filter_map(|(case, path)| Some(f64::from(case.test(learner)?.violated_by(path))));
                Some((learner.to_owned(), mean(verdicts)?))
            });
            let trials =
                Vec::from_iter(members.map(|one| (one.structure.as_str(), one.path.trials_to(self.criterion))));
            PathGroup {
                name: name.into(),
                size: own.clone().count(),
                unmoved: own.clone().count() - moving.clone().count(),
                accuracy: mean(own.clone().map(|(_, path)| path.accuracy())).unwrap_or(0.0),
                trials_to_criterion: percentile(trials.iter().filter_map(|path| Some(path.1? as f64)), 50),
                difficulty: Difficulty::new(&trials),
                step_size: mean(own.clone().filter_map(|(case, path)| path.step_size(case.task.space()))),
                violations: violations.collect(),
                cooling: Cooling::new(&own.map(|(case, path)| Steps::new(&case.task, path)).collect::<Vec<_>>()),
            }
        };
        distinct(self.trajectories.iter().map(|one| one.group.as_str())).into_iter().map(group).collect()
    }
}
