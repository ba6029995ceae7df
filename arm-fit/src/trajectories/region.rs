//! Where a learner's paths go.

use arm_core::bound::Place;
use arm_std::trajectory::{Path, Space};
use rayon::prelude::*;

use arm_std::statistics::{mean, variance};

/// The degrees of slope that share a span of areas.
const SLOPE_BIN: f64 = 5.0;

/// One piece of a region, in the coordinates of [`Space::chart`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The least and greatest slope, or the trial less and plus a half.
    pub across: (f64, f64),
    /// The least and greatest area, or criterion.
    pub up: (f64, f64),
}

/// A 95% confidence region: for each 5 degrees of slope, the span of areas that the most typical runs visit. On an axis
/// it is the span of their criteria on each trial.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    space: Space,
    spans: Vec<Option<(f64, f64)>>,
    mean_path_step: Option<f64>,
}

impl Region {
    /// The region of these runs, less the 5% that stray most from the mean path.
    pub fn new(space: Space, runs: &[Path]) -> Self {
        let mean_path = mean_path(space, runs);
        let mut ranked: Vec<_> = deviations(space, runs, &mean_path).into_iter().zip(runs).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut region = Self { space, spans: vec![], mean_path_step: step(space, runs, &mean_path) };
        for (_, run) in &ranked[..runs.len() - runs.len() / 20] {
            for (trial, &place) in run.places().iter().enumerate() {
                if space.dimensions() == 2 && trial > 0 && place == run.places()[trial - 1] {
                    continue;
                }
                let (bin, height) = region.locate(trial, place);
                region.spans.resize(region.spans.len().max(bin + 1), None);
                let span = region.spans[bin].get_or_insert((height, height));
                *span = (span.0.min(height), span.1.max(height));
            }
        }
        region
    }

    fn locate(&self, trial: usize, place: Place) -> (usize, f64) {
        let (across, up) = self.space.chart(trial, place);
        (if self.space.dimensions() == 2 { (across / SLOPE_BIN) as usize } else { trial }, up)
    }

    /// Whether `place`, as the bound in force on `trial`, is in the region.
    pub fn contains(&self, trial: usize, place: Place) -> bool {
        let (bin, height) = self.locate(trial, place);
        self.spans.get(bin).copied().flatten().is_some_and(|(low, high)| (low..=high).contains(&height))
    }

    /// The share of the moves of `path` that end outside the region, if it moves.
    pub fn share_outside(&self, path: &Path) -> Option<f64> {
        mean(path.moves().map(|step| f64::from(!self.contains(step.trial + 1, step.to))))
    }

    /// The length of the runs' mean path, over a run's mean number of errors. Steps that go back and forth cancel in
    /// it, and the more so the more runs there are.
    pub fn mean_path_step(&self) -> Option<f64> {
        self.mean_path_step
    }

    /// Its pieces, from left to right.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let (start, width) = if self.space.dimensions() == 2 { (0.0, SLOPE_BIN) } else { (0.5, 1.0) };
        self.spans.iter().enumerate().filter_map(move |(bin, span)| {
            let left = start + width * bin as f64;
            Some(Span { across: (left, left + width), up: (*span)? })
        })
    }
}

/// The mean bound on each trial that all the runs have.
fn mean_path(space: Space, runs: &[Path]) -> Vec<Place> {
    let trials = runs.iter().map(Path::len).min().unwrap_or(0);
    (0..trials).into_par_iter().map(|trial| space.mean(runs.iter().map(|run| run.places()[trial]))).collect()
}

fn step(space: Space, runs: &[Path], mean_path: &[Place]) -> Option<f64> {
    let steps = mean_path.windows(2).map(|pair| space.distance(pair[0], pair[1]));
    let errors = |run: &Path| run.correct()[..steps.len()].iter().filter(|&&correct| !correct).count() as f64;
    let errors = mean(runs.iter().map(errors)).filter(|&errors| errors > 0.0)?;
    Some(steps.sum::<f64>() / errors)
}

/// Each run's distance from the mean path, standardised over runs and summed over trials.
fn deviations(space: Space, runs: &[Path], mean_path: &[Place]) -> Vec<f64> {
    let standard = |(trial, &centre): (usize, &Place)| {
        let distances: Vec<_> = runs.iter().map(|run| space.distance(centre, run.places()[trial])).collect();
        let (mean, sd) = (mean(distances.iter().copied())?, variance(&distances)?.sqrt());
        (sd > 1e-9 * mean).then_some((trial, centre, mean, sd))
    };
    let standards: Vec<_> = mean_path.par_iter().enumerate().filter_map(standard).collect();
    let deviation = |run: &Path| {
        let score = |&(trial, centre, mean, sd): &(usize, _, f64, f64)| {
            (space.distance(centre, run.places()[trial]) - mean) / sd
        };
        standards.iter().map(score).fold(0.0, |sum, score| sum + score)
    };
    runs.par_iter().map(deviation).collect()
}
