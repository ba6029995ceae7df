//! The race over all of a subject's trials, with a trial in each lane.

use arm_core::decision::{Density, Elapsed, lapse_density, lapse_survival, with_lapses};
use arm_core::{Lapses, Outcome, Parameter, Race};
use arm_std::Subject;

use super::{Evidence, Range};
use crate::vector::{Column, Job, Vector, column, zeros};
use crate::{Error, Result, Settings, VectorLevel};

/// The second stage of a likelihood: the race with lapses, given any evidence.
#[derive(Clone, Debug)]
pub struct RaceStage {
    ranges: Vec<Range>,
    has_baseline: bool,
    lapse: f64,
    level: VectorLevel,
    categories: usize,
    trials: usize,
    /// The response time or deadline; 0 where the trial is not scored.
    time: Column,
    /// The category chosen; one past the last after a time-out.
    choice: Column,
    /// The outcome's density, had the trial been a lapse.
    lapsed: Column,
    pointwise: Column,
}

impl RaceStage {
    /// Prepares `subject`'s responses. With `has_baseline`, a parameter is added to all evidence.
    pub fn new(subject: &Subject, has_baseline: bool, settings: &Settings) -> Result<Self> {
        Lapses::new(Race::new(1.0, 0.0)?, settings.lapse)?;
        let categories = subject.categories();
        if categories < 2 {
            return Err(Error::Invalid("a race needs at least two categories".into()));
        }
        let row = |outcome| match outcome {
            Outcome::Response { choice, time } => Ok([time, choice as f64, lapse_density(time, categories)]),
            Outcome::TimedOut { deadline } => Ok([deadline, categories as f64, lapse_survival(deadline)]),
            Outcome::Choice(_) => Err(Error::Invalid("the race needs response times".into())),
            Outcome::Missing => Ok([0.0, 0.0, 1.0]),
        };
        let rows = subject.records().iter().map(|record| row(record.outcome)).collect::<Result<Vec<_>>>()?;
        let [time, choice, lapsed] = [0, 1, 2].map(|index| column(rows.iter().map(|row| row[index]), 0.0));

        let baseline = Range::of(Parameter::Baseline, 0.0, 20.0).logarithmic_from(-1.0).plausible(0.0, 3.0);
        let threshold = Range::of(Parameter::Threshold, 0.05, 20.0).logarithmic().plausible(0.5, 4.0);
        let ranges =
            has_baseline.then_some(baseline).into_iter().chain([threshold, non_decision(subject, settings.lapse)]);
        let (lapse, level, trials) = (settings.lapse, settings.level, subject.len());
        Ok(Self {
            ranges: ranges.collect(),
            has_baseline,
            lapse,
            level,
            categories,
            trials,
            time,
            choice,
            lapsed,
            pointwise: zeros(trials),
        })
    }

    /// The stage's parameters, with their default search ranges.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// The log-likelihood of all responses, given a value for each of [`RaceStage::ranges`].
    pub fn log_likelihood(&mut self, evidence: &Evidence, values: &[f64]) -> Result<f64> {
        arm_core::Error::require_length("the values", self.ranges.len(), values.len())?;
        arm_core::Error::require_length("the evidence", self.categories * self.time.len(), evidence.values.len())?;
        self.ranges.iter().zip(values).try_for_each(|(range, &value)| range.check(value))?;
        let (baseline, threshold, non_decision) =
            (self.baseline(values), values[values.len() - 2], values[values.len() - 1]);
        Ok(self.level.run::<2, _>(Score { stage: self, evidence, baseline, threshold, non_decision }))
    }

    /// Each trial's share of the last log-likelihood; 0 for a trial that is not scored.
    pub fn pointwise(&self) -> &[f64] {
        &self.pointwise[..self.trials]
    }

    /// What is added to all evidence under these values.
    pub fn baseline(&self, values: &[f64]) -> f64 {
        if self.has_baseline { values[0] } else { 0.0 }
    }
}

/// From 0 to the median response time; with no lapses to explain faster responses, to just below the least.
fn non_decision(subject: &Subject, lapse: f64) -> Range {
    let mut times: Vec<_> = subject.records().iter().filter_map(|record| record.outcome.time()).collect();
    times.sort_by(f64::total_cmp);
    let limit = match times.len() {
        0 => 0.0,
        _ if lapse == 0.0 => times[0] * (1.0 - 1e-9),
        count => times[(count - 1) / 2].midpoint(times[count / 2]),
    };
    Range::of(Parameter::NonDecision, 0.0, limit).plausible(0.0, 0.7 * limit)
}

struct Score<'a> {
    stage: &'a mut RaceStage,
    evidence: &'a Evidence,
    baseline: f64,
    threshold: f64,
    non_decision: f64,
}

impl Job for Score<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector>(self, v: V) -> f64 {
        let Self { stage, evidence, .. } = self;
        let (zero, baseline, threshold) = (v.lit(0.0), v.lit(self.baseline), v.lit(self.threshold));
        for start in (0..stage.trials).step_by(V::WIDTH) {
            let (time, choice) = (v.load(&stage.time, start), v.load(&stage.choice, start));
            let elapsed = Elapsed::new(time - v.lit(self.non_decision));
            // The chosen category's drift is carried along, and each step scores whichever of two was not chosen.
            let mut chosen = v.load(&evidence.values, start) + baseline;
            let mut others = Density::from_ln(zero);
            for category in 1..stage.categories {
                let drift = v.load(&evidence.values, category * evidence.stride + start) + baseline;
                let passed = choice.less(v.lit(category as f64));
                others = others.times(elapsed.survival(V::select(passed, drift, chosen), threshold));
                chosen = V::select(passed, chosen, drift);
            }
            let mut last = elapsed.density(chosen, threshold);
            let timed_out = v.lit((stage.categories - 1) as f64).less(choice);
            if V::any(timed_out) {
                last = Density::select(timed_out, elapsed.survival(chosen, threshold), last);
            }
            let log_likelihood = with_lapses(others.times(last), v.load(&stage.lapsed, start), stage.lapse);
            V::select(zero.less(time), log_likelihood, zero).store(&mut stage.pointwise, start);
        }
        // Eight running sums whatever the vector's width, so that every CPU adds in the same order.
        let mut sums = [0.0; 8];
        for chunk in stage.pointwise.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += chunk[lane];
            }
        }
        sums.iter().sum()
    }
}
