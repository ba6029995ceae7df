//! `arm score` and `arm predict`.

use std::path::PathBuf;

use arm_std::{Composition, Subject, Values};
use serde::{Deserialize, Serialize};

use super::cost::{Cost, Effort, Size};
use super::session::Session;
use super::stored::Stored;
use super::{Input, ModelOptions, SearchOptions};

use crate::{Error, Model, Result, Settings, StoredFit, check_settings};

/// Running a model with given values through each subject's trials.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct ScoreAnalysis {
    /// The model, as LEARNER or LEARNER+RULE (default: with --fits each subject's best, and for a design SGP).
    #[cfg_attr(feature = "clap", arg(long, value_name = "V"))]
    pub variant: Option<String>,
    /// A value for every parameter; with --fits or a design, for those to change.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub set: Values,
    /// Take each subject's estimates, and every setting that is not given, from this folder of `arm fit` or `arm sample
    /// --hierarchical`.
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR"))]
    pub fits: Option<PathBuf>,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
    /// The settings of the models.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: ModelOptions,
}

impl ScoreAnalysis {
    /// Does `work`, which has this `cost`, with each subject's model and values.
    pub(super) fn each<R: Send>(
        &mut self,
        session: &mut Session<'_>,
        cost: fn(Size, Effort) -> Cost,
        work: impl Fn(&Composition<'static>, &Subject, &Values, &Settings) -> Result<R> + Sync,
    ) -> Result<Vec<(Subject, R)>> {
        let stored = self.fits.as_mut().map(Stored::read).transpose()?;
        let names = match (&self.variant, &stored) {
            (Some(name), _) if stored.is_some() || !self.set.is_empty() => vec![name.clone()],
            (None, Some(stored)) => stored.models(),
            _ => return Err(Error::Invalid("give --variant and --set, or else --fits".into())),
        };
        if let Some(stored) = &stored {
            self.model.take_from(stored)?;
            self.input.options = stored.under("input", &self.input.options)?;
        }
        let (models, settings) =
            (self.model.models(&names, session)?, self.model.settle(&mut SearchOptions::default()));
        self.input.options.keep_all = true;
        let keep = stored.as_ref().map_or(&[][..], |stored| &stored.columns);
        let mut data = self.input.read_for(&models, keep, self.model.training, session)?;
        self.input.options.keep_all = false;
        if let Some(common) = stored.as_ref().and_then(|stored| stored.common.as_ref()) {
            data.subjects = data.subjects.into_iter().map(|it| it.with_units(&common.units)).collect::<Result<_>>()?;
        }
        stored.iter().filter_map(|stored| stored.differs_from(&data.sources)).for_each(|line| session.note(line));
        self.plan(&data.subjects, &models, cost, session)?;
        if stored.is_none() {
            check_settings(&data.subjects, &[&models[0]], &Settings { fixed: self.set.clone(), ..settings.clone() })?;
        }

        let score = |subject: &Subject| {
            let Some(stored) = &stored else {
                let own = models[0].on(subject, &settings.constraints())?;
                return work(&models[0], subject, &own.settled().iter().chain(self.set.iter()).collect(), &settings);
            };
            let model_of = |fit: &StoredFit| models.iter().find(|model| model.name() == fit.model);
            let own = stored.fits_of(subject.name()).filter_map(|fit| Some((fit, model_of(fit)?)));
            let best = own.min_by(|a, b| a.0.bic.total_cmp(&b.0.bic));
            let (fit, model) = best.ok_or_else(|| Error::Invalid("the folder holds no such fit".into()))?;
            let values = model.on(subject, &settings.constraints())?.overriding(&fit.values, &self.set)?;
            work(model, subject, &values, &settings)
        };
        let (subjects, scores) = session.each("used", data.subjects, |it| it.name().into(), score)?;
        Ok(subjects.into_iter().zip(scores).collect())
    }
}
