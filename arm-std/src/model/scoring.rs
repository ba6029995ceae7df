//! Scoring responses with a trial in each lane, by any decision rule.

use arm_core::rules::{Density, lapse_probability, with_lapses};
use arm_core::{Error, Outcome};

use super::evidence::activation;
use super::{Course, Evidence, Schedule};
use crate::VectorLevel;
use crate::vector::{Column, Vector, column, on_vectors};

/// A subject's outcomes, as columns over the trials.
#[derive(Clone, Debug)]
pub struct Responses {
    categories: usize,
    trials: usize,
    lapse: f64,
    /// The least activation.
    floor: f64,
    level: VectorLevel,
    /// The response time or deadline; 0 where the trial is not scored, and -1 for a choice without a time.
    time: Column,
    /// The category chosen; one past the last after a time-out.
    choice: Column,
    /// The outcome's probability, had the trial been a lapse.
    lapsed: Column,
}

impl Responses {
    pub(super) fn new(
        outcomes: &[Outcome<f64>],
        categories: usize,
        lapse: f64,
        floor: f64,
        level: VectorLevel,
    ) -> Self {
        let each = |value: &dyn Fn(Outcome<f64>) -> f64| column(outcomes.iter().copied().map(value), 0.0);
        let time = each(&|outcome| match outcome {
            Outcome::Response { time, .. } | Outcome::TimedOut { deadline: time } => time,
            Outcome::Choice(_) => -1.0,
            Outcome::Missing => 0.0,
        });
        let choice =
            each(&|outcome| outcome.choice().unwrap_or(if outcome.is_scored() { categories } else { 0 }) as f64);
        let lapsed = each(&|outcome| lapse_probability(outcome, categories));
        Self { categories, trials: outcomes.len(), lapse, floor, level, time, choice, lapsed }
    }

    /// Whether any choice that is scored has no time.
    pub fn has_untimed(&self) -> bool {
        self.time.iter().any(|&time| time < 0.0)
    }
}

/// A vector of trials, as a decision rule sees them. What it gives for a trial that is not scored is dropped.
pub struct TrialLanes<'a, V> {
    /// The number of categories.
    pub categories: usize,
    /// The response time or deadline; 0 where the trial is not scored, and -1 for a choice without a time.
    pub time: V,
    /// The category chosen; one past the last after a time-out.
    pub choice: V,
    first: usize,
    evidence: &'a Evidence,
    baseline: V,
    floor: V,
    courses: &'a [Course],
}

impl<V: Vector> TrialLanes<'_, V> {
    /// A category's evidence, with the baseline.
    #[inline(always)]
    pub fn activation(&self, category: usize) -> V {
        let evidence = self.time.load(&self.evidence.values, category * self.evidence.stride + self.first);
        activation(evidence, self.baseline, self.floor)
    }

    /// The same where the trial is scored, and elsewhere a drift that is quick to integrate.
    #[inline(always)]
    pub fn drift(&self, category: usize) -> V {
        V::select(self.scored(), self.activation(category), self.time.lit(1.0))
    }

    /// The value of the rule's parameter in this place.
    #[inline(always)]
    pub fn value(&self, parameter: usize) -> V {
        self.courses[parameter].lanes(self.time, self.first)
    }

    /// The trials that are scored.
    #[inline(always)]
    pub fn scored(&self) -> V::Mask {
        self.time.lit(0.0).less(self.time.abs())
    }

    /// Whether a scored trial has a negative activation.
    #[inline(always)]
    pub fn any_negative(&self) -> bool {
        let (zero, mut least) = (self.time.lit(0.0), self.activation(0));
        for category in 1..self.categories {
            least = least.min(self.activation(category));
        }
        V::any(V::select(self.scored(), least, zero).less(zero))
    }
}

/// A decision rule on vectors of trials. Its method must be `#[inline(always)]`: see [`vector`](crate::vector).
pub trait VectorRule: Send {
    /// Whether each trial is one chain of arithmetic, whose waits more lanes can fill. A loop that runs until its
    /// slowest lane is done is not.
    const IS_A_CHAIN: bool = true;

    /// The probability or density of each trial's outcome, without lapses.
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error>;
}

/// A [`VectorRule`] with the responses that it scores. Given the evidence and the schedule, it writes each trial's
/// log-likelihood into a padded column; 0 where the trial is not scored.
pub type Scorer = Box<dyn Fn(&Evidence, &Schedule, &mut [f64]) -> Result<(), Error> + Send>;

impl Responses {
    /// The scorer of these responses by `rule`.
    pub fn scored_by(self, rule: impl VectorRule + 'static) -> Scorer {
        Box::new(move |evidence, schedule, out| {
            on_vectors!(self.level, 2, |v| score(v, &rule, &self, (evidence, schedule), out))
        })
    }
}

#[inline(always)]
fn score<V: Vector, R: VectorRule>(
    v: V,
    rule: &R,
    responses: &Responses,
    given: (&Evidence, &Schedule),
    out: &mut [f64],
) -> Result<(), Error> {
    if const { R::IS_A_CHAIN && V::WIDTH < 16 } {
        score_on(v.of_four_registers(), rule, responses, given, out)
    } else {
        score_on(v, rule, responses, given, out)
    }
}

#[inline(always)]
fn score_on<V: Vector>(
    v: V,
    rule: &impl VectorRule,
    responses: &Responses,
    (evidence, schedule): (&Evidence, &Schedule),
    pointwise: &mut [f64],
) -> Result<(), Error> {
    let (categories, baseline, courses) = (responses.categories, schedule.baseline(), schedule.rule());
    for first in (0..responses.trials).step_by(V::WIDTH) {
        let (time, choice) = (v.load(&responses.time, first), v.load(&responses.choice, first));
        let (baseline, floor) = (baseline.lanes(v, first), v.lit(responses.floor));
        let trials = TrialLanes { categories, time, choice, first, evidence, baseline, floor, courses };
        let log_likelihood = with_lapses(rule.probability(&trials)?, v.load(&responses.lapsed, first), responses.lapse);
        V::select(trials.scored(), log_likelihood, v.lit(0.0)).store(pointwise, first);
    }
    Ok(())
}
