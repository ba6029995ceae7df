//! Which trials to read, and how.

use std::path::{Path, PathBuf};

use arm_std::data::{Columns, Decimal, ResponseMap, TimeUnit};
pub use arm_std::data::{describe, describe_choices};
use arm_std::results::Run;
use arm_std::{Data, Deadline, ReadOptions};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Default, clap::Args, Serialize, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Input (a COLUMN is a name, a number from 1, or none)")]
pub struct InputArgs {
    /// Files of trials (CSV, other delimited text or .xlsx): a row a trial, in the order of presentation
    #[arg(value_name = "DATA")]
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The subject's name [default: subject, participant, ...; else the file's name]
    #[arg(long, value_name = "COLUMN")]
    subject: Option<String>,
    /// The stimulus, a column a dimension [default: stimulus, or stimulus_1, stimulus_2, ...]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    stimulus: Vec<String>,
    /// The true category; empty on a trial without feedback [default: category, cat, ...]
    #[arg(long, value_name = "COLUMN")]
    category: Option<String>,
    /// The category chosen [default: response, resp, ...]
    #[arg(long, value_name = "COLUMN")]
    response: Option<String>,
    /// The response time [default: rt, latency, ...]
    #[arg(long, value_name = "COLUMN")]
    rt: Option<String>,
    /// 0 where the category was not revealed [default: feedback_shown]
    #[arg(long, value_name = "COLUMN")]
    feedback_shown: Option<String>,
    /// Accuracy, which with two categories supplies the category or the response
    #[arg(long, value_name = "COLUMN")]
    correct: Option<String>,
    /// What numbers the trials, outermost first; none trusts the rows' order [default: session, block, trial]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    trial: Vec<String>,
    /// The unit of the response times [default: ms if their median is above 50, s if below 20]
    #[arg(long, value_name = "s|ms")]
    rt_unit: Option<TimeUnit>,
    /// The category that each response stands for, as in z=A,m=B; space= is no response
    #[arg(long, value_name = "KEY=LABEL,...", allow_hyphen_values = true)]
    response_map: Option<ResponseMap>,
    /// Every subject's categories [default: those on the subject's own trials]
    #[arg(long, value_name = "LABEL,...", value_delimiter = ',', allow_hyphen_values = true)]
    categories: Vec<String>,
    /// The decimal mark, where the other mark groups thousands
    #[arg(long, value_name = "point|comma")]
    decimal: Option<Decimal>,
    /// The sheet of a workbook [default: the one with trials]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The response deadline, or the name of its column; a trial with no response is then a time-out
    #[arg(long, value_name = "SECONDS|COLUMN")]
    deadline: Option<Deadline>,
}

impl InputArgs {
    /// These flags, and for those not given the ones of the run in `folder`, if it read files of the same names.
    /// Otherwise a forgotten `--deadline` would score other trials than were fitted.
    pub fn or_stored(&self, folder: Option<&Path>) -> arm_std::Result<Self> {
        let was_read =
            |run: &Run, file: &Path| run.inputs.iter().any(|input| file.file_name() == Some(input.name.as_ref()));
        let run = folder.map(Run::read).transpose()?.filter(|run| self.files.iter().all(|file| was_read(run, file)));
        let mut flags = json!(self);
        for (name, flag) in flags.as_object_mut().into_iter().flatten() {
            let stored = run.as_ref().and_then(|run| run.settings["input"].get(name));
            if let Some(stored) = stored.filter(|_| !is_given(flag)) {
                flag.clone_from(stored);
            }
        }
        let flags = Self::deserialize(flags).map_err(|cause| arm_std::Error::Invalid(format!("run.json: {cause}")))?;
        Ok(Self { files: self.files.clone(), ..flags })
    }

    /// The deadline for a design's trials. The other flags say how to read a file, so they are refused.
    pub fn design_deadline(&self) -> arm_std::Result<Option<f64>> {
        let refuse =
            |what: &str| Err(arm_std::Error::Invalid(format!("--{what} is for files of trials, not --design")));
        let flags = json!(self);
        let other = flags.as_object().into_iter().flatten().find(|(name, flag)| *name != "deadline" && is_given(flag));
        match (other, &self.deadline) {
            (Some((name, _)), _) => refuse(&name.replace('_', "-")),
            (None, Some(Deadline::Column(_))) => refuse("deadline with a column's name"),
            (None, Some(Deadline::Seconds(seconds))) => Ok(Some(*seconds)),
            (None, None) => Ok(None),
        }
    }

    /// As [`Self::read`], for choices alone. A time, in any unit, can only show that there was no response.
    pub fn read_choices(&self, keep: &[String]) -> arm_std::Result<Data> {
        self.read_with(ReadOptions { choices_only: true, deadline: None, ..self.options(keep) })
    }

    /// Reads the files, keeping the other columns named in `keep` where they exist.
    pub fn read(&self, keep: &[String]) -> arm_std::Result<Data> {
        self.read_with(self.options(keep))
    }

    fn read_with(&self, options: ReadOptions) -> arm_std::Result<Data> {
        if self.files.is_empty() {
            return Err(arm_std::Error::Invalid("name at least one file of trials".into()));
        }
        Data::read(&self.files, &options)
    }

    fn options(&self, keep: &[String]) -> ReadOptions {
        let columns = Columns {
            subject: self.subject.clone(),
            stimulus: self.stimulus.clone(),
            category: self.category.clone(),
            response: self.response.clone(),
            rt: self.rt.clone(),
            feedback_shown: self.feedback_shown.clone(),
            correct: self.correct.clone(),
            trial: self.trial.clone(),
        };
        ReadOptions {
            columns,
            rt_unit: self.rt_unit,
            decimal: self.decimal,
            response_map: self.response_map.clone().unwrap_or_default(),
            categories: self.categories.clone(),
            sheet: self.sheet.clone(),
            deadline: self.deadline.clone(),
            choices_only: false,
            keep: keep.to_vec(),
        }
    }
}

fn is_given(flag: &Value) -> bool {
    !flag.is_null() && *flag != json!([])
}
