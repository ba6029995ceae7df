//! The race over all of a subject's trials, with a trial in each lane.

use arm_core::decision::{Density, Elapsed, lapse_density, lapse_survival, with_lapses};
use arm_core::{Lapses, Outcome, Race};
use arm_std::model::{Condition, RaceLayout};
use arm_std::{Extensions, Subject};

use super::extended_race::ScoreExtended;
use super::race_ranges::race_ranges;
use super::{Evidence, Range};
use crate::vector::{Column, Job, Vector, column, zeros};
use crate::{Error, Result, Settings, VectorLevel};

/// The second stage of a likelihood: the race with lapses, given any evidence.
#[derive(Clone, Debug)]
pub struct RaceStage {
    ranges: Vec<Range>,
    layout: RaceLayout,
    /// Whether there is no extension and every choice has a time, which has a faster loop.
    plain: bool,
    level: VectorLevel,
    responses: Responses,
    pointwise: Column,
}

/// A subject's outcomes, as columns over the trials.
#[derive(Clone, Debug)]
pub(super) struct Responses {
    pub categories: usize,
    pub trials: usize,
    pub lapse: f64,
    /// The response time or deadline; 0 where the trial is not scored, and -1 for a choice without a time.
    pub time: Column,
    /// The category chosen; one past the last after a time-out.
    pub choice: Column,
    /// The outcome's density, had the trial been a lapse.
    pub lapsed: Column,
    pub baseline_level: Column,
    pub threshold_level: Column,
    pub non_decision_level: Column,
}

impl Responses {
    fn new(subject: &Subject, layout: &RaceLayout, lapse: f64) -> Result<Self> {
        let (categories, trials) = (subject.categories(), subject.len());
        let row = |outcome| match outcome {
            Outcome::Response { choice, time } if layout.timed => {
                Ok([time, choice as f64, lapse_density(time, categories)])
            }
            Outcome::Response { choice, .. } | Outcome::Choice(choice) => {
                Ok([-1.0, choice as f64, 1.0 / categories as f64])
            }
            Outcome::TimedOut { deadline } if layout.timed => {
                Ok([deadline, categories as f64, lapse_survival(deadline)])
            }
            Outcome::TimedOut { .. } => {
                Err(Error::Invalid("time-outs cannot be scored without response times; leave out the deadline".into()))
            }
            Outcome::Missing => Ok([0.0, 0.0, 1.0]),
        };
        let rows = subject.records().iter().map(|record| row(record.outcome)).collect::<Result<Vec<_>>>()?;
        let [time, choice, lapsed] = [0, 1, 2].map(|index| column(rows.iter().map(|row| row[index]), 0.0));
        let levels = |condition: &Condition| column((0..trials).map(|trial| condition.level(trial) as f64), 0.0);
        let [baseline_level, threshold_level, non_decision_level] =
            [&layout.baseline, &layout.threshold, &layout.non_decision].map(levels);
        Ok(Self {
            categories,
            trials,
            lapse,
            time,
            choice,
            lapsed,
            baseline_level,
            threshold_level,
            non_decision_level,
        })
    }
}

impl RaceStage {
    /// Prepares `subject`'s responses. With `has_baseline`, a parameter is added to all evidence.
    pub fn new(subject: &Subject, has_baseline: bool, settings: &Settings) -> Result<Self> {
        Self::extended(subject, has_baseline, &Extensions::default(), settings)
    }

    /// As [`RaceStage::new`], with extensions.
    pub fn extended(
        subject: &Subject,
        has_baseline: bool,
        extensions: &Extensions,
        settings: &Settings,
    ) -> Result<Self> {
        Lapses::new(Race::new(1.0, 0.0)?, settings.lapse)?;
        if subject.categories() < 2 {
            return Err(Error::Invalid("a race needs at least two categories".into()));
        }
        let layout = RaceLayout::new(subject, has_baseline, extensions)?;
        let responses = Responses::new(subject, &layout, settings.lapse)?;
        Ok(Self {
            ranges: race_ranges(subject, &layout, settings.lapse),
            plain: layout.timed && extensions.base().is_none() && responses.time.iter().all(|&time| time >= 0.0),
            layout,
            level: settings.level,
            responses,
            pointwise: zeros(subject.len()),
        })
    }

