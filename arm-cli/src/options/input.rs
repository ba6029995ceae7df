//! Which trials to read, and saying what was read.

use std::path::PathBuf;

use arm_core::Outcome;
use arm_std::{Anchoring, Data, Deadline, ReadOptions, Subject};
use serde::Serialize;

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files of trials: a row a trial, in the order of presentation
    #[arg(value_name = "DATA")]
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The response deadline, or the column that holds it; a trial with no response is then a time-out
    #[arg(long, value_name = "SECONDS|COLUMN")]
    deadline: Option<Deadline>,
}

impl InputArgs {
    /// Reads the files, keeping the other columns named in `keep` where they exist.
    pub fn read(&self, keep: &[String]) -> arm_std::Result<Data> {
        if self.files.is_empty() {
            return Err(arm_std::Error::Invalid("name at least one file of trials".into()));
        }
        Data::read(&self.files, &ReadOptions { deadline: self.deadline.clone(), keep: keep.to_vec() })
    }
}

/// What was read, in a few sentences. `anchors` is the setting in force, where the command has one.
pub fn describe(data: &Data, anchors: Option<Anchoring>) -> Vec<String> {
    let outcomes = || data.subjects.iter().flat_map(Subject::records).map(|record| record.outcome);
    let (trials, scored) = (outcomes().count(), outcomes().filter(|outcome| outcome.is_scored()).count());
    let timed_out = outcomes().filter(|outcome| matches!(outcome, Outcome::TimedOut { .. })).count();
    let labels: std::collections::BTreeSet<_> =
        data.subjects.iter().flat_map(Subject::labels).map(String::as_str).collect();
    let subjects = data.subjects.len();

    let mut lines = data.notes.clone();
    lines.push(format!(
        "Read {subjects} subjects and {trials} trials; {scored} are scored, {timed_out} of them time-outs."
    ));
    if scored < trials {
        lines.push(format!(
            "{} with no response are only learned from; if they are time-outs, pass --deadline.",
            trials - scored
        ));
    }
    lines.push(format!("Categories: {}. Times are in seconds.", Vec::from_iter(labels).join(", ")));
    if let Some(anchors) = anchors {
        let anchored =
            data.subjects.iter().filter(|subject| matches!(anchors.categories(subject), Ok(Some(_)))).count();
        lines.push(format!("Anchors are on for {anchored} of {subjects} subjects."));
    }
    lines
}
