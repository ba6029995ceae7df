//! Whether steps shrink faster than the gradient does.

use std::collections::BTreeMap;

use arm_core::bound::Place;
use arm_std::trajectory::{Move, Path, Task};

use crate::compare::TTest;
use arm_std::statistics::{mean, slope};

/// The paper's greatest fall in error.
const GREATEST_FALL: f64 = 0.6;
/// The distance over which G is taken, as a share of the longest step: the paper's 5 units in 1,456.
const PROBE: f64 = 5.0 / 1456.0;
/// A smaller change of error over that distance is rounding: there is no gradient.
const LEVEL: f64 = 1e-12;
/// A smaller G is the paper's "no change in accuracy". C has no limit as G vanishes, and is at most about 600 with this.
const LEAST_FALL: f64 = 1e-3;
/// The least fall in 100 trials that counts as cooling.
const LEAST_COOLING: f64 = 0.1;
const BLOCKS: usize = 5;

/// One path's steps, measured against the error surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Steps {
    /// `C(n) = 0.6 S(n) / (1456 G(n))` for each move with |G| over .001, after the number of trials left in the path.
    pub statistics: Vec<(usize, f64)>,
    /// Whether G is positive, for each move with a gradient.
    pub downhill: Vec<bool>,
    /// The slope of `log(S / ‖∇error‖)` on trial, given three moves with a gradient.
    pub slope: Option<f64>,
}

impl Steps {
    /// Measures `path`.
    pub fn new(task: &Task, path: &Path) -> Self {
        let (space, mut statistics, mut downhill, mut ratios) = (task.space(), vec![], vec![], vec![]);
        let probe = PROBE * space.longest_step();
        for Move { trial, from, to } in path.moves().filter(|step| space.distance(step.from, step.to) > 1e-9 * probe) {
            let length = space.distance(from, to);
            // Ground beyond the end of a short move says nothing of it, so its own fall is scaled up (see note 6).
            let reach = probe.min(length);
            let [turn, shift] = space.step(from, to).map(|change| change * reach / length);
            let reached = Place { slope: from.slope + turn, intercept: from.intercept + shift };
            let fall = (task.error(from) - task.error(reached)) * probe / reach;
            if fall.abs() > LEVEL {
                downhill.push(fall > 0.0);
            }
            if fall.abs() > LEAST_FALL {
                statistics.push((path.len() - 1 - trial, GREATEST_FALL * length / (space.longest_step() * fall)));
            }
            let [by_slope, by_intercept] = task.gradient(from);
            let steepness = libm::hypot(by_slope, by_intercept);
            if steepness * probe > LEVEL {
                ratios.push((trial as f64, libm::log(length / steepness)));
            }
        }
        Self { statistics, downhill, slope: slope(&ratios) }
    }

    /// The share by which steps shrink against the gradient in 100 trials, at this slope; negative if they grow.
    pub fn cooling(slope: f64) -> f64 {
        -libm::expm1((100.0 * slope).min(700.0))
    }
}

/// A group's cooling, by the paper's statistics and by the regression that gives the verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Cooling {
    /// The mean of C over the moves that have one. It is positive if they tend to lead downhill.
    pub statistic: Option<TTest>,
    /// The share of moves that start downhill. Unlike the mean, a few long moves on gentle ground cannot decide it.
    pub downhill: Option<f64>,
    /// The mean of |C| in five blocks of trials, with the paths aligned on their ends (Figure 10).
    pub blocks: Option<[f64; BLOCKS]>,
    /// The blocks' linear trend; the square of its t is the paper's F.
    pub trend: Option<TTest>,
    /// The paths' mean [slope](Steps::slope).
    pub slope: Option<TTest>,
}

impl Cooling {
    /// Pools the paths' steps.
    pub fn new(paths: &[Steps]) -> Self {
        let all = || paths.iter().flat_map(|path| &path.statistics);
        let mut by_trial = BTreeMap::<usize, Vec<f64>>::new();
        all().for_each(|&(left, statistic)| by_trial.entry(left).or_default().push(statistic.abs()));
        let sizes: Vec<_> = by_trial.into_values().rev().filter_map(mean).collect();
        // The blocks are equal, so the earliest few trials may be left over.
        let (length, sizes) = (sizes.len() / BLOCKS, &sizes[sizes.len() % BLOCKS..]);
        let block = |block: usize| &sizes[block * length..][..length];
        let contrast =
            |index: usize| (0..BLOCKS).map(|number| (number as f64 - 2.0) * block(number)[index] / 10.0).sum();
        Self {
            statistic: TTest::new(&all().map(|pair| pair.1).collect::<Vec<_>>()),
            downhill: mean(paths.iter().flat_map(|path| &path.downhill).map(|&down| f64::from(down))),
            blocks: (length > 0)
                .then(|| std::array::from_fn(|number| block(number).iter().sum::<f64>() / length as f64)),
            trend: TTest::new(&(0..length).map(contrast).collect::<Vec<_>>()),
            slope: TTest::new(&paths.iter().filter_map(|path| path.slope).collect::<Vec<_>>()),
        }
    }

    /// The [cooling](Steps::cooling) of the mean slope, given two paths that have one.
    pub fn rate(&self) -> Option<f64> {
        self.slope.map(|slope| Steps::cooling(slope.mean))
    }

    /// The verdict, given two paths that have a slope: whether steps shrink by over 10% in 100 trials, with p < .05.
    pub fn cools(&self) -> Option<bool> {
        Some(self.rate()? > LEAST_COOLING && self.slope?.p < 0.05)
    }
}
