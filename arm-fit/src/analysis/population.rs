//! Models of whole groups, and subjects who are drawn from a stated population.

use arm_std::group::{GroupModel, GroupPriors, Pooling, Population, standard_normal};
use arm_std::model::Constraints;
use arm_std::parameter::Name;
use arm_std::{Composition, Design, Subject, Values, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{DesignOptions, Input, ModelOptions, SearchOptions};
use crate::{Error, Model, Result, Settings, check_settings};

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
pub(super) struct Source<'a> {
    options: &'a PopulationOptions,
    set: &'a Values,
    pub model: Composition<'static>,
    pub settings: Settings,
    /// The share of simulated trials that are lapses.
    pub lapse: f64,
    pub design: Option<Design>,
    /// Without a design, the subjects whose trials are taken in turn.
    pub subjects: Vec<Subject>,
}

impl PopulationOptions {
    /// Reads the design or the files, and makes the model of this `name`.
    pub(super) fn source<'a>(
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
    pub(super) fn unanswered(&self, study: usize, index: usize) -> Result<Subject> {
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
    pub(super) fn study(&self, study: usize, count: usize) -> Result<(GroupModel<'static>, Population)> {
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

/// Each of `models` on the group of `subjects`. Every name that is given must be of some model's parameter.
pub(super) fn group_models(
    models: &[Composition<'static>],
    subjects: &[Subject],
    settings: &Settings,
    (pooling, priors): (&Pooling, &[String]),
) -> Result<Vec<GroupModel<'static>>> {
    let priors: GroupPriors = priors.join(",").parse()?;
    let groups = models.iter().map(|model| GroupModel::new(model, subjects, &settings.constraints(), pooling, &priors));
    let groups = groups.collect::<Result<Vec<_>>>()?;
    check_settings(&groups[0].subjects, &Vec::from_iter(groups.iter().map(|it| &it.model as &dyn Model)), settings)?;
    let free = Vec::from_iter(groups.iter().flat_map(|it| &it.hierarchy.coordinates).map(|it| it.name.clone()));
    Name::check_known(pooling.shared.iter().map(String::as_str), &free)?;
    let effects = models[0].extensions.effects();
    let idle = effects.iter().filter(|effect| groups.iter().all(|it| !it.effects.contains(effect)));
    Name::check_known(idle.map(|effect| effect.parameter()), &free)?;
    Name::check_known(
        priors.names(),
        &Vec::from_iter(groups.iter().flat_map(|it| it.hierarchy.priors()).map(|it| it.0)),
    )?;
    Ok(groups)
}
