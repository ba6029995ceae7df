//! The groups of settings that analyses share.

use std::path::{Path, PathBuf};

use arm_std::data::{describe, describe_choices, name_of};
use arm_std::model::Constraints;
use arm_std::text::distinct;
use arm_std::{
    Anchoring, ArmOptions, Background, Composition, DEFAULT_SEED, Data, Deadline, Design, Effect, Extensions,
    Placement, ReadOptions, Subject, Values, stream,
};
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::stored::{Stored, first_given};
use crate::checks::agree_on_times;
use crate::{Error, Method, Result, Settings};

/// Which trials to read, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Input {
    /// Files of trials (CSV, other delimited text or .xlsx): a row a trial, in the order of presentation.
    #[cfg_attr(feature = "clap", arg(value_name = "DATA"))]
    pub files: Vec<PathBuf>,
    /// How to read them.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub options: ReadOptions,
}

impl Input {
    /// Reads the files as `models` see them: with the columns of their effects and any others to `keep`, and without
    /// times that they ignore.
    pub(super) fn read_for(
        &mut self,
        models: &[Composition<'_>],
        keep: &[String],
        session: &mut Session<'_>,
    ) -> Result<Data> {
        let keep = distinct(models[0].extensions.columns().into_iter().chain(keep.iter().cloned()));
        introduce(self.read(ReadOptions { keep, ..self.options.clone() })?, models, session)
    }

    /// Reads choices alone, with the columns to `keep` where the files have them, for models that do not learn.
    pub(super) fn read_choices(&mut self, keep: Vec<String>, session: &mut Session<'_>) -> Result<Data> {
        if self.options.period.iter().any(|&period| period != 0.0) || self.options.reset_column().is_some() {
            let task = "take --period or --reset-by; --block divides the trials";
            return Err(Error::Unsupported { model: "a decision bound".into(), task });
        }
        let data = self.read(ReadOptions { choices_only: true, deadline: None, keep, ..self.options.clone() })?;
        describe_choices(&data).into_iter().for_each(|line| session.note(line));
        session.log.sources.clone_from(&data.sources);
        Ok(data)
    }

    /// From then on the files have only their names, so that no result shows a user's folders.
    fn read(&mut self, mut options: ReadOptions) -> Result<Data> {
        if self.files.is_empty() {
            return Err(Error::Invalid("name at least one file of trials".into()));
        }
        // A stored run has only the name of its table of stimuli, which is likely to be beside the trials.
        if let Some(table) = options.stimuli.as_mut().filter(|table| !table.exists()) {
            let beside = self.files.iter().map(|file| file.with_file_name(&table)).find(|path| path.exists());
            beside.into_iter().for_each(|path| *table = path);
        }
        let data = Data::read(&self.files, &options)?;
        for path in self.files.iter_mut().chain(&mut self.options.stimuli) {
            *path = name_of(path).into();
        }
        Ok(data)
    }
}

/// Drops any times that `models` ignore, and says what the data are.
pub(super) fn introduce(mut data: Data, models: &[Composition<'_>], session: &mut Session<'_>) -> Result<Data> {
    for subject in data.subjects.iter_mut().filter(|_| !models.iter().all(Composition::has_times)) {
        *subject =
            subject.with_outcomes(subject.records().iter().map(|record| record.outcome.without_time()).collect())?;
    }
    let anchors = models.iter().find_map(|model| model.learner.profile().anchors);
    describe(&data, anchors).into_iter().for_each(|line| session.note(line));
    session.log.sources.clone_from(&data.sources);
    Ok(data)
}

/// The settings of the models that are not fitted. Each is optional, so that a stored run can supply it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Model"))]
pub struct ModelOptions {
    /// The share of trials that are lapses; 0 is the paper's likelihood (default: 0.02, but 0 when simulating).
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub lapse: Option<f64>,
    /// Rehearse the extreme stimuli on every fifth trial (default: auto).
    #[cfg_attr(feature = "clap", arg(long, value_name = "auto|on|off"))]
    pub anchors: Option<Anchoring>,
    /// Keep strengths on an even grid of N points a dimension (default: at each distinct stimulus).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub grid: Option<usize>,
    /// The background exemplars of IBM1 and IBM2: spread evenly, or drawn from the seed (default: even).
    #[cfg_attr(feature = "clap", arg(long, value_name = "even|drawn"))]
    pub background: Option<Exemplars>,
    /// The seed of everything random (default: 1).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The effects and extensions.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub extensions: Extensions,
}

/// The kinds of [`Background`] that have a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "they are described with the flag")]
pub enum Exemplars {
    #[default]
    Even,
    Drawn,
}

impl ModelOptions {
    /// The model of each name. If one has no response times, none has.
    pub(super) fn models(&self, names: &[String], session: &Session<'_>) -> Result<Vec<Composition<'static>>> {
        arm_core::Error::require(self.grid.is_none_or(|points| points >= 2), "grid", "at least 2")?;
        let options = ArmOptions {
            anchors: self.anchors.unwrap_or_default(),
            points: self.grid.map_or(Placement::Stimuli, Placement::Grid),
            background: match self.background.unwrap_or_default() {
                Exemplars::Even => Background::Even,
                Exemplars::Drawn => Background::Drawn(self.seed.unwrap_or(DEFAULT_SEED)),
            },
        };
        let mut models = names
            .iter()
            .map(|name| session.catalogue.model(name, &options, &self.extensions))
            .collect::<Result<Vec<_>>>()?;
        agree_on_times(&mut models);
        Ok(models)
    }

    /// Writes out the defaults of a fit, and gives its settings.
    pub(super) fn settle(&mut self, search: &SearchOptions) -> Settings {
        let defaults = Settings::default();
        self.anchors.get_or_insert_default();
        self.background.get_or_insert_default();
        let (lapse, seed) = (*self.lapse.get_or_insert(defaults.lapse), *self.seed.get_or_insert(defaults.seed));
        let (fixed, ranges) = (search.fix.clone(), search.range.iter().cloned().collect());
        Settings { lapse, seed, fixed, ranges, method: search.method, ..defaults }
    }

    /// Takes from a stored run whatever is not given.
    pub(super) fn take_from(&mut self, stored: &Stored) -> Result<()> {
        self.adopt(&stored.group::<Self>("model")?.extensions.effect);
        let effect = self.extensions.effect.clone();
        *self = stored.under("model", self)?;
        self.extensions.effect = effect;
        Ok(())
    }

    /// Adds those of a design's effects that any of the models of these `names` can have, and notes the others.
    pub(super) fn adopt_from(&mut self, design: &Design, names: &[String], session: &mut Session<'_>) -> Result<()> {
        let (sample, given) = (sample_of(design)?, self.extensions.effect.len());
        self.adopt(design.effects());
        let (models, mut applied) = (self.models(names, session)?, vec![]);
        for model in &models {
            applied.extend(model.on(&sample, &Constraints::default())?.effects().iter().map(|it| it.effect.clone()));
        }
        for effect in self.extensions.effect.extract_if(given.., |effect| !applied.contains(effect)) {
            session.note(format!(
                "The design's effect {effect} is left out: no model has a parameter {}.",
                effect.parameter()
            ));
        }
        Ok(())
    }

    /// Adds these effects, on the parameters that have none.
    fn adopt(&mut self, effects: &[Effect]) {
        let own = self.extensions.effects();
        let new = effects.iter().filter(|effect| own.iter().all(|it| it.parameter() != effect.parameter()));
        self.extensions.effect.extend(new.cloned());
    }
}

/// What to search, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Search"))]
pub struct SearchOptions {
    /// Hold parameters at these values.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub fix: Values,
    /// Search parameters between other limits.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=LOW:HIGH,...", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = parse_range))]
    pub range: Vec<(String, (f64, f64))>,
    /// climb: quasi-Newton from many starts; de: the paper's differential evolution.
    #[cfg_attr(feature = "clap", arg(long, value_name = "climb|de", default_value = "climb"))]
    pub method: Method,
}

#[cfg(feature = "clap")]
fn parse_range(text: &str) -> Result<(String, (f64, f64)), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(name, limits)| {
        let (low, high) = limits.split_once(':')?;
        Some((name.trim().to_owned(), (low.trim().parse().ok()?, high.trim().parse().ok()?)))
    });
    parsed.ok_or("a range has the form name=low:high")
}

/// Which design to draw trials from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct DesignOptions {
    /// A TOML file, or frequency-shift, mean-shift, variance-shift or one of their forms (default when simulating:
    /// mean-shift).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|FILE"))]
    pub design: Option<String>,
    /// Begin with one unanswered trial at each category's mean.
    #[cfg_attr(feature = "clap", arg(long))]
    pub training: bool,
}

