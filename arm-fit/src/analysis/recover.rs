//! `arm recover`.

use std::path::PathBuf;

use arm_std::model::Constraints;
use arm_std::text::counted;
use arm_std::{Composition, Data, Design, Values};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::design::{check_subjects, sample_of};
use super::methods::Described;
use super::rivals::papers_ten;
use super::session::Session;
use super::stored::{Stored, needs_hierarchical};
use super::{DesignOptions, Findings, Input, ModelOptions, PopulationOptions, SearchOptions};
use crate::checks::check_varies;
use crate::recovery::{Study, Trials};
use crate::{Error, Model, Result, StoredFit, as_models, fit};

/// The methods are described on at most this many simulated subjects.
const DESCRIBED: usize = 100;

/// Simulating subjects and fitting them, to see which parameters and models can be recovered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct RecoverAnalysis {
    /// Which design to draw trials from.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub design: DesignOptions,
    /// The models to fit, each a LEARNER or LEARNER+RULE (default: the paper's ten, or those in --fits).
    #[cfg_attr(feature = "clap", arg(long, value_name = "V,...", value_delimiter = ','))]
    pub variants: Vec<String>,
    /// The models that generate subjects (default: those that are fitted).
    #[cfg_attr(feature = "clap", arg(long, value_name = "V,...", value_delimiter = ','))]
    pub generating: Vec<String>,
    /// How many subjects each of them generates.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().subjects))]
    pub subjects: usize,
    /// Generate from the estimates in this folder of `arm fit`, with its settings (default: human-like values).
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR"))]
    pub fits: Option<PathBuf>,
    /// Generate every subject with these values, which are still estimated.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub set: Values,
    /// With --hierarchical, how many groups of --subjects to simulate (default: 20).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub studies: Option<usize>,
    /// The population to draw whole groups from.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub population: PopulationOptions,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
    /// The settings of the models.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: ModelOptions,
    /// What to search, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: SearchOptions,
}

impl Default for RecoverAnalysis {
    fn default() -> Self {
        let (design, variants, generating, fits, set, studies, population, input, model, search) = Default::default();
        Self {
            design,
            variants,
            generating,
            subjects: Study::SUBJECTS,
            fits,
            set,
            studies,
            population,
            input,
            model,
            search,
        }
    }
}

