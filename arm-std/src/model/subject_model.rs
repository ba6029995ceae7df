//! A model on one subject's trials: its parameters, and the plain way through the trials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arm_core::rules::check_lapse;
use arm_core::{DecisionRule, Domain, Lapses, Learner, Outcome, Parameter};
use rand_core::Rng;

use super::evidence::activation;
use super::expansion::{AppliedEffect, Expanded, Expansion};
use super::product::Product;
use super::rule::WithBaseline;
use super::simulate::respond;
use super::{
    Course, Evidence, EvidenceScale, LearnerFamily, Responses, RuleContext, RuleFamily, RuleProfile, Schedule, Scorer,
    VectorLearner,
};
use crate::parameter::{Acts, Name, Prior, Scale, Start, Terrain, hold};
use crate::{Effect, Error, Range, Record, Result, Stretch, Subject, Values, VectorLevel};

/// What is given, and not estimated.
#[derive(Clone, Copy, Debug, Default)]
pub struct Constraints<'a> {
    /// The share of trials that are lapses.
    pub lapse: f64,
    /// Parameters held at a value.
    pub fixed: Option<&'a Values>,
    /// Search ranges, as (low, high), in place of the defaults.
    pub ranges: Option<&'a BTreeMap<String, (f64, f64)>>,
}

impl Constraints<'_> {
    fn apply(&self, range: Range) -> Result<Range> {
        let fixed = self.fixed.and_then(|fixed| fixed.of(&range.name)).map(|value| (value, value));
        let given = fixed.or_else(|| range.name.pick(self.ranges?).copied());
        let ((low, high), is_given) = (given.unwrap_or(range.limits()), given.is_some());
        let given =
            |range: &mut Range| (range.limits_in_words, range.product_limit, range.redundant) = (None, None, false);
        if is_given { range.with(given) } else { range }.limited_to(low, high)
    }
}

/// A model on one subject's trials, made by [`Composition::on`](crate::Composition::on).
pub struct SubjectModel<'a> {
    /// The learner.
    pub learner: Arc<dyn LearnerFamily + 'a>,
    rule: Arc<dyn RuleFamily + 'a>,
    context: RuleContext<'a>,
    /// The learner's parameters, the baseline's and the rule's, each expanded by its effect.
    parameters: Expanded,
    /// How many parameters the learner has before effects.
    learned: usize,
    held: Vec<usize>,
    products: Vec<Product>,
    /// The least activation that the rule is given.
    floor: f64,
}

