//! `arm simulate --hierarchical` and `arm recover --hierarchical`: subjects who are drawn from a stated population.

use arm_std::group::{GroupModel, Pooling, Population, standard_normal};
use arm_std::model::Constraints;
use arm_std::text::{counted, significant};
use arm_std::{Composition, Design, Subject, Values, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::design::check_subjects;
use super::group_methods::{population, priors};
use super::groups::group_models;
use super::methods::{Described, SOFTWARE};
use super::session::Session;
use super::{
    DesignOptions, Findings, Input, ModelOptions, RecoverAnalysis, SampleAnalysis, SearchOptions, SimulateAnalysis,
};
use crate::group::recover_group;
use crate::posterior::Sampling;
use crate::{Error, Result, Settings};

/// The studies that `arm recover --hierarchical` simulates by default.
const STUDIES: usize = 20;

/// The population that subjects are drawn from. `--set` gives its median subject and its effects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Groups"))]
#[serde(default)]
pub struct PopulationOptions {
    /// Whether and how subjects are pooled.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub pooling: Pooling,
    /// Give each subject of a design a column: group=young|old deals those levels in turn, and a name alone is a standard
    /// normal covariate; may be repeated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN[=A|B]"))]
    pub between: Vec<String>,
    /// The SDs over subjects, on the link scale (default: human-like).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=SD,...", default_value = "", hide_default_value = true))]
    pub sd: Values,
    /// Draw the population itself from the priors, in place of --set and --sd.
    #[cfg_attr(feature = "clap", arg(long))]
    pub from_prior: bool,
    /// Priors in place of the defaults, as in `arm sample --hierarchical`.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=PRIOR,..."))]
    pub prior: Vec<String>,
}

/// All that is needed to simulate a study.
struct Source<'a> {
    options: &'a PopulationOptions,
    set: &'a Values,
    model: Composition<'static>,
    settings: Settings,
    /// The share of simulated trials that are lapses.
    lapse: f64,
    design: Option<Design>,
    /// Without a design, the subjects whose trials are taken in turn.
    subjects: Vec<Subject>,
}

impl PopulationOptions {
    /// Reads the design or the files, and makes the model of this `name`.
    fn source<'a>(
        &'a self,
        (name, set): (&str, &'a Values),
        (design, input): (&mut DesignOptions, &mut Input),
        (model, search): (&mut ModelOptions, &mut SearchOptions),
        session: &mut Session<'_>,
    ) -> Result<Source<'a>> {
        let is_stated = !set.is_empty() || !self.sd.is_empty();
        arm_core::Error::require(!self.from_prior || !is_stated, "--from-prior", "given without --set and --sd")?;
        let (names, lapse) = ([name.to_owned()], model.lapse);
        let (design, subjects) = if input.files.is_empty() {
            let design = design.load(&input.options, model.training)?;
            // The given effects may need columns that only a whole group has.
            let given = std::mem::take(&mut model.extensions);
            model.adopt_from(&design, &names, session)?;
            let of_design = std::mem::replace(&mut model.extensions, given).effect;
            model.adopt(&of_design);
            session.log.sources.extend(design.source().cloned());
            (Some(design), vec![])
        } else if design.design.is_none() && self.between.is_empty() {
            (None, input.read_for(&model.models(&names, session)?, &[], model.training, session)?.subjects)
        } else {
            return Err(Error::Invalid("--design and --between cannot be used with files of trials".into()));
        };
        let (own, settings) = (model.models(&names, session)?.remove(0), model.settle(search));
        model.lapse = lapse;
        Ok(Source { options: self, set, model: own, settings, lapse: lapse.unwrap_or(0.0), design, subjects })
    }
}

impl Source<'_> {
    /// The trials of a study's subject of this `index`, with its columns.
    fn unanswered(&self, study: usize, index: usize) -> Result<Subject> {
        let Some(design) = &self.design else {
            let (own, copy) = (&self.subjects[index % self.subjects.len()], index / self.subjects.len());
            return Ok(own.clone().renamed(if copy == 0 {
                own.name().into()
            } else {
                format!("{}-{}", own.name(), copy + 1)
            }));
        };
        let mut rng = stream(self.settings.seed, &format!("trials {study} {index}"));
        let (mut subject, mut turn) = (design.subject(&(index + 1).to_string(), &mut rng)?, index);
        for column in &self.options.between {
            let (name, cell) = match column.split_once('=').map(|(name, it)| (name, Vec::from_iter(it.split('|')))) {
                Some((name, levels)) => {
                    let level = levels[turn % levels.len()];
                    turn /= levels.len();
                    (name.trim(), level.trim().to_owned())
                }
                None => (column.trim(), format!("{:.3}", standard_normal(1, &mut rng)[0])),
            };
            let is_taken = arm_std::data::trial_table(std::slice::from_ref(&subject))?
                .columns
                .iter()
                .any(|it| it.0.eq_ignore_ascii_case(name));
            if is_taken || ["", "rt"].contains(&name) || cell.is_empty() {
                return Err(Error::Invalid(format!(
                    "--between {column} needs a name that the design does not use, and no empty level"
                )));
            }
            subject.set_column(name, vec![cell; subject.len()])?;
        }
        Ok(subject)
    }

    /// The model on a simulated study of so many subjects, and the population that they are from.
    fn study(&self, study: usize, count: usize) -> Result<(GroupModel<'static>, Population)> {
        let Self { options, settings, .. } = self;
        let subjects = (0..count).map(|index| self.unanswered(study, index)).collect::<Result<Vec<_>>>()?;
        let models = std::slice::from_ref(&self.model);
        let mut group = group_models(models, &subjects, settings, (&options.pooling, &options.prior))?.remove(0);
        let population = match options.from_prior {
            true => group.hierarchy.draw_population(&mut stream(settings.seed, &format!("population {study}"))),
            false => group.population(self.set, &options.sd, &settings.constraints())?,
        };
        let constraints = Constraints { lapse: self.lapse, ..settings.constraints() };
        let answered = (0..count).into_par_iter().map(|index| {
            group.simulate(
                &population,
                index,
                &constraints,
                &mut stream(settings.seed, &format!("responses {study} {index}")),
            )
        });
        group.subjects = answered.collect::<Result<_>>()?;
        Ok((group, population))
    }
}

