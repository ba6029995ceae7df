//! Parameter and model recovery: simulate subjects, fit them, and see what comes back.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::recovery::{Study, Trials};
//! use arm_std::{Arm, Design};
//!
//! let (design, arms) = (Design::named("mean-shift")?, [Variant::IBM1, Variant::SGP].map(Arm::new));
//! let study = Study { subjects: 3, ..Study::new(Trials::Design(&design), &arms) };
//! let recovery = study.run(&[&arms[0], &arms[1]], &Settings::default(), || ())?;
//! assert_eq!(recovery.confusion(), [[3, 0], [0, 3]]);
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod results;
mod truth;

use arm_std::{Arm, Design, Subject, Values, stream};
use rayon::prelude::*;
pub use results::{Cohort, Recovered, Recovery, Simulated};
pub use truth::human_like;

use crate::tables::StoredFit;
use crate::{Comparison, Error, Fit, Model, Result, Settings, check_settings, fit};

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
    /// The variants that generate responses.
    pub generators: &'a [Arm],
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
    pub fn new(trials: Trials<'a>, generators: &'a [Arm]) -> Self {
        Self { trials, generators, subjects: Self::SUBJECTS, fits: None, set: Values::default(), lapse: 0.0 }
    }

    /// Fits `models` to every simulated subject, in parallel. `finished` is called as each one ends.
    ///
    /// A subject depends only on the seed, its generator and its number, so a larger study contains a smaller one.
    pub fn run(&self, models: &[&dyn Model], settings: &Settings, finished: impl Fn() + Sync) -> Result<Recovery> {
        if self.subjects == 0 || self.generators.is_empty() || matches!(self.trials, Trials::Subjects([])) {
            return Err(Error::Invalid("a recovery study needs at least one variant and one subject".into()));
        }
        let generators: Vec<_> = self.generators.iter().map(|arm| arm as &dyn Model).collect();
        let samples = self.generators.iter().map(|arm| Ok(self.simulate(arm, 0, settings)?.0));
        let samples = samples.collect::<Result<Vec<_>>>()?;
        check_settings(&samples, models, settings)?;
        check_settings(&samples, &generators, &Settings { fixed: self.set.clone(), ..Settings::default() })?;

        let cohort = |generator: &Arm| {
            let outcomes = (0..self.subjects).into_par_iter().with_max_len(1).map(|index| {
                let (subject, truth) = self.simulate(generator, index, settings)?;
                let fits = fit(&subject, models, settings);
                finished();
                Ok((Simulated::new(&subject, truth), fits))
            });
            Self::cohort(generator, outcomes.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?)
        };
        let cohorts: Vec<_> = self.generators.par_iter().with_max_len(1).map(cohort).collect();
        Ok(Recovery { cohorts: cohorts.into_iter().collect::<Result<_>>()? })
    }

    /// A generator's subject of this index, and its true values. Those that `settings` fixes are true as fixed.
    pub fn simulate(&self, generator: &Arm, index: usize, settings: &Settings) -> Result<(Subject, Values)> {
        let name = format!("simulated-{}-{}", generator.variant, index + 1);
        let mut rng = stream(settings.seed, &name);
        let (trials, stored) = match self.trials {
            Trials::Design(design) => (design.subject(&name, &mut rng)?, self.stored(generator, index, &[])?),
            Trials::Subjects(all) => {
                let stored = self.stored(generator, index, all)?;
                let own = all.iter().find(|subject| stored.is_some_and(|fit| fit.is_of(subject.name())));
                let subject = own.or(all.get(index % all.len().max(1)));
                (subject.ok_or_else(|| Error::Invalid("there are no trials".into()))?.clone().renamed(name), stored)
            }
        };
        let values = match stored {
            Some(fit) => fit.values.clone(),
            None => human_like(generator, &trials, &mut rng)?,
        };
        let given = |name: &str| self.set.get(name).or(settings.fixed.get(name));
        let truth = values.iter().map(|(name, value)| (name, given(name).unwrap_or(value))).collect();
        Ok((generator.simulate(&trials, &truth, self.lapse, &mut rng)?, truth))
    }

    /// The stored fit to generate from, if there are any. It is of one of `subjects`, unless there are none.
    fn stored(&self, generator: &Arm, index: usize, subjects: &[Subject]) -> Result<Option<&'a StoredFit>> {
        let Some(fits) = self.fits else { return Ok(None) };
        let is_here = |fit: &StoredFit| subjects.is_empty() || subjects.iter().any(|subject| fit.is_of(subject.name()));
        let mut wanted = fits.iter().filter(|fit| fit.model == generator.variant.name() && is_here(fit)).cycle();
        let missing = || Error::Invalid(format!("no stored fit of {} is for these subjects", generator.variant));
        wanted.nth(index).map(Some).ok_or_else(missing)
    }

    fn cohort(generator: &Arm, outcomes: Vec<(Simulated, Result<Vec<Fit>>)>) -> Result<Cohort> {
        let (mut subjects, mut fits, mut skipped) = (vec![], vec![], vec![]);
        for (subject, outcome) in outcomes {
            match outcome {
                Ok(fitted) => {
                    subjects.push(subject);
                    fits.push(fitted);
                }
                Err(cause) => skipped.push((subject.name, cause.to_string())),
            }
        }
        if let ([], [(_, cause), ..]) = (&fits[..], &skipped[..]) {
            return Err(Error::Invalid(format!("no subject of {} could be fitted: {cause}", generator.variant)));
        }
        Ok(Cohort { generator: generator.name(), subjects, comparison: Comparison::new(fits)?, skipped })
    }
}
