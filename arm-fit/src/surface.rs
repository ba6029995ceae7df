//! One model's likelihood for one subject, in two stages: the learner gives each trial's evidence, and the decision
//! rule scores the responses.

use arm_core::{DecisionRule, Outcome};
use arm_std::model::{Evidence, RuleProfile, Schedule, Scorer, SubjectModel, VectorLearner};
use arm_std::vector::{Column, zeros};
use arm_std::{Error, Model, Range, Result, Subject, Values, VectorLevel};

use smallvec::SmallVec;

use crate::Settings;
use crate::search::{Objective, is_within_limits};

/// One model's log-likelihood for one subject, as a function of its parameters.
///
/// Learning is not run again when only the rule's parameters or the baseline have changed.
pub struct Surface<'a> {
    model: SubjectModel<'a>,
    free: Vec<Range>,
    /// The positions that a search last asked for, and every parameter's value there.
    positions: Vec<f64>,
    values: Vec<f64>,
    /// What is scored on each trial.
    outcomes: Vec<Outcome<f64>>,
    level: Option<VectorLevel>,
    /// The vector forms, where the families have them.
    learner: Option<Box<dyn VectorLearner>>,
    rule: Option<Scorer>,
    schedule: Schedule,
    evidence: Evidence,
    /// Whether `evidence` is that of `schedule`.
    learned: bool,
    pointwise: Column,
}

impl<'a> Surface<'a> {
    /// Prepares `model` for `subject`, with the vector forms of its learner and rule where they have them.
    pub fn new(model: &'a dyn Model, subject: &'a Subject, settings: &Settings) -> Result<Self> {
        let mut surface = Self::plain(model, subject, settings)?;
        surface.learner = surface.model.vector_learner(settings.level)?;
        surface.rule = surface.model.vector_rule(&surface.outcomes, settings.level);
        Ok(Self { level: Some(settings.level), ..surface })
    }

    /// The same, with its last log-likelihood at these named `values`.
    pub fn at(model: &'a dyn Model, subject: &'a Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let mut surface = Self::new(model, subject, settings)?;
        surface.log_likelihood(&surface.ordered(values)?).map(|_| surface)
    }

    /// The same likelihood by the plain forms alone, to check a vector form against.
    pub fn plain(model: &'a dyn Model, subject: &'a Subject, settings: &Settings) -> Result<Self> {
        let model = model.composition().on(subject, &settings.constraints())?;
        if let RuleProfile { draws_only: true, name, .. } = model.rule_profile() {
            let task = "be fitted or scored, since it has no likelihood in closed form; it can only be simulated";
            return Err(Error::Unsupported { model: format!("the rule {name}"), task });
        }
        let free = Vec::from_iter(model.ranges().iter().filter(|range| range.is_free()).cloned());
        Ok(Self {
            positions: vec![0.0; free.len()],
            values: model.ranges().iter().map(|range| range.limits().0).collect(),
            free,
            outcomes: subject.records().iter().map(|record| model.outcome(record)).collect(),
            level: None,
            learner: None,
            rule: None,
            schedule: model.blank_schedule(),
            evidence: Evidence::new(subject.len(), subject.categories()),
            learned: false,
            pointwise: zeros(subject.len()),
            model,
        })
    }