    /// The stage's parameters, with their default search ranges.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// The log-likelihood of all responses, given a value for each of [`RaceStage::ranges`].
    pub fn log_likelihood(&mut self, evidence: &Evidence, values: &[f64]) -> Result<f64> {
        let Self { responses, layout, pointwise, .. } = self;
        arm_core::Error::require_length("the values", self.ranges.len(), values.len())?;
        arm_core::Error::require_length(
            "the evidence",
            responses.categories * responses.time.len(),
            evidence.values.len(),
        )?;
        self.ranges.iter().zip(values).try_for_each(|(range, &value)| range.check(value))?;
        let (baseline, threshold, non_decision) = match (self.plain, values) {
            (true, &[baseline, threshold, non_decision]) => (baseline, threshold, non_decision),
            (true, &[threshold, non_decision]) => (0.0, threshold, non_decision),
            _ => {
                let (values, thresholds) = (layout.by_role(values)?, layout.responses);
                return Ok(self.level.run::<2, _>(ScoreExtended {
                    responses,
                    evidence,
                    values,
                    thresholds,
                    pointwise,
                })?);
            }
        };
        Ok(self.level.run::<2, _>(Score { responses, evidence, baseline, threshold, non_decision, pointwise }))
    }

    /// Each trial's share of the last log-likelihood; 0 for a trial that is not scored.
    pub fn pointwise(&self) -> &[f64] {
        &self.pointwise[..self.responses.trials]
    }

    /// What is added to all evidence on a trial under these values.
    pub fn baseline(&self, values: &[f64], trial: usize) -> f64 {
        self.layout.by_role(values).map_or(0.0, |values| values.baselines[self.layout.baseline.level(trial)])
    }
}

/// The plain race: scores every trial into `pointwise`, and returns the sum.
struct Score<'a> {
    responses: &'a Responses,
    evidence: &'a Evidence,
    baseline: f64,
    threshold: f64,
    non_decision: f64,
    pointwise: &'a mut [f64],
}

impl Job for Score<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector>(self, v: V) -> f64 {
        let Self { responses, evidence, pointwise, .. } = self;
        let (zero, baseline, threshold) = (v.lit(0.0), v.lit(self.baseline), v.lit(self.threshold));
        for start in (0..responses.trials).step_by(V::WIDTH) {
            let (time, choice) = (v.load(&responses.time, start), v.load(&responses.choice, start));
            let elapsed = Elapsed::new(time - v.lit(self.non_decision));
            // The chosen category's drift is carried along, and each step scores whichever of two was not chosen.
            let mut chosen = v.load(&evidence.values, start) + baseline;
            let mut others = Density::from_ln(zero);
            for category in 1..responses.categories {
                let drift = v.load(&evidence.values, category * evidence.stride + start) + baseline;
                let passed = choice.less(v.lit(category as f64));
                others = others.times(elapsed.survival(V::select(passed, drift, chosen), threshold));
                chosen = V::select(passed, chosen, drift);
            }
            let mut last = elapsed.density(chosen, threshold);
            let timed_out = v.lit((responses.categories - 1) as f64).less(choice);
            if V::any(timed_out) {
                last = Density::select(timed_out, elapsed.survival(chosen, threshold), last);
            }
            let log_likelihood = with_lapses(others.times(last), v.load(&responses.lapsed, start), responses.lapse);
            V::select(zero.less(time), log_likelihood, zero).store(pointwise, start);
        }
        total(pointwise)
    }
}

/// Eight running sums whatever the vector's width, so that every CPU adds in the same order.
#[inline(always)]
pub(super) fn total(pointwise: &[f64]) -> f64 {
    let mut sums = [0.0; 8];
    for chunk in pointwise.as_chunks::<8>().0 {
        for lane in 0..8 {
            sums[lane] += chunk[lane];
        }
    }
    sums.iter().sum()
}
