//! Working out each command's time and memory before it starts.

use arm_std::{Composition, Design, Subject};

use super::budget::Budget;
use super::cost::{Cost, Effort, Size};
use super::design::sample_of;
use super::session::Session;
use super::{FitAnalysis, RecoverAnalysis, SampleAnalysis, ScoreAnalysis, SimulateAnalysis};
use crate::Result;
use crate::posterior::Sampling;

const FEWER_TRIALS: &str = "round the stimuli so that fewer differ, or use fewer trials, subjects or models at a time";

/// Adds each subject's trials, and what `doing` something to it costs.
fn add_each(budget: &mut Budget, doing: &str, subjects: &[Subject], cost: impl Fn(Size) -> Cost) -> Result<()> {
    subjects.iter().try_for_each(|subject| {
        let size = Size::of(subject);
        budget.add(1, size.holding() + cost(size), || format!("{doing} subject {}", subject.name()))
    })
}

/// The subject on which the models' parameters are counted.
fn longest(subjects: &[Subject]) -> Option<&Subject> {
    subjects.iter().max_by_key(|subject| subject.len())
}

fn dearest(costs: impl Iterator<Item = Cost>) -> Cost {
    costs.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap_or_default()
}

/// Work whose pieces all run at once, since it does not go through [`Session::each`].
fn at_once(cost: Cost) -> Cost {
    Cost { threads: usize::MAX, ..cost }
}

impl FitAnalysis {
    pub(super) fn plan(
        &self,
        subjects: &[Subject],
        models: &[Composition<'_>],
        session: &mut Session<'_>,
    ) -> Result<()> {
        let Some(longest) = longest(subjects) else { return Ok(()) };
        let (mut budget, searched) = (Budget::new(FEWER_TRIALS), Effort::of_search(models, longest));
        let folds = if self.prediction.held_out { self.prediction.folds.min(longest.len()) } else { 0 };
        add_each(&mut budget, "fitting", subjects, |size| {
            let fits = size.fits(&searched, self.search.method.unwrap_or_default(), 1 + folds);
            size.benchmarks()
                + size.predictions(models.len() * folds.min(1))
                + if folds > 0 { at_once(fits) } else { fits }
        })?;
        // The report follows one subject's learner through its trials.
        let size = Size::of(longest);
        let walks = models.iter().map(|model| size.walk(Effort::of(model, longest)));
        budget.add(1, dearest(walks), || "drawing what the model learns".into())?;
        session.adopt(&budget)
    }
}

impl SampleAnalysis {
    pub(super) fn plan(
        &self,
        subjects: &[Subject],
        model: &Composition<'_>,
        sampling: &Sampling,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let Some(longest) = longest(subjects) else { return Ok(()) };
        let searched = Effort::of_search(std::slice::from_ref(model), longest);
        let (mut budget, own) =
            (Budget::new("lower --ess, or use fewer trials or subjects at a time"), Effort::of(model, longest));
        add_each(&mut budget, "sampling", subjects, |size| {
            size.fits(&searched, self.search.method.unwrap_or_default(), 1)
                + size.posterior(own, sampling, self.pointwise)
        })?;
        session.adopt(&budget)
    }

    /// So many `studies` of a group. All its subjects are held at once, under one model at a time.
    pub(super) fn plan_groups<'a>(
        subjects: impl IntoIterator<Item = &'a Subject>,
        models: &[Composition<'_>],
        sampling: &Sampling,
        studies: usize,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let mut budget = Budget::new("lower --ess, or use fewer trials, subjects or variants at a time");
        let sizes = Vec::from_iter(subjects.into_iter().map(|subject| (subject, Size::of(subject))));
        for model in models {
            let Some(effort) = sizes.first().map(|(subject, _)| Effort::of(model, subject)) else { continue };
            let each = sizes.iter().map(|(_, size)| size.member(effort, sampling));
            let whole = each.fold(Cost::default(), |sum, it| Cost { working: sum.working + it.working, ..sum + it });
            let cost = match studies {
                1 => Cost { shared: whole.working, working: 1e7, threads: sizes.len(), ..whole },
                _ => Cost { held: 2e4, ..whole },
            };
            budget.add(studies, cost, || format!("sampling {} for the group", crate::Model::name(model)))?;
        }
        session.adopt(&budget)
    }
}

impl ScoreAnalysis {
    pub(super) fn plan(
        &self,
        subjects: &[Subject],
        models: &[Composition<'_>],
        cost: fn(Size, Effort) -> Cost,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let Some(longest) = longest(subjects) else { return Ok(()) };
        let efforts = Vec::from_iter(models.iter().map(|model| Effort::of(model, longest)));
        let mut budget = Budget::new(FEWER_TRIALS);
        add_each(&mut budget, "scoring", subjects, |size| dearest(efforts.iter().map(|&model| cost(size, model))))?;
        session.adopt(&budget)
    }
}

impl SimulateAnalysis {
    /// Each subject's trials are answered by its model, once for every copy.
    pub(super) fn plan<'a>(
        &self,
        all: impl IntoIterator<Item = (&'a Subject, &'a Composition<'static>)>,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let (mut budget, all) = (Budget::new("ask for fewer --subjects or trials"), Vec::from_iter(all));
        for &(subject, model) in &all {
            let size = Size::of(subject);
            let cost = size.holding() + size.walk(Effort::of(model, subject));
            budget.add(self.subjects, if all.len() * self.subjects > 1 { at_once(cost) } else { cost }, || {
                "simulating one subject".into()
            })?;
        }
        session.adopt(&budget)
    }
}

impl RecoverAnalysis {
    /// The trials are a `design`'s, or else the `subjects`'. So many simulated subjects are `described` at the end.
    pub(super) fn plan(
        &self,
        (design, subjects): (Option<&Design>, &[Subject]),
        [generators, models]: [&[Composition<'_>]; 2],
        described: usize,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let drawn = design.map(sample_of).transpose()?;
        let Some(sample) = drawn.as_ref().or(longest(subjects)) else { return Ok(()) };
        let (mut budget, size) = (Budget::new("ask for fewer --subjects, models or trials"), Size::of(sample));
        add_each(&mut budget, "reading", subjects, |_| Cost::default())?;
        let fits = size.fits(&Effort::of_search(models, sample), self.search.method.unwrap_or_default(), 1);
        let walk = |generator| size.walk(Effort::of(generator, sample));
        let what = || "simulating and fitting one subject".into();
        generators.iter().try_for_each(|generator| budget.add(self.subjects, at_once(walk(generator) + fits), what))?;
        budget.add(described + generators.len(), size.holding() + walk(&generators[0]), what)?;
        session.adopt(&budget)
    }
}
