//! Doing each subject's work only once, however often a run is interrupted.

use arm_std::Subject;
use arm_std::results::Folder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Keeps the results of one stage of an analysis in its folder, if it has one.
#[derive(Clone, Copy)]
pub(super) struct Keeper<'a> {
    pub folder: Option<&'a Folder>,
    pub stage: &'static str,
}

/// A failure is kept too, since chains that never converge take the longest.
#[derive(PartialEq, Serialize, Deserialize)]
enum Outcome<R> {
    Done(R),
    Unconverged { steps: usize, shortfall: String },
    Failed(String),
}

impl Keeper<'_> {
    /// Whether the subject of this name is still to be done.
    pub fn lacks(self, name: &str) -> bool {
        !self.folder.is_some_and(|folder| folder.has_kept(&self.key(name)))
    }

    /// The trials of the subjects that are still to be done.
    pub fn trials_left(self, subjects: &[Subject]) -> usize {
        subjects.iter().filter(|subject| self.lacks(subject.name())).map(Subject::len).sum()
    }

    /// What was kept for the subject or model of this `name`, or else what `work` gives, which is then kept. [`Error::Write`] must end the run.
    pub fn once<R>(self, name: &str, work: impl FnOnce() -> Result<R>) -> Result<R>
    where
        R: PartialEq + Serialize + DeserializeOwned,
    {
        let Some(folder) = self.folder else { return work() };
        let (key, read) = (self.key(name), |line: &str| serde_json::from_str::<Outcome<R>>(line).ok());
        if let Some(outcome) = folder.recall(&key)?.and_then(|line| read(&line)) {
            return outcome.into();
        }
        let keep = |outcome: &Outcome<R>| {
            // What would not read back exactly, such as an infinite number, is better worked out again.
            let line = serde_json::to_string(outcome).ok().filter(|line| read(line).as_ref() == Some(outcome));
            line.map_or(Ok(()), |line| folder.keep(&key, &line))
        };
        let outcome = match work() {
            Ok(result) => Outcome::Done(result),
            Err(Error::Unconverged { steps, shortfall }) => Outcome::Unconverged { steps, shortfall },
            Err(cause) => return keep(&Outcome::Failed(cause.to_string())).and(Err(cause)),
        };
        keep(&outcome).and(outcome.into())
    }

    pub fn key(self, name: &str) -> String {
        format!("{} {name}", self.stage)
    }
}

impl<R> From<Outcome<R>> for Result<R> {
    fn from(outcome: Outcome<R>) -> Self {
        match outcome {
            Outcome::Done(result) => Ok(result),
            Outcome::Unconverged { steps, shortfall } => Err(Error::Unconverged { steps, shortfall }),
            Outcome::Failed(cause) => Err(Error::Invalid(cause)),
        }
    }
}
