//! Which trials an analysis reads.

use std::path::PathBuf;

use arm_std::data::{describe, describe_choices, name_of};
use arm_std::text::distinct;
use arm_std::{Composition, Data, ReadOptions, Subject};
use serde::{Deserialize, Serialize};

use super::session::Session;
use crate::{Error, Result};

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
        training: bool,
        session: &mut Session<'_>,
    ) -> Result<Data> {
        let keep = distinct(models[0].extensions.columns().into_iter().chain(keep.iter().cloned()));
        introduce(self.read(ReadOptions { keep, ..self.options.clone() })?, models, training, session)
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

/// Drops any times that `models` ignore, says what the data are, and adds any `training` trials.
pub(super) fn introduce(
    mut data: Data,
    models: &[Composition<'_>],
    training: bool,
    session: &mut Session<'_>,
) -> Result<Data> {
    for subject in data.subjects.iter_mut().filter(|_| !models.iter().all(Composition::has_times)) {
        *subject =
            subject.with_outcomes(subject.records().iter().map(|record| record.outcome.without_time()).collect())?;
    }
    let anchors = models.iter().find_map(|model| model.learner.profile().anchors);
    describe(&data, anchors).into_iter().for_each(|line| session.note(line));
    if training {
        data.subjects = data.subjects.iter().map(Subject::with_training).collect::<Result<_>>()?;
        data.feedback_sources.push("one training trial at each category's mean".into());
        session.note(
            "Each subject begins with one training trial at each category's mean. Those that are added are counted in `trial`.",
        );
    }
    session.log.sources.clone_from(&data.sources);
    Ok(data)
}
