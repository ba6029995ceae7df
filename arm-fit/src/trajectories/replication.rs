//! The paper's simulations, and simulated subjects tested as the paper tested people.

use arm_core::Variant;
use arm_std::trajectory::curves::{Curves, figure_1};
use arm_std::trajectory::{INITIAL_SLOPES, Structure, Task};
use arm_std::{Arm, Values, stream};
use rand::RngExt;

use super::{Case, Known, PathTests, Plan, Simulator, Test, Trajectory, family, simulate};
use crate::Result;
use arm_std::learners::alcove::{PARAMETER_SETS, Tracked};
use arm_std::statistics::{mean, percentile};

/// The initial bound, counted from 1, from which every learner is run.
const COMMON_START: usize = 3;
/// The simulated subjects of each kind, for each structure.
const SUBJECTS: usize = 12;
const FIGURE_1_RUNS: usize = 250;

/// The mean distance moved after an error, as the paper reports it.
pub const PAPER_STEP_SIZES: [(&str, f64); 4] =
    [("people", 138.6), ("optimal", 52.7), ("ALCOVE-contour", 13.6), ("adaptive", 8.9)];

/// The name of a structure with an initial bound, counted from 1: `CS1-INI4`, say.
pub fn case_name(structure: Structure, start: usize) -> String {
    format!("{structure}-INI{start}")
}

/// What the paper simulated, and more.
#[derive(Clone, Debug, PartialEq)]
pub struct Replication {
    /// Figure 1.
    pub curves: Vec<Curves>,
    /// Every learner on each structure from INI3; the optimal learner also from the other initial bounds, and the
    /// adaptive one on CS3 from INI4. The trajectories are 48 simulated subjects of each learner, of each of ARM's ten
    /// variants, of the two proposed learners and of the jumper, all from INI3 and stopped at the criterion.
    pub analysis: PathTests,
    /// For each of ALCOVE's parameter sets, the larger attention after 200 trials: its median and its maximum over 200
    /// runs.
    pub attention: Vec<[f64; 2]>,
}

impl Replication {
    /// The number of cases.
    pub const CASES: usize = 16;

    /// The kinds of subject that are simulated beside the plan's learners.
    pub(crate) fn others(values: &Values) -> Vec<Known> {
        let variant = |it| Known::Model(Arm::new(it).extended(Default::default()).into(), values.clone());
        Variant::TEN.into_iter().map(variant).chain(Known::PROPOSED).chain([Known::Jumper]).collect()
    }

    /// Runs the study, with `values` in place of ARM's typical ones. `finished` is called as each case ends.
    pub fn new(plan: &Plan<'_>, values: &Values, finished: impl Fn() + Sync) -> Result<Self> {
        let others = Self::others(values);
        let designs: Vec<_> = Structure::ALL.into_iter().flat_map(|cs| (1..=4).map(move |start| (cs, start))).collect();
        let case = |&(structure, start): &(Structure, usize)| {
            let name = case_name(structure, start);
            let is_run = |learner: &&dyn Simulator| match learner.to_string() {
                _ if start == COMMON_START => true,
                learner if learner == Known::Adaptive.to_string() => (structure, start) == (Structure::CS3, 4),
                learner => learner == Known::Optimal.to_string(),
            };
            let learners: Vec<_> = plan.learners.iter().copied().filter(is_run).collect();
            let task = Task::paper(structure, INITIAL_SLOPES[start - 1], plan.seed)?;
            let plan = Plan { learners: &learners, seed: stream(plan.seed, &name).random(), ..*plan };
            Case::new(name, task, Some(plan.criterion), &plan).inspect(|_| finished())
        };
        let cases = designs.iter().map(case).collect::<Result<Vec<_>>>()?;
        let common: Vec<_> = (0..cases.len()).filter(|&case| designs[case].1 == COMMON_START).collect();

        let is_new =
            |other: &&dyn Simulator| plan.learners.iter().all(|learner| learner.to_string() != other.to_string());
        let mut trajectories = vec![];
        for kind in plan.learners.iter().copied().chain(others.iter().map(|other| other as _).filter(is_new)) {
            for &case in &common {
                let Case { name, task, stop, .. } = &cases[case];
                let paths = simulate(task, kind, *stop, SUBJECTS, plan.seed, &format!("subjects {name}"))?;
                trajectories.extend((1..).zip(paths).map(|(number, path)| Trajectory {
                    name: format!("simulated-{kind}-{name}-{number}"),
                    group: kind.to_string(),
                    structure: designs[case].0.to_string(),
                    case,
                    path,
                }));
            }
        }
        let tasks: Vec<_> = common.iter().map(|&case| &cases[case].task).collect();
        let attention =
            (1..=PARAMETER_SETS.len()).map(|set| attention(&tasks, set, plan.seed)).collect::<Result<_>>()?;
        let analysis = PathTests { cases, trajectories, criterion: plan.criterion };
        Ok(Self { curves: figure_1(FIGURE_1_RUNS, plan.seed)?, analysis, attention })
    }

    /// The mean step size of the learners of this [`family`], on the tasks that the paper gave them.
    pub fn step_size(&self, name: &str) -> Option<f64> {
        mean(self.paper_tests(name).filter_map(|test| test.step_size))
    }

    /// The same for the steps of their [mean paths](super::Region::mean_path_step).
    pub fn mean_path_step(&self, name: &str) -> Option<f64> {
        mean(self.paper_tests(name).filter_map(|test| test.region.mean_path_step()))
    }

    fn paper_tests(&self, name: &str) -> impl Iterator<Item = &Test> {
        let is_paper_s =
            move |case: &&Case| name != Known::Adaptive.to_string() || case.name == case_name(Structure::CS3, 3);
        let tests = self.analysis.cases.iter().filter(is_paper_s).flat_map(|case| &case.tests);
        tests.filter(move |test| [family(&test.learner), &test.learner].contains(&name))
    }
}

fn attention(tasks: &[&Task], set: usize, seed: u64) -> Result<[f64; 2]> {
    let (mut rng, mut greatest) = (stream(seed, "attention"), vec![]);
    for task in tasks.iter().cycle().take(Known::Alcove(set).runs()) {
        let mut learner = Tracked::paper(task, set)?;
        task.run(&mut learner, None, &mut rng)?;
        greatest.push(learner.network().attention().iter().copied().fold(0.0, f64::max));
    }
    Ok([50, 100].map(|percent| percentile(greatest.iter().copied(), percent).unwrap_or(0.0)))
}