/// A population's quantities, but for its correlations.
fn in_words(group: &GroupModel<'_>, population: &Population) -> String {
    let each = group.hierarchy.quantities().into_iter().filter(|it| !it.is_correlation());
    Vec::from_iter(each.map(|it| format!("{}={}", it.name(), significant(it.measure.of(population), 3)))).join(", ")
}

impl SimulateAnalysis {
    pub(super) fn of_population(&mut self, session: &mut Session<'_>) -> Result<Vec<Subject>> {
        let (options, given) = (self.population.clone(), &mut self.given);
        arm_core::Error::require(
            given.fits.is_none(),
            "--fits",
            "given without --hierarchical; it has each subject's own values",
        )?;
        arm_core::Error::require(
            options.from_prior || options.prior.is_empty(),
            "--prior",
            "given with --from-prior here",
        )?;
        let (name, set) = (given.variant.get_or_insert("SGP".into()).clone(), given.set.clone());
        let search = &mut SearchOptions { fix: self.fix.clone(), ..SearchOptions::default() };
        let source =
            options.source((&name, &set), (&mut self.design, &mut given.input), (&mut given.model, search), session)?;
        let samples =
            (0..source.subjects.len().max(1)).map(|index| source.unanswered(1, index)).collect::<Result<Vec<_>>>()?;
        self.check_size(samples.iter().map(Subject::len).sum())?;
        self.plan(samples.iter().map(|subject| (subject, &source.model)), session)?;

        let (group, population) = source.study(1, samples.len() * self.subjects)?;
        options.from_prior.then(|| session.note(priors(&group)));
        session.note(format!(
            "Simulated {} from a population that has, on the link scales, {}.",
            group.name(),
            in_words(&group, &population)
        ));
        source.design.iter().for_each(|design| super::simulate::advise(design, &samples[0], &source.model, session));
        Ok(group.subjects)
    }
}

impl RecoverAnalysis {
    pub(super) fn of_population(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        let is_one = self.variants.len() <= 1 && self.generating.is_empty() && self.fits.is_none();
        arm_core::Error::require(
            is_one,
            "--hierarchical",
            "given with one of --variants, and no --generating or --fits",
        )?;
        let (count, studies) = (check_subjects(self.subjects)?, *self.studies.get_or_insert(STUDIES));
        arm_core::Error::require((1..=10_000).contains(&studies), "--studies", "from 1 to 10000")?;
        self.variants.resize(1, "SGP".into());
        let (options, set, sampling) = (self.population.clone(), self.set.clone(), Sampling::of_groups());
        let (trials, model) = ((&mut self.design, &mut self.input), (&mut self.model, &mut self.search));
        let source = options.source((&self.variants[0], &set), trials, model, session)?;
        let sample = source.unanswered(1, 0)?;
        SampleAnalysis::plan_groups(
            std::iter::repeat_n(&sample, count),
            std::slice::from_ref(&source.model),
            &sampling,
            studies,
            session,
        )?;
        let (first, truth) = source.study(1, count)?;

        session.begin_keeping("recover", self)?;
        let (observer, keeper) = (session.observer, session.keeper("study"));
        observer.begin("Recovering", (1..=studies).filter(|study| keeper.lacks(&study.to_string())).count());
        let work = |&study: &usize| {
            keeper.once(&study.to_string(), || {
                let (group, truth) = source.study(study, count)?;
                let found = recover_group(&group, &truth, &source.settings, &sampling);
                observer.advance(1);
                found
            })
        };
        let (numbers, found) = session.each("sampled", (1..=studies).collect(), |it| format!("group {it}"), work)?;

        let described = Described {
            subjects: &first.subjects,
            models: std::slice::from_ref(&first.model),
            settings: &source.settings,
        };
        let opening = format!(
            "{SOFTWARE}, {studies} groups of {} were simulated from {} with a lapse rate of {} (seed {}), and each one's \
             hierarchical posterior was sampled. {}.",
            counted(count, "subject"),
            first.name(),
            source.lapse,
            source.settings.seed,
            match options.from_prior {
                true => "Each group's population was drawn from the priors".into(),
                false =>
                    format!("On the link scales, the population had {}, and no correlations", in_words(&first, &truth)),
            }
        );
        session.log.methods = vec![opening, population(&first, &described)];
        session.log.caveats = described.caveats();
        Ok(Findings::Studies(numbers.into_iter().zip(found).collect()))
    }
}
