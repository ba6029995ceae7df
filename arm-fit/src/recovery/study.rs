//! Simulating subjects and fitting them.

use std::collections::HashSet;

use arm_std::model::Constraints;
use arm_std::{Composition, Design, Subject, Values, stream};
use rayon::prelude::*;

use super::{Cohort, Recovery, Simulated, human_like};
use crate::checks::agree_on_times;
use crate::{Comparison, Error, Fit, Model, Result, Settings, StoredFit, as_models, check_settings, comparable, fit};

/// Where simulated subjects' stimuli and feedback come from.
#[derive(Clone, Copy, Debug)]
pub enum Trials<'a> {
    /// Drawn afresh for each subject.
    Design(&'a Design),
    /// These subjects' sequences, taken in turn.
    Subjects(&'a [Subject]),
}

/// What to simulate.
#[derive(Clone, Debug)]
pub struct Study<'a> {
    /// The stimuli and feedback.
    pub trials: Trials<'a>,
    /// The models that generate responses.
    pub generators: Vec<Composition<'a>>,
    /// How many subjects each of them generates.
    pub subjects: usize,
    /// Estimates to generate from, in place of [`human_like`] values: each subject's own with
    /// [`Trials::Subjects`], and every subject's in turn with a design.
    pub fits: Option<&'a [StoredFit]>,
    /// Values that every subject has. The fits are not told.
    pub set: Values,
    /// The share of simulated trials that are lapses.
    pub lapse: f64,
}

impl<'a> Study<'a> {
    /// The subjects that each variant generates by default.
    pub const SUBJECTS: usize = 20;

    /// A study with human-like values and no lapses.
    pub fn new(trials: Trials<'a>, generators: &'a [impl Model]) -> Self {
        let generators = generators.iter().map(Model::composition).collect();
        Self { trials, generators, subjects: Self::SUBJECTS, fits: None, set: Values::default(), lapse: 0.0 }
    }

    /// Fits `models` to every simulated subject, in parallel. `finished` is called as each one ends.
    ///
    /// If any model has no response times, none is simulated or fitted with them.
    ///
    /// A subject depends only on the seed, its generator and its number, so a larger study contains a smaller one.
    pub fn run(&self, models: &[&dyn Model], settings: &Settings, finished: impl Fn() + Sync) -> Result<Recovery> {
        let one = |subject: &Subject, models: &[&dyn Model]| {
            let fits = fit(subject, models, settings);
            finished();
            fits
        };
        self.run_by(models, settings, |_| Ok(()), one)
    }

    /// [`Study::run`] with another way to `fit` a subject. `begin` is given every subject's name once all is checked.
    pub(crate) fn run_by(
        &self,
        models: &[&dyn Model],
        settings: &Settings,
        begin: impl FnOnce(&[String]) -> Result<()>,
        fit: impl Fn(&Subject, &[&dyn Model]) -> Result<Vec<Fit>> + Sync,
    ) -> Result<Recovery> {
        if self.subjects == 0 || self.generators.is_empty() || matches!(self.trials, Trials::Subjects([])) {
            return Err(Error::Invalid("a recovery study needs at least one variant and one subject".into()));
        }
        let mut all = [comparable(&as_models(&self.generators))?, comparable(models)?].concat();
        agree_on_times(&mut all);
        let all = as_models(&all);
        let (generators, models) = all.split_at(self.generators.len());
        let samples =
            generators.iter().map(|&model| Ok(self.simulate(model, 0, settings)?.0)).collect::<Result<Vec<_>>>()?;
        check_settings(&samples, models, settings)?;
        check_settings(&samples, generators, &Settings { fixed: self.set.clone(), ..Settings::default() })?;
        begin(&Vec::from_iter(generators.iter().flat_map(|&it| (0..self.subjects).map(move |index| name(it, index)))))?;

        let cohort = |&generator: &&dyn Model| {
            let outcomes = (0..self.subjects).into_par_iter().with_max_len(1).map(|index| {
                let (subject, truth) = self.simulate(generator, index, settings)?;
                match fit(&subject, models) {
                    Err(cause @ Error::Write { .. }) => Err(cause),
                    fits => Ok((Simulated::new(&subject, truth), fits)),
                }
            });
            Self::cohort(generator, outcomes.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?)
        };
        let cohorts: Vec<_> = generators.par_iter().with_max_len(1).map(cohort).collect();
        Ok(Recovery { cohorts: cohorts.into_iter().collect::<Result<_>>()? })
    }

    /// A generator's subject of this index, and its true values. Those that `settings` fixes are true as fixed.
    pub fn simulate(&self, generator: &dyn Model, index: usize, settings: &Settings) -> Result<(Subject, Values)> {
        let name = name(generator, index);
        let mut rng = stream(settings.seed, &name);
        let (trials, stored) = match self.trials {
            Trials::Design(design) => (design.subject(&name, &mut rng)?, self.stored(generator, index, &[])?),
            Trials::Subjects(all) => {
                let stored = self.stored(generator, index, all)?;
                let own = all.iter().find(|subject| stored.is_some_and(|fit| fit.subject == subject.name()));
                let subject = own.or(all.get(index % all.len().max(1)));
                (subject.ok_or_else(|| Error::Invalid("there are no trials".into()))?.clone().renamed(name), stored)
            }
        };
        let values = match stored {
            Some(fit) => fit.values.clone(),
            None => human_like(generator, &trials, &mut rng)?,
        };
        let model =
            generator.composition().on(&trials, &Constraints { lapse: self.lapse, ..Constraints::default() })?;
        let truth = values.under(model.names()).updated_by(&settings.fixed).updated_by(&self.set);
        Ok((model.simulate(&truth, &mut rng)?, truth))
    }

    /// The stored fit to generate from, if there are any. It is of one of `subjects`, unless there are none.
    fn stored(&self, generator: &dyn Model, index: usize, subjects: &[Subject]) -> Result<Option<&'a StoredFit>> {
        let Some(fits) = self.fits else { return Ok(None) };
        let names: HashSet<_> = subjects.iter().map(Subject::name).collect();
        let is_here = |fit: &StoredFit| names.is_empty() || names.contains(&*fit.subject);
        let mut wanted = fits.iter().filter(|fit| fit.model == generator.name() && is_here(fit)).cycle();
        let missing = || Error::Invalid(format!("no stored fit of {} is for these subjects", generator.name()));
        wanted.nth(index).map(Some).ok_or_else(missing)
    }

    fn cohort(generator: &dyn Model, outcomes: Vec<(Simulated, Result<Vec<Fit>>)>) -> Result<Cohort> {
        let (mut subjects, mut fits, mut skipped) = (vec![], vec![], vec![]);
        for (subject, outcome) in outcomes {
            match outcome {
                Ok(fitted) => {
                    subjects.push(subject);
                    fits.push(fitted);
                }
                Err(cause) => skipped.push((subject.name, cause)),
            }
        }
        if fits.is_empty() {
            let (first, cause) = skipped.swap_remove(0);
            return Err(Error::NoSubject { done: "fitted", first, cause: cause.into() });
        }
        let skipped = skipped.into_iter().map(|(name, cause)| (name, cause.to_string())).collect();
        Ok(Cohort { generator: generator.name(), subjects, comparison: Comparison::new(fits)?, skipped })
    }
}

fn name(generator: &dyn Model, index: usize) -> String {
    format!("simulated-{}-{}", generator.name(), index + 1)
}
