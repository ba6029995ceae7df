//! Posterior predictive checks of a group, in each cell of its design.

use arm_core::Outcome;
use arm_core::bound::Normal;
use arm_std::Subject;
use arm_std::statistics::{mean, quantile, quantiles, variance};
use serde::{Deserialize, Serialize};

/// What is checked: the share of responses that are correct, quantiles of their times, and the share of time-outs.
const STATISTICS: [&str; 6] =
    ["accuracy", "correct_rt_q10", "correct_rt_q50", "correct_rt_q90", "error_rt_q50", "timed_out"];

/// One statistic in one cell, as a mean over the subjects who have it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupCheck {
    /// The cell, as in `group old, phase test`; empty if the trials are not divided.
    pub cell: String,
    /// What is measured.
    pub statistic: String,
    /// What the subjects did.
    pub observed: f64,
    /// The mean and SD of what they do in replicates, each from one draw of the posterior.
    pub predicted: (f64, f64),
    /// The chance of a replicate as far from that mean, times the number of checks (Bonferroni), and at most 1.
    pub p: f64,
}

impl GroupCheck {
    /// Whether the model misfits here.
    pub fn fails(&self) -> bool {
        self.p < 0.05
    }
}

/// One subject's statistics in one cell: the observed ones, and then each replicate's.
pub(super) struct Measured {
    cell: String,
    trials: Vec<usize>,
    rows: Vec<[Option<f64>; STATISTICS.len()]>,
}

impl Measured {
    /// Nothing yet, for each of the subject's cells.
    pub fn cells(subject: &Subject, by: &[String]) -> Vec<Self> {
        subject.cells(by).into_iter().map(|(cell, trials)| Self { cell, trials, rows: vec![] }).collect()
    }

    pub fn add(&mut self, subject: &Subject, outcomes: &[Outcome<f64>]) {
        let judged = self
            .trials
            .iter()
            .filter_map(|&it| Some((outcomes[it].choice()? == subject.records()[it].category?, outcomes[it].time())));
        let judged = Vec::from_iter(judged);
        let times = |correct: bool| judged.iter().filter(move |it| it.0 == correct).filter_map(|it| it.1);
        let [fast, middle, slow] = quantiles(times(true), [0.1, 0.5, 0.9]).map_or([None; 3], |all| all.map(Some));
        let limited =
            self.trials.iter().filter(|&&it| subject.records()[it].deadline.is_some() && outcomes[it].is_scored());
        let late = mean(limited.map(|&it| f64::from(outcomes[it].choice().is_none())));
        self.rows.push([
            mean(judged.iter().map(|it| f64::from(it.0))),
            fast,
            middle,
            slow,
            quantile(times(false), 0.5),
            late,
        ]);
    }
}

/// The checks of all subjects' cells.
pub(super) fn checks(mut all: Vec<Measured>) -> Vec<GroupCheck> {
    all.sort_by(|a, b| a.cell.cmp(&b.cell));
    let mut checks = vec![];
    for subjects in all.chunk_by(|a, b| a.cell == b.cell) {
        checks.extend(STATISTICS.iter().enumerate().filter_map(|(place, &statistic)| {
            // Subjects differ, so a replicate is compared with the data of just those who have the statistic in both.
            let gap =
                |row: usize| mean(subjects.iter().filter_map(|it| Some(it.rows[row][place]? - it.rows[0][place]?)));
            let gaps = Vec::from_iter((1..subjects[0].rows.len()).filter_map(gap));
            let (gap, sd) = (mean(gaps.iter().copied())?, variance(&gaps).filter(|&it| it > 0.0)?.sqrt());
            let observed = mean(subjects.iter().filter_map(|it| it.rows[0][place]))?;
            let (cell, p) = (subjects[0].cell.clone(), 2.0 * Normal::at(-gap.abs() / sd).cdf());
            Some(GroupCheck { cell, statistic: statistic.into(), observed, predicted: (observed + gap, sd), p })
        }));
    }
    let count = checks.len() as f64;
    checks.iter_mut().for_each(|check| check.p = (check.p * count).min(1.0));
    checks
}