impl<'a> SubjectModel<'a> {
    pub(super) fn new(
        subject: &'a Subject,
        learner: Arc<dyn LearnerFamily + 'a>,
        rule: Arc<dyn RuleFamily + 'a>,
        effects: &[Effect],
        may_be_timed: bool,
        constraints: &Constraints<'_>,
    ) -> Result<Self> {
        let (of_learner, of_rule, lapse) = (learner.profile(), rule.profile(), check_lapse(constraints.lapse)?);

        arm_core::Error::require(subject.categories() >= 2, "a subject", "given at least two categories")?;
        if !of_learner.circular && subject.varying_dimensions().iter().any(|&it| subject.periods()[it].is_some()) {
            return Err(Error::Unsupported { model: of_learner.name, task: "honour a circular dimension" });
        }

        // Trials that nobody has answered yet may be answered with times.
        let timed =
            may_be_timed && (subject.has_times() || subject.records().iter().all(|it| it.outcome.choice().is_none()));
        let scale = of_rule.with_times.filter(|_| timed).unwrap_or(of_rule.without_times);
        let own = learner.parameters(subject)?;
        let scalable = own.iter().any(|range| range.powers[Scale::Evidence as usize] != 0);
        let context =
            RuleContext { subject, timed, scalable, linear: of_learner.constant_sum && of_learner.signed, lapse };
        let baseline = of_learner
            .baseline
            .filter(|_| !of_rule.cancels_baseline)
            .map(|it| baseline(it, of_learner.signed, scale, &context));
        // Inhibition shifts such evidence down just as a baseline shifts it up, and the data see only their sum.
        let is_shifted = of_rule.inhibits && of_learner.constant_sum && !of_learner.signed;
        let baseline = baseline
            .map(|it| if is_shifted { it.neutral_at(0.0).typically(0.0).with(|it| it.redundant = true) } else { it });
        let answering = |range: Range| range.with(|range| range.acts = Acts::OnResponses);

        let (learned, mut parameters) = (own.len(), Expanded::default());
        own.into_iter().try_for_each(|range| parameters.add(Some(under(scale, range)), effects, subject, timed))?;
        for range in [baseline].into_iter().chain(rule.parameters(&context)?.into_iter().map(Some)) {
            parameters.add(range.map(answering), effects, subject, timed)?;
        }

        let mut names = BTreeSet::new();
        for range in &mut parameters.ranges {
            *range = constraints.apply(range.clone())?;
            if scale == EvidenceScale::Seen || !context.scalable {
                range.powers[Scale::Evidence as usize] = 0;
            }
            if !names.insert(range.name.to_string()) {
                return Err(Error::DuplicateParameter(range.name.to_string()));
            }
        }
        if let Some(range) = parameters.expansions.iter().find_map(|expansion| expansion.immovable(&parameters.ranges))
        {
            return Err(Error::Invalid(format!(
                "{} is fixed at {}, from where no effect can move it",
                range.name,
                range.limits().0
            )));
        }
        // Constants account for the shares of choices, so nothing else can be learned from those.
        let is_spare = |&(place, it): &(usize, &Expansion)| {
            place >= learned && of_learner.constant && !timed
                || matches!(&parameters.ranges[it.places.clone()], [only] if only.redundant)
        };
        let spare = parameters.expansions.iter().enumerate().filter(is_spare);
        let spare = Vec::from_iter(spare.filter_map(|(_, expansion)| expansion.places.clone().next()));
        let held = hold(&mut parameters.ranges, spare)?;
        let floor = if of_learner.signed && of_rule.unsigned { 0.0 } else { f64::NEG_INFINITY };
        let products = Product::all(&parameters);
        Ok(Self { learner, rule, context, parameters, learned, held, products, floor })
    }

