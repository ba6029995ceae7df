//! Whether a path could be a learner's.

use arm_std::trajectory::{Criterion, Path, Task};

use super::learners::measure_runs;
use super::{Region, Simulator, Steps, simulate};
use crate::Result;
use arm_std::statistics::{mean, percentile};

/// The paper flags a path if more than one of these shares of its moves end outside the region.
pub const PAPER_LIMITS: [f64; 2] = [0.05, 0.2];

/// The purpose of the third set of runs.
const THIRD: &str = "false alarms";

/// One learner on one task: its region, the limit that its own runs set, and how it moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    /// The learner's name.
    pub learner: String,
    /// The runs in each of the three sets.
    pub runs: usize,
    /// The region of the first set, whose runs do every trial.
    pub region: Region,
    /// The 95th percentile of the share of moves outside, in the second set.
    pub limit: f64,
    /// The share of the third set that is over the limit.
    pub false_alarms: f64,
    /// The share of the third set that is over each of [`PAPER_LIMITS`].
    pub paper_false_alarms: [f64; 2],
    /// The mean distance moved after an error, in the first set.
    pub step_size: Option<f64>,
    /// The share correct in the first set.
    pub accuracy: f64,
    /// The median trials to the stopping criterion in the first set, if half of its runs meet it.
    pub trials_to_criterion: Option<f64>,
    /// The [cooling](Steps::cooling) of the mean slope in the third set.
    pub cooling: Option<f64>,
    /// The first run of the third set.
    pub example: Path,
}

impl Test {
    /// Simulates three independent sets of `runs`. The second and third end at `stop`, as the paths to be tested did.
    /// Trials are counted to `criterion`, whether or not runs stop there.
    pub fn new(
        task: &Task,
        learner: &dyn Simulator,
        stop: Option<Criterion>,
        criterion: Criterion,
        runs: usize,
        seed: u64,
    ) -> Result<Self> {
        arm_core::Error::require(runs >= 20, "the number of runs", "at least 20")?;
        let first = simulate(task, learner, None, runs, seed, "region")?;
        let region = Region::new(task.space(), &first);
        let share = |path: &Path| region.share_outside(path).unwrap_or(0.0);
        let second = measure_runs(task, learner, stop, runs, seed, "limit", |path| share(&path))?;
        let limit = percentile(second, 95).unwrap_or(1.0);
        let measure = |path| (share(&path), Steps::new(task, &path).slope);
        let (outside, slopes): (Vec<_>, Vec<_>) =
            measure_runs(task, learner, stop, runs, seed, THIRD, measure)?.into_iter().unzip();
        let over = |limit: f64| outside.iter().filter(|&&share| share > limit).count() as f64 / runs as f64;
        let trials = |path: &Path| path.trials_to(criterion).map_or(f64::INFINITY, |count| count as f64);
        Ok(Self {
            learner: learner.to_string(),
            runs,
            limit,
            false_alarms: over(limit),
            paper_false_alarms: PAPER_LIMITS.map(over),
            step_size: mean(first.iter().filter_map(|path| path.step_size(task.space()))),
            accuracy: first.iter().map(Path::accuracy).sum::<f64>() / runs as f64,
            trials_to_criterion: percentile(first.iter().map(trials), 50).filter(|median| median.is_finite()),
            cooling: mean(slopes.into_iter().flatten()).map(Steps::cooling),
            example: simulate(task, learner, stop, 1, seed, THIRD)?.remove(0),
            region,
        })
    }

    /// The verdict: whether more of the moves of `path` end outside the region than the limit allows.
    pub fn violated_by(&self, path: &Path) -> bool {
        self.region.share_outside(path).is_some_and(|share| share > self.limit)
    }
}