    /// The model on the subject's trials.
    pub fn model(&self) -> &SubjectModel<'a> {
        &self.model
    }

    /// Every parameter, fixed or free. Where the data cannot tell parameters apart, one of them is fixed at 1.
    pub fn ranges(&self) -> &[Range] {
        self.model.ranges()
    }

    /// Named values in the order of [`Surface::ranges`].
    pub fn ordered(&self, values: &Values) -> Result<Vec<f64>> {
        values.ordered(self.model.names())
    }

    /// A value for every parameter, from a position for each free one. A limit on a product is kept to.
    pub fn values_at(&self, positions: &[f64]) -> Vec<f64> {
        let mut values = self.unrestrained(positions);
        self.model.restrain(&mut values, self.level);
        values
    }

    /// Whether `values` keep to every limit on a product, but for rounding.
    pub(crate) fn keeps_limits(&self, values: &[f64]) -> bool {
        self.model.excesses(values, self.level).all(|(_, excess)| excess < 1.0 + 1e-9)
    }

    fn unrestrained(&self, positions: &[f64]) -> Vec<f64> {
        let mut positions = positions.iter().copied();
        let value = |range: &Range| range.value(if range.is_free() { positions.next().unwrap_or(0.0) } else { 0.0 });
        self.ranges().iter().map(value).collect()
    }

    /// The same point, with each position that is past a limit on a product brought back to it.
    pub(crate) fn restrained(&self, positions: &[f64]) -> Vec<f64> {
        let free = self.ranges().iter().zip(self.values_at(positions)).filter(|(range, _)| range.is_free());
        free.zip(positions)
            .map(|((range, value), &at)| if range.value(at) == value { at } else { range.position(value) })
            .collect()
    }

    /// The log-likelihood, given a value for each of [`Surface::ranges`]. Values may lie outside the search ranges.
    pub fn log_likelihood(&mut self, values: &[f64]) -> Result<f64> {
        if self.model.reschedule(&mut self.schedule, values, self.level)? || !self.learned {
            self.learned = false;
            match &mut self.learner {
                Some(learner) => learner.evidence(self.schedule.learner(), &mut self.evidence)?,
                None => self.model.learn(&self.schedule, &mut self.evidence)?,
            }
            self.learned = true;
        }
        match &self.rule {
            Some(score) => score(&self.evidence, &self.schedule, &mut self.pointwise)?,
            None => self.pointwise = self.score_plainly(&self.outcomes)?,
        }
        Some(total(&self.pointwise))
            .filter(|total| !total.is_nan())
            .ok_or_else(|| Error::Invalid("the evidence is too large to score".into()))
    }

    fn score_plainly(&self, outcomes: &[Outcome<f64>]) -> Result<Column> {
        let mut terms = zeros(outcomes.len());
        for (trial, &outcome) in outcomes.iter().enumerate().filter(|(_, outcome)| outcome.is_scored()) {
            let evidence = Vec::from_iter(self.evidence(trial));
            terms[trial] = self.model.rule(&self.schedule, trial)?.log_probability(&evidence, outcome)?;
        }
        Ok(terms)
    }

    /// The log probability of another outcome on each trial, given the subject's own trials before it and the values of
    /// the last log-likelihood. The column is padded, and has 0 for a missing outcome.
    pub(crate) fn log_probabilities(&self, outcomes: &[Outcome<f64>]) -> Result<Column> {
        let Some(score) = self.level.and_then(|level| self.model.vector_rule(outcomes, level)) else {
            return self.score_plainly(outcomes);
        };
        let mut terms = zeros(outcomes.len());
        score(&self.evidence, &self.schedule, &mut terms)?;
        Ok(terms)
    }

    /// The share of the last log-likelihood that the choices alone account for, if the rule can say.
    pub fn choice_log_likelihood(&self) -> Option<f64> {
        let choices = Vec::from_iter(self.outcomes.iter().map(|outcome| outcome.without_time()));
        Some(total(&self.log_probabilities(&choices).ok()?)).filter(|total| total.is_finite())
    }

    /// A new outcome for each trial that is scored, given the subject's own trials before it and the values of the last
    /// log-likelihood.
    pub(crate) fn replicate(&self, rng: &mut impl rand::Rng) -> Result<Vec<Outcome<f64>>> {
        let (mut outcomes, records) = (self.outcomes.clone(), self.model.subject().records());
        for (trial, outcome) in outcomes.iter_mut().enumerate().filter(|(_, outcome)| outcome.is_scored()) {
            let evidence = SmallVec::<[f64; 16]>::from_iter(self.evidence(trial));
            let drawn = self.model.rule(&self.schedule, trial)?.draw(&evidence, rng)?;
            *outcome = match (outcome.choice().is_some() && outcome.time().is_none(), records[trial].deadline) {
                (true, _) => drawn.without_time(),
                (false, deadline) => drawn.with_deadline(deadline.unwrap_or(f64::INFINITY)),
            };
        }
        Ok(outcomes)
    }

    /// Whether each trial is scored.
    pub fn scored(&self) -> impl Iterator<Item = bool> {
        self.outcomes.iter().map(|outcome| outcome.is_scored())
    }

    /// Each trial's share of the last log-likelihood; 0 for a trial that is not scored.
    pub fn pointwise(&self) -> &[f64] {
        &self.pointwise[..self.model.subject().len()]
    }

    /// Each parameter's value on each trial, in the last log-likelihood.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// What the learner gave each category on a trial in the last log-likelihood, before the baseline.
    pub fn evidence(&self, trial: usize) -> impl Iterator<Item = f64> {
        self.evidence.trial(trial)
    }

    /// Each category's activation on a trial in the last log-likelihood: its evidence plus the baseline.
    pub fn activations(&self, trial: usize) -> impl Iterator<Item = f64> {
        self.evidence(trial).map(move |evidence| self.model.activation(&self.schedule, trial, evidence))
    }
}

/// Eight running sums along a padded column, which every CPU adds in the same order.
fn total(pointwise: &[f64]) -> f64 {
    let mut sums = [0.0; 8];
    for chunk in pointwise.as_chunks::<8>().0 {
        sums.iter_mut().zip(chunk).for_each(|(sum, term)| *sum += term);
    }
    sums.iter().sum()
}

impl Objective for Surface<'_> {
    fn free(&self) -> &[Range] {
        &self.free
    }

    fn evaluate(&mut self, positions: &[f64]) -> f64 {
        let free = self.model.ranges().iter().zip(&mut self.values).filter(|(range, _)| range.is_free());
        // A search mostly moves one parameter at a time.
        for (((range, value), last), &position) in free.zip(&mut self.positions).zip(positions) {
            if std::mem::replace(last, position) != position {
                *value = range.value(position);
            }
        }
        let mut values = SmallVec::<[f64; 16]>::from_slice(&self.values);
        self.model.restrain(&mut values, self.level);
        self.log_likelihood(&values).unwrap_or(f64::NEG_INFINITY)
    }

    fn admits(&self, positions: &[f64]) -> bool {
        is_within_limits(positions) && self.keeps_limits(&self.unrestrained(positions))
    }

    fn terms(&self) -> &[f64] {
        self.pointwise()
    }
}