    /// Whose trials they are.
    pub fn subject(&self) -> &'a Subject {
        self.context.subject
    }

    /// The decision rule's name, and what it can do.
    pub fn rule_profile(&self) -> RuleProfile {
        self.rule.profile()
    }

    /// Whether response times are scored and simulated.
    pub fn is_timed(&self) -> bool {
        self.context.timed
    }

    /// Every parameter, fixed or free: the learner's, the baseline, and the rule's.
    pub fn ranges(&self) -> &[Range] {
        &self.parameters.ranges
    }

    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.ranges().iter().map(|range| &range.name)
    }

    /// The parameters that are held at 1, because the data cannot tell them from others.
    pub fn held(&self) -> impl Iterator<Item = &Range> {
        self.held.iter().map(|&index| &self.ranges()[index])
    }

    /// The values that its learner or rule or the constraints have fixed, and which need not be given again.
    pub fn settled(&self) -> Values {
        let given = self.ranges().iter().enumerate().filter(|(at, range)| !range.is_free() && !self.held.contains(at));
        given.map(|(_, range)| (range.name.clone(), range.limits().0)).collect()
    }

    /// The levels and coefficients that are left out, because the trials say nothing of them.
    pub fn idle(&self) -> &[Name] {
        &self.parameters.idle
    }

    /// Each effect that applies to a parameter.
    pub fn effects(&self) -> &[AppliedEffect] {
        &self.parameters.applied
    }

    /// For each [limit on a product](Range::product_limit): the places of the values that it limits, and the product's
    /// greatest value on any trial as a multiple of the limit.
    pub fn excesses(
        &self,
        values: &[f64],
        level: Option<VectorLevel>,
    ) -> impl Iterator<Item = (std::ops::Range<usize>, f64)> {
        self.products
            .iter()
            .map(move |product| (product.limited(), product.excess(values, self.subject().len(), level)))
    }

    /// Scales down those of `values` that break such a limit.
    pub fn restrain(&self, values: &mut [f64], level: Option<VectorLevel>) {
        for product in &self.products {
            let excess = product.excess(values, self.subject().len(), level).max(1.0);
            values[product.limited()].iter_mut().for_each(|value| *value /= excess);
        }
    }

    /// Each parameter's [typical](Range::typical) value, on the scale of any that is held.
    pub fn typical_values(&self) -> Values {
        let typical = self.ranges().iter().map(|range| (range.name(), range.typical())).collect();
        let aligned = self.ranges().iter().zip(Start::new(self.ranges(), &typical).values());
        aligned.filter_map(|(range, value)| Some((range.name.clone(), value?))).collect()
    }

    /// `values`, but for those that are `given`, whose names must be the model's.
    pub fn overriding(&self, values: &Values, given: &Values) -> Result<Values> {
        Name::check_known(given.names(), &Vec::from_iter(self.names().chain(self.idle()).cloned()))?;
        Ok(self.names().filter_map(|name| Some((name.clone(), given.of(name).or(values.of(name))?))).collect())
    }

    /// Where to start searching, given a simpler model's estimates: for each start, a value for each parameter that
    /// they say anything of.
    pub fn starts(&self, known: &Values) -> Vec<Vec<Option<f64>>> {
        self.rule.starts(Start::new(self.ranges(), known)).into_iter().map(Start::values).collect()
    }

    /// The outcome that is scored on a trial. Without times, a time-out is no response.
    pub fn outcome(&self, record: &Record) -> Outcome<f64> {
        match (record.held_out, self.is_timed()) {
            (true, _) => Outcome::Missing,
            (false, true) => record.outcome,
            (false, false) => record.outcome.without_time(),
        }
    }

    /// A schedule that has no values yet.
    pub fn blank_schedule(&self) -> Schedule {
        let courses = self.parameters.expansions.iter().map(Expansion::blank).collect();
        Schedule { courses, baseline: self.learned, values: vec![] }
    }

    /// Each parameter's course under these named values.
    pub fn schedule(&self, values: &Values) -> Result<Schedule> {
        let mut schedule = self.blank_schedule();
        self.reschedule(&mut schedule, &values.ordered(self.names())?, None).map(|_| schedule)
    }

    /// Sets `schedule` to a value for each of [`Self::ranges`], on vectors if there is a `level`. Tells whether any of
    /// the learner's has changed.
    pub fn reschedule(&self, schedule: &mut Schedule, values: &[f64], level: Option<VectorLevel>) -> Result<bool> {
        arm_core::Error::require_length("the values", self.ranges().len(), values.len())?;
        self.ranges().iter().zip(values).try_for_each(|(range, &value)| range.check(value))?;
        let mut relearn = false;
        for (index, (expansion, course)) in self.parameters.expansions.iter().zip(&mut schedule.courses).enumerate() {
            let own = &values[expansion.places.clone()];
            if schedule.values.get(expansion.places.clone()) != Some(own) {
                expansion.fill(course, own, level);
                relearn |= index < self.learned;
            }
        }
        values.clone_into(&mut schedule.values);
        Ok(relearn)
    }

    /// Calls `visit` with each trial's place and a learner that has that trial's values. It is new after each reset,
    /// and `visit` is to teach it. `probes` are as in [`Stretch`].
    pub fn walk(
        &self,
        schedule: &Schedule,
        probes: Option<&[Vec<f64>]>,
        mut visit: impl FnMut(usize, &mut dyn Learner<f64>) -> Result<()>,
    ) -> Result<()> {
        let (courses, varies) = (schedule.learner(), schedule.learner().iter().any(Course::varies));
        for stretch in Stretch::all(self.subject()).map(|stretch| Stretch { probes, ..stretch }) {
            let mut learner = self.learner.start(&stretch, &Schedule::on_trial(courses, stretch.trials.start))?;
            for trial in stretch.trials {
                if varies {
                    learner.tune(&Schedule::on_trial(courses, trial))?;
                }
                visit(trial, &mut *learner)?;
            }
        }
        Ok(())
    }

    /// Writes every trial's evidence, without the baseline, by the learner's plain form.
    pub fn learn(&self, schedule: &Schedule, evidence: &mut Evidence) -> Result<()> {
        let (subject, mut predicted) = (self.subject(), vec![0.0; self.subject().categories()]);
        self.walk(schedule, None, |trial, learner| {
            learner.predict(subject.stimulus(trial), &mut predicted)?;
            arm_core::Error::require_finite("the evidence", predicted.len(), &predicted)?;
            evidence.set_trial(trial, &predicted);
            Ok(subject.records()[trial].teach(learner, subject.stimulus(trial), predicted.len())?)
        })
    }

    /// The decision rule on one trial, with its baseline and lapses.
    pub fn rule(&self, schedule: &Schedule, trial: usize) -> Result<impl DecisionRule<f64> + use<>> {
        let rule = self.rule.rule(&Schedule::on_trial(schedule.rule(), trial), &self.context)?;
        let rule = WithBaseline { rule, baseline: schedule.baseline().at(trial), floor: self.floor };
        Ok(Lapses::new(rule, self.context.lapse)?)
    }

    /// What the rule is given on a trial for this `evidence`.
    pub fn activation(&self, schedule: &Schedule, trial: usize, evidence: f64) -> f64 {
        activation(evidence, schedule.baseline().at(trial), self.floor)
    }

    /// The learner's vector form, if it has one for this subject.
    pub fn vector_learner(&self, level: VectorLevel) -> Result<Option<Box<dyn VectorLearner>>> {
        self.learner.vectorised(self.subject(), self.blank_schedule().learner(), level)
    }

    /// The rule's vector form for an outcome on each trial, if it has one.
    pub fn vector_rule(&self, outcomes: &[Outcome<f64>], level: VectorLevel) -> Option<Scorer> {
        let responses = Responses::new(outcomes, self.subject().categories(), self.context.lapse, self.floor, level);
        self.rule.vectorised(responses, &self.context)
    }

    /// The subject's trials, answered afresh. Right-or-wrong feedback judges the new responses.
    pub fn simulate(&self, values: &Values, rng: &mut impl Rng) -> Result<Subject> {
        if let Some(AppliedEffect { effect, outcome: Some(column), .. }) =
            self.effects().iter().find(|it| it.outcome.is_some())
        {
            return Err(effect
                .refusal(format!("`{column}` repeats the subject's own responses, so others cannot be simulated")));
        }
        let (subject, schedule) = (self.subject(), self.schedule(values)?);
        let (mut records, mut evidence) = (subject.records().to_vec(), vec![0.0; subject.categories()]);
        let (mut rule, varies) =
            (self.rule(&schedule, 0)?, schedule.courses[self.learned..].iter().any(Course::varies));
        self.walk(&schedule, None, |trial, learner| {
            if varies {
                rule = self.rule(&schedule, trial)?;
            }
            let draw = |evidence: &[f64]| {
                let outcome = rule.draw(evidence, rng)?;
                Ok(if self.is_timed() { outcome } else { outcome.without_time() })
            };
            respond(learner, subject.stimulus(trial), &mut records[trial], &mut evidence, draw)
        })?;
        subject.with_records(records)
    }
}

