//! `arm simulate`.

use arm_std::data::limits::ALL_TRIALS;
use arm_std::design::PROBLEM;
use arm_std::model::Constraints;
use arm_std::{Composition, DEFAULT_SEED, Design, Subject, Values, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cost::Cost;
use super::design::{check_subjects, sample_of};
use super::session::Session;
use super::stored::needs_hierarchical;
use super::{DesignOptions, Findings, PopulationOptions, ScoreAnalysis};
use crate::{Error, Model, Result, Settings, check_settings};

/// Simulating subjects of a design, or new responses on real subjects' own trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct SimulateAnalysis {
    /// Which design to draw trials from.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub design: DesignOptions,
    /// How many subjects; with files, how many copies of each.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().subjects))]
    pub subjects: usize,
    /// With --hierarchical, hold parameters at these values for everyone.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub fix: Values,
    /// The model, its values and any files of trials.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub given: ScoreAnalysis,
    /// The population to draw subjects from, if they are to differ.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub population: PopulationOptions,
}

impl Default for SimulateAnalysis {
    fn default() -> Self {
        let (design, fix, given, population) = Default::default();
        Self { design, subjects: 1, fix, given, population }
    }
}

impl SimulateAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        if self.given.fits.is_none() {
            self.given.model.lapse.get_or_insert(0.0);
        }
        if self.population.pooling.hierarchical {
            return self.of_population(session).map(Findings::Trials);
        }
        needs_hierarchical(&self.population).and(needs_hierarchical(&json!({ "fix": self.fix })))?;
        let subjects = match (self.given.input.files.is_empty(), &self.given.fits) {
            (true, None) => self.of_design(session),
            (true, Some(_)) => Err(Error::Invalid("--fits needs the files of trials to simulate responses on".into())),
            (false, _) if self.design == DesignOptions::default() => self.of_files(session),
            (false, _) => Err(Error::Invalid("--design cannot be used with files of trials".into())),
        };
        subjects.map(Findings::Trials)
    }

    /// Refuses too many copies of so many `trials`, since all are held in memory.
    pub(super) fn check_size(&self, trials: usize) -> Result<()> {
        let refusal = || format!("at most {ALL_TRIALS} trials can be simulated at once; ask for fewer --subjects");
        if trials * check_subjects(self.subjects)? <= ALL_TRIALS { Ok(()) } else { Err(Error::TooLarge(refusal())) }
    }

    fn of_files(&mut self, session: &mut Session<'_>) -> Result<Vec<Subject>> {
        let given = self.given.each(
            session,
            |_, _| Cost::default(),
            |model, _, values, settings| Ok((model.clone(), values.clone(), settings.clone())),
        )?;
        self.check_size(given.iter().map(|(subject, _)| subject.len()).sum())?;
        self.plan(given.iter().map(|(subject, (model, ..))| (subject, model)), session)?;
        session.note("Only their stimuli, feedback and deadlines are used; all responses are simulated.");
        let copies = given.par_iter().flat_map(|it| (1..=self.subjects).into_par_iter().map(move |copy| (it, copy)));
        let subjects = copies.map(|((subject, (model, values, settings)), copy)| {
            let name = if self.subjects == 1 { subject.name().into() } else { format!("{}-{copy}", subject.name()) };
            Ok(model.simulate(subject, values, settings.lapse, &mut stream(settings.seed, &name))?.renamed(name))
        });
        subjects.collect()
    }

    fn of_design(&mut self, session: &mut Session<'_>) -> Result<Vec<Subject>> {
        let design = self.design.load(&self.given.input.options, self.given.model.training)?;
        self.check_size(design.trials())?;
        let ScoreAnalysis { variant, set, model: options, .. } = &mut self.given;
        // One set of values for all subjects, whose stimulus ranges differ a little.
        let (sample, name) = ([sample_of(&design)?], [variant.get_or_insert("SGP".into()).clone()]);
        options.adopt_from(&design, &name, session)?;

        let model = &options.models(&name, session)?[0];
        check_settings(&sample, &[model], &Settings::default())?;

        let typical = model.on(&sample[0], &Constraints::default())?;
        let values = typical.overriding(&typical.typical_values(), set)?;

        let (lapse, seed) = (options.lapse.unwrap_or(0.0), *options.seed.get_or_insert(DEFAULT_SEED));
        self.plan([(&sample[0], model)], session)?;
        let subjects = (1..=self.subjects).into_par_iter().map(|number| {
            let mut rng = stream(seed, &number.to_string());
            model.simulate(&design.subject(&number.to_string(), &mut rng)?, &values, lapse, &mut rng)
        });
        let subjects = subjects.collect::<Result<_>>()?;
        session.note(format!("Simulated {} with {values}.", model.name()));
        session.log.sources.extend(design.source().cloned());
        advise(&design, &sample[0], model, session);
        Ok(subjects)
    }
}

/// Says which flags a fit needs, given a `sample` of the design's trials.
pub(super) fn advise(design: &Design, sample: &Subject, model: &Composition<'_>, session: &mut Session<'_>) {
    let mut flags = Vec::from_iter(design.has_resets().then(|| format!("--reset-by {PROBLEM}")));
    if design.periods().iter().any(|&period| period > 0.0) {
        flags.push(format!("--period {}", Vec::from_iter(design.periods().iter().map(f64::to_string)).join(",")));
    }
    flags.extend(sample.records().iter().any(|it| it.deadline.is_some()).then(|| "--deadline deadline".into()));
    let of_design = model.extensions.effect.iter().filter(|effect| design.effects().contains(effect));
    flags.extend(of_design.map(|effect| format!("--effect '{effect}'")));
    if !flags.is_empty() {
        session.note(format!("To fit these trials as they were run, pass {}.", flags.join(" ")));
    }
}
