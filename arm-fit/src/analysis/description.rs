//! The description of an analysis, and what running it gives.

use std::path::Path;

use arm_std::model::Catalogue;
use arm_std::results::{Folder, Run, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::cost::Size;
use super::session::Session;
use super::stored::read_settings;
use super::{
    BoundsAnalysis, Findings, FitAnalysis, Log, Observer, RecoverAnalysis, SampleAnalysis, ScoreAnalysis,
    SimulateAnalysis, TrajectoriesAnalysis,
};
use crate::predict::{Forecast, Scores};
use crate::{Error, Result};

/// All that is to be done, under the name of its command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", content = "settings", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
#[non_exhaustive]
pub enum Analysis {
    /// Fit and compare models.
    Fit(FitAnalysis),
    /// Give each trial's activations, log-likelihood and prediction error.
    Score(ScoreAnalysis),
    /// Give each trial's probabilities of the responses, and quantiles of their time.
    Predict(ScoreAnalysis),
    /// Simulate trials.
    Simulate(SimulateAnalysis),
    /// Simulate and refit.
    Recover(RecoverAnalysis),
    /// Sample posteriors.
    Sample(SampleAnalysis),
    /// Fit decision-bound models.
    Bounds(BoundsAnalysis),
    /// Simulate learners' trajectories, or test the given ones against them.
    Trajectories(TrajectoriesAnalysis),
}

/// What an analysis found.
#[derive(Debug)]
pub struct Results {
    /// What was done, with defaults and stored settings written out. It names each input file without its folder.
    pub analysis: Analysis,
    /// What was read and skipped, the caveats and the methods.
    pub log: Log,
    /// The estimates and all else, in the library's own types.
    pub findings: Findings,
}

impl Analysis {
    /// Does the analysis, on rayon's current thread pool.
    pub fn run(&self) -> Result<Results> {
        self.run_with(&Catalogue::default(), &())
    }

    /// The same, with models of your own to name, and an observer of the progress.
    pub fn run_with(&self, catalogue: &Catalogue, observer: &dyn Observer) -> Result<Results> {
        self.run_session(&mut Session::new(catalogue, observer, None))
    }

    /// The same, for results that will be saved in `folder`. Fitting, sampling and recovery keep each subject's result
    /// there as it ends, and take up those of an interrupted run if the folder was opened to resume. If that run had
    /// finished, the error is [`Error::Finished`].
    pub fn run_in(&self, folder: &Folder, catalogue: &Catalogue, observer: &dyn Observer) -> Result<Results> {
        self.check_folder(folder)?;
        match self.run_session(&mut Session::new(catalogue, observer, Some(folder))) {
            kept @ Err(Error::Write { .. } | Error::Finished(_)) => kept,
            outcome => outcome.inspect_err(|_| folder.abandon()),
        }
    }

    fn run_session(&self, session: &mut Session<'_>) -> Result<Results> {
        let mut analysis = self.clone();
        let findings = match &mut analysis {
            Self::Fit(it) => it.run(session),
            Self::Score(it) => it
                .each(session, Size::scores, |model, subject, values, settings| {
                    Scores::new(model, subject, values, settings)
                })
                .map(Findings::Scores),
            Self::Predict(it) => it
                .each(session, Size::forecasts, |model, subject, values, settings| {
                    Forecast::new(model, subject, values, settings)
                })
                .map(Findings::Forecasts),
            Self::Simulate(it) => it.run(session),
            Self::Recover(it) => it.run(session),
            Self::Sample(it) => it.run(session),
            Self::Bounds(it) => it.run(session),
            Self::Trajectories(it) => it.run(session),
        }?;
        Ok(Results { analysis, log: std::mem::take(&mut session.log), findings })
    }

    /// Refuses a folder for the results if they would replace what the analysis reads, or it cannot be resumed as asked.
    fn check_folder(&self, folder: &Folder) -> Result<()> {
        match self {
            Self::Recover(RecoverAnalysis { fits: Some(fits), .. })
                if fits.canonicalize().is_ok_and(|fits| folder.path().canonicalize().is_ok_and(|it| it == fits)) =>
            {
                Err(Error::Invalid(format!(
                    "the results would replace the fits in {}, which --fits reads; choose another folder with --out",
                    fits.display()
                )))
            }
            Self::Fit(_) | Self::Sample(_) | Self::Recover(_) => Ok(()),
            _ if folder.resumes() => Err(Error::Invalid("--resume is for fit, sample and recover".into())),
            _ => Ok(()),
        }
    }

    /// The analysis that wrote a result folder, of any format. Run beside its input files, it repeats itself.
    pub fn recorded(folder: impl AsRef<Path>) -> Result<Self> {
        let run = Run::read(folder.as_ref())?;
        let description = json!({ "command": run.command, "settings": read_settings(&run) });
        Self::deserialize(description).map_err(|cause| Error::Input {
            file: folder.as_ref().join("run.json").display().to_string(),
            line: None,
            cause: cause.to_string(),
        })
    }
}

impl Results {
    /// Every table.
    pub fn tables(&self) -> Result<Vec<Table<'_>>> {
        self.findings.tables()
    }

    /// The table of this name, such as `fits`.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        self.tables().ok()?.into_iter().find(|table| table.name == name)
    }

    /// What `run.json` holds.
    pub fn record(&self) -> Run {
        let mut description = json!(self.analysis);
        let mut settings = description["settings"].take();
        settings["skipped"] = Value::from_iter(self.log.skipped.iter().cloned());
        settings["caveats"] = json!(self.log.caveats);
        let seed = [&settings["seed"], &settings["model"]["seed"]].into_iter().find_map(Value::as_u64);
        Run::new(
            description["command"].as_str().unwrap_or_default(),
            seed.unwrap_or_default(),
            settings,
            &self.log.sources,
        )
    }
}