/// The constant input I₀, which has further to go wherever it takes in a parameter that is held.
fn baseline(typical: f64, signed: bool, scale: EvidenceScale, context: &RuleContext<'_>) -> Range {
    let range = Range::of(Parameter::Baseline, 0.0, 20.0).plausible(0.0, 3.0).typically(typical);
    let range = range.scaled(Scale::Evidence, 1).with(|range| {
        (range.terrain, range.variation, range.sets_scale) = (Terrain::Smooth, 2.0, scale == EvidenceScale::Cancelled);
    });
    match scale {
        _ if signed => range.within(Domain::FINITE).widened(-100.0, 100.0).with_prior(Prior::FLAT),
        EvidenceScale::Seen => range.logarithmic_from(-1.0),
        EvidenceScale::Traded if !context.scalable => range.logarithmic_from(-1.0).widened(0.0, 1000.0),
        _ => range.logarithmic_from(-1.0).widened(0.0, 1e6),
    }
}

/// A learner's parameter, widened to take in what the held one would have given: a threshold from 1/20 to 20, or a
/// learning rate of up to 50.
fn under(scale: EvidenceScale, range: Range) -> Range {
    let (low, high) = range.limits();
    match (scale, range.powers[Scale::Evidence as usize]) {
        _ if low < 0.0 || !range.is_free() => range,
        (EvidenceScale::Traded, 1) => range.widened(low.min(5e-6), 1000.0).with(|range| range.sets_scale = false),
        (EvidenceScale::Cancelled, 1) => range.widened(low.min(5e-6), 1000.0),
        (EvidenceScale::Traded, -1) => range.widened(low, 20.0 * high),
        (EvidenceScale::Cancelled, -1) => range.widened(low, 50.0 * high),
        _ => range,
    }
}
