//! The description of an analysis, and what running it gives.

use std::path::Path;

use arm_std::model::Catalogue;
use arm_std::results::{Run, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::session::Session;
use super::stored::read_settings;
use super::{
    BoundsAnalysis, Findings, FitAnalysis, Log, Observer, RecoverAnalysis, SampleAnalysis, ScoreAnalysis,
    SimulateAnalysis, TrajectoriesAnalysis,
};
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
        let (mut analysis, mut session) = (self.clone(), Session { catalogue, observer, log: Log::default() });
        let findings = match &mut analysis {
            Self::Fit(it) => it.run(&mut session),
            Self::Score(it) => it.run(&mut session),
            Self::Simulate(it) => it.run(&mut session),
            Self::Recover(it) => it.run(&mut session),
            Self::Sample(it) => it.run(&mut session),
            Self::Bounds(it) => it.run(&mut session),
            Self::Trajectories(it) => it.run(&mut session),
        }?;
        Ok(Results { analysis, log: session.log, findings })
    }

    /// Refuses a folder for the results if they would replace what the analysis reads.
    pub fn check_folder(&self, folder: &Path) -> Result<()> {
        match self {
            Self::Recover(RecoverAnalysis { fits: Some(fits), .. })
                if fits.canonicalize().is_ok_and(|fits| folder.canonicalize().is_ok_and(|it| it == fits)) =>
            {
                Err(Error::Invalid(format!(
                    "the results would replace the fits in {}, which --fits reads; choose another folder with --out",
                    fits.display()
                )))
            }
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