impl RecoverAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        if self.population.pooling.hierarchical {
            return self.of_population(session);
        }
        needs_hierarchical(&self.population).and(needs_hierarchical(&json!({ "studies": self.studies })))?;
        // Simulated subjects have lapses only when they are asked for here.
        let (lapse, subjects) = (self.model.lapse, check_subjects(self.subjects)?);
        let stored = self.fits.as_mut().map(Stored::read).transpose()?;
        stored.iter().try_for_each(|stored| self.take_from(stored))?;

        let design = match (&self.design.design, self.input.files.is_empty()) {
            (Some(_), true) => Some(self.design.load(&self.input.options, self.model.training)?),
            (None, false) => None,
            (Some(_), false) => return Err(Error::Invalid("--design cannot be used with files of trials".into())),
            (None, true) => return Err(Error::Invalid("give --design, or files of trials".into())),
        };

        if self.variants.is_empty() {
            self.variants = stored.as_ref().map_or_else(papers_ten, Stored::models);
        }

        let first = self.model.first_models(&[&self.variants[..], &self.generating].concat(), session)?;
        let data = self.trials(design.as_ref(), &first, session)?;
        let drawn = Vec::from_iter(design.as_ref().map(sample_of).transpose()?);
        let trials = if drawn.is_empty() { &data.subjects } else { &drawn };
        self.variants = self.model.expanded(&self.variants, trials, session)?;
        self.generating = match self.generating.is_empty() {
            true => self.variants.clone(),
            false => self.model.expanded(&self.generating, trials, session)?,
        };
        if let Some((stored, design)) = stored.as_ref().zip(design.as_ref()) {
            self.time_like(&stored.fits, design, session)?;
        }
        let names = [&self.variants[..], &self.generating].concat();
        design.iter().try_for_each(|design| self.model.adopt_from(design, &names, session))?;
        let all = self.model.models(&names, session)?;
        let ((models, generators), settings) = (all.split_at(self.variants.len()), self.model.settle(&mut self.search));
        self.model.lapse = lapse;

        self.model.extensions.effects().iter().try_for_each(|effect| check_varies(effect, &data.subjects))?;
        stored.iter().filter_map(|stored| stored.differs_from(&data.sources)).for_each(|line| session.note(line));
        self.plan((design.as_ref(), &data.subjects), [generators, models], subjects.min(DESCRIBED), session)?;
        let trials = design.as_ref().map_or(Trials::Subjects(&data.subjects), Trials::Design);
        let (fits, set) = (stored.as_ref().map(|stored| &stored.fits[..]), self.set.clone());
        let study = Study { subjects, fits, set, lapse: lapse.unwrap_or(0.0), ..Study::new(trials, generators) };
        session.log.sources.extend(stored.iter().map(|stored| stored.table.clone()));
        let (observer, keeper) = (session.observer, session.keeper("recover"));
        let begin = |names: &[String]| {
            session.begin_keeping("recover", self)?;
            observer.begin("Recovering", names.iter().filter(|name| keeper.lacks(name)).count());
            Ok(())
        };
        let recovery = study.run_by(&as_models(models), &settings, begin, |subject, models| {
            keeper.once(subject.name(), || {
                let fits = fit(subject, models, &settings);
                observer.advance(1);
                fits
            })
        })?;
        for (subject, cause) in recovery.cohorts.iter().flat_map(|cohort| &cohort.skipped) {
            session.skip(subject.clone(), cause.clone());
        }

        let sample = (0..subjects.min(DESCRIBED)).map(|index| Ok(study.simulate(&generators[0], index, &settings)?.0));
        let described = Described { subjects: &sample.collect::<Result<Vec<_>>>()?, models, settings: &settings };
        let opening = format!(
            "Each generating model simulated {} with {}{} and a lapse rate of {}. {} The winner for a subject is the \
             model with the lowest BIC. The counts that follow are of the first {} of {}.",
            counted(subjects, "subject"),
            if fits.is_some() { "estimates from earlier fits" } else { "human-like values drawn at random" },
            if self.set.is_empty() { String::new() } else { format!(" (but for {})", self.set) },
            study.lapse,
            described.fitting(),
            counted(described.subjects.len(), "subject"),
            generators[0].name(),
        );
        session.log.methods = [&[opening][..], &described.paragraphs(&[])].concat();
        session.log.caveats = described.caveats();

        Ok(Findings::Recovery(recovery))
    }

    /// What the stored run set, fixed or limited stays so, unless it is given again.
    fn take_from(&mut self, stored: &Stored) -> Result<()> {
        arm_core::Error::require(stored.common.is_none(), "--fits", "a folder of `arm fit` here")?;
        self.model.take_from(stored)?;
        let (all, given) = (stored.under("input", &self.input.options)?, &mut self.input.options);
        if self.input.files.is_empty() {
            let seconds = all.deadline.filter(|deadline| matches!(deadline, arm_std::Deadline::Seconds(_)));
            (given.deadline, given.period) = (given.deadline.take().or(seconds), all.period);
            let with_resets = arm_std::ReadOptions { reset_by: all.reset_by, ..given.clone() };
            if self.design.clone().load(&with_resets, false).is_ok() {
                *given = with_resets;
            }
        } else {
            *given = all;
        }
        let (earlier, given) = (stored.group::<SearchOptions>("search")?, &mut self.search);
        let kept = earlier.fix.iter().filter(|(name, _)| given.range.iter().all(|range| range.0 != *name));
        given.fix = kept.chain(given.fix.iter()).collect();
        given.range.splice(..0, earlier.range);
        Ok(())
    }

    /// A design does not say whether responses are timed, so it follows the stored fits: one is of choices alone if it
    /// lacks a parameter that only times need.
    fn time_like(&mut self, fits: &[StoredFit], design: &Design, session: &mut Session<'_>) -> Result<()> {
        let (sample, mut timed) = (sample_of(design)?, vec![]);
        for model in self.model.models(&self.generating, session)?.iter().filter(|model| model.has_times()) {
            let mut choices = model.clone();
            choices.extensions.choices_only = true;
            let [with, without] = [model, &choices].map(|model| model.on(&sample, &Constraints::default()));
            let (with, without) = (with?, without?);
            let needed = Vec::from_iter(with.names().filter(|&name| without.names().all(|other| other != name)));
            let own = fits.iter().filter(|fit| fit.model == model.name());
            timed.extend(own.map(|fit| needed.iter().any(|name| fit.values.of(name).is_some()) || needed.is_empty()));
        }
        if timed.contains(&true) && timed.contains(&false) {
            return Err(Error::Invalid(
                "only some of the stored fits are of response times; fit again with --choices-only".into(),
            ));
        } else if timed.contains(&false) {
            session.note("The stored fits are of choices without times, so the simulated subjects have none.");
            self.model.extensions.choices_only = true;
        }
        Ok(())
    }

    /// The files' trials, or none for a design.
    fn trials(
        &mut self,
        design: Option<&Design>,
        models: &[Composition<'_>],
        session: &mut Session<'_>,
    ) -> Result<Data> {
        let Some((design, name)) = design.zip(self.design.design.as_ref()) else {
            let data = self.input.read_for(models, &[], self.model.training, session)?;
            session.note("Only their stimuli, feedback and deadlines are used; all responses are simulated.");
            return Ok(data);
        };
        session.note(format!("The design {name} has {} trials, drawn afresh for each subject.", design.trials()));
        session.log.sources.extend(design.source().cloned());
        Ok(Data::default())
    }
}