impl DesignOptions {
    /// The design, with any deadline, periods and resets that `options` give. The others are about files, and are
    /// refused. From then on a design file has only its name.
    pub(super) fn load(&mut self, options: &ReadOptions) -> Result<Design> {
        let name = self.design.get_or_insert("mean-shift".into());
        let mut design = Design::load(&*name)?;
        *name = name_of(Path::new(name));

        let others = ReadOptions { deadline: None, period: vec![], reset_by: None, ..options.clone() };
        let refuse = |flag: &str| Err(Error::Invalid(format!("--{flag} is for files of trials, not --design")));
        if let Some(flag) = first_given(&others) {
            return refuse(&flag.replace('_', "-"));
        }
        match options.deadline {
            Some(Deadline::Column(_)) => return refuse("deadline with a column's name"),
            Some(Deadline::Seconds(seconds)) => design = design.with_deadline(seconds)?,
            None => {}
        }
        if !options.period.is_empty() {
            design = design.with_periods(&options.period)?;
        }
        options
            .reset_column()
            .into_iter()
            .try_fold(if self.training { design.with_training() } else { design }, Design::reset_by)
    }
}

/// `count`, if so many subjects can be simulated.
pub(super) fn check_subjects(count: usize) -> Result<usize> {
    Ok(arm_core::Error::require((1..=100_000).contains(&count), "--subjects", "from 1 to 100000").map(|()| count)?)
}

/// One subject's trials of a design, the same whatever the seed.
pub(super) fn sample_of(design: &Design) -> Result<Subject> {
    design.subject("", &mut stream(DEFAULT_SEED, "typical"))
}
