//! What a user can say about how files are to be read.

use std::path::PathBuf;
use std::str::FromStr;

use arm_core::Outcome;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Subject};

/// How to read trial files. The defaults read every file that is not ambiguous.
///
/// Each option is a flag of the `arm` command, by which messages name it: `--rt-unit` is `rt_unit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Input (a COLUMN is a name, a number from 1, or none)"))]
#[serde(default)]
pub struct ReadOptions {
    /// The columns, where their names do not give them away.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub columns: Columns,
    /// Only rows that meet this are trials: `COLUMN=A|B`, `COLUMN!=A|B`, `COLUMN<N` or `COLUMN>N`. May be repeated;
    /// none lifts those of --fits.
    #[cfg_attr(feature = "clap", arg(long = "where", value_name = "CONDITION"))]
    #[serde(rename = "where")]
    pub wanted: Vec<String>,
    /// Cells that stand for a missing value, in any column that is read; in place of a time, for no response.
    #[cfg_attr(feature = "clap", arg(long, value_name = "CODE,...", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub missing: Vec<String>,
    /// The stimulus column names items, and this file has a row for each: its name, then its coordinates.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub stimuli: Option<PathBuf>,
    /// Read the files in spite of these signs of a misreading.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SIGN,...", value_delimiter = ','))]
    pub accept: Vec<Sign>,
    /// The unit of the response times (default: ms if their median is above 50, s if below 20).
    #[cfg_attr(feature = "clap", arg(long, value_name = "s|ms"))]
    pub rt_unit: Option<TimeUnit>,
    /// The decimal mark, where the other mark groups thousands.
    #[cfg_attr(feature = "clap", arg(long, value_name = "point|comma", hide_possible_values = true))]
    pub decimal: Option<Decimal>,
    /// The category that each response stands for, as in z=A,m=B; space= is no response.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEY=LABEL,...", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(default_value = "", hide_default_value = true))]
    pub response_map: ResponseMap,
    /// Every subject's categories (default: those on the subject's own trials).
    #[cfg_attr(feature = "clap", arg(long, value_name = "LABEL,...", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub categories: Vec<String>,
    /// Name a subject after the whole of its file's name, and not just its BIDS `sub-` label, so that no runs are joined.
    #[cfg_attr(feature = "clap", arg(long))]
    pub whole_file_names: bool,
    /// The sheet of a workbook (default: the one with trials).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub sheet: Option<String>,
    /// The response deadline, or the name of its column; a trial with no response is then a time-out.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS|COLUMN"))]
    pub deadline: Option<Deadline>,
    /// A period for each stimulus dimension, such as 180 for orientation; 0 where it is not circular.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P,...", value_delimiter = ','))]
    pub period: Vec<f64>,
    /// Memory starts afresh wherever this column changes.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub reset_by: Option<String>,
    /// Whether to keep only the choices. A time, in any unit, then only shows whether there was a response.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub choices_only: bool,
    /// Other columns to keep, where the file has them: see [`Subject::column`]. Missing cells become empty, numbers get
    /// a decimal point, and text that differs only in case gets one spelling.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub keep: Vec<String>,
    /// Whether to keep every column as it was written: see [`Subject::input_columns`].
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub keep_all: bool,
}

impl ReadOptions {
    /// The column of `reset_by`, unless it is `none`.
    pub fn reset_column(&self) -> Option<&str> {
        self.reset_by.as_deref().filter(|name| !is_none(name))
    }

    /// The columns that subjects keep.
    pub(super) fn kept(&self) -> impl Iterator<Item = &str> {
        self.keep.iter().map(String::as_str).chain(self.reset_column())
    }

    /// Whether rows and files are to be taken as they come.
    pub(super) fn trusts_order(&self) -> bool {
        self.columns.trial.iter().any(|name| is_none(name))
    }

    /// `subject` with the resets and periods that these options give.
    pub(super) fn shaped(&self, mut subject: Subject) -> Result<Subject> {
        self.reset_column().into_iter().try_for_each(|column| subject.reset_by(column))?;
        if self.period.is_empty() { Ok(subject) } else { subject.with_periods(&self.period) }
    }
}

/// Whether a flag's value says that there is no such thing.
pub fn is_none(value: &str) -> bool {
    value.eq_ignore_ascii_case("none")
}

/// Columns, each by its name or its number from 1; `none` says that no column has the role.
/// A role that is not given is looked for under its usual names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Columns {
    /// The subject's name (default: subject, participant, ...; else the file's name).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub subject: Option<String>,
    /// The stimulus, a column a dimension (default: stimulus, or stimulus_1, stimulus_2, ...).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,...", value_delimiter = ','))]
    pub stimulus: Vec<String>,
    /// The stimulus as a string of digits, each a dimension, as in 011 or 1010.jpg.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub features: Option<String>,
    /// The true category; empty on a trial without feedback (default: category, cat, ...).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub category: Option<String>,
    /// The category chosen (default: response, resp, ...).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub response: Option<String>,
    /// The response time (default: rt, latency, ...).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub rt: Option<String>,
    /// Where there was feedback: a column of 1 and 0, or a condition such as phase=study (default: feedback_shown).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN|CONDITION"))]
    pub feedback_shown: Option<String>,
    /// Feedback was only right or wrong, and this says where it was "right"; an empty cell is no feedback (default:
    /// feedback_correct).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN|CONDITION"))]
    pub feedback_correct: Option<String>,
    /// Accuracy, which with two categories supplies the category or the response. With none, no column is checked as accuracy.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub correct: Option<String>,
    /// What numbers the trials, outermost first; none trusts the rows' order (default: session, block, trial).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,...", value_delimiter = ','))]
    pub trial: Vec<String>,
}

/// A sign that a file has been misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    /// A stimulus is far from all the rest.
    FarStimuli,
    /// A time that is far above the rest comes again and again.
    FarTimes,
    /// Many responses have negative times.
    NegativeTimes,
    /// Trials repeat.
    Repeats,
    /// The stimuli look like strings of digits.
    Digits,
    /// A condition names a value that no row has.
    AbsentValues,
    /// A subject's files are of different BIDS tasks.
    Tasks,
}

/// How long subjects had to respond. With one, a trial with no response is a time-out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Deadline {
    /// The same for every trial.
    Seconds(f64),
    /// Given for each trial in this column; an empty cell means none.
    Column(String),
}

impl FromStr for Deadline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(deadline) => Ok(Outcome::TimedOut { deadline }.check(0).map(|()| Self::Seconds(deadline))?),
            Err(_) => Ok(Self::Column(text.to_owned())),
        }
    }
}

/// The unit of a column of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeUnit {
    /// `s`.
    #[serde(rename = "s")]
    Seconds,
    /// `ms`.
    #[serde(rename = "ms")]
    Milliseconds,
}

impl FromStr for TimeUnit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_lowercase() {
            "s" | "sec" | "seconds" => Ok(Self::Seconds),
            "ms" | "msec" | "milliseconds" => Ok(Self::Milliseconds),
            _ => Err(Error::Invalid("the unit must be s or ms".into())),
        }
    }
}

/// The mark before a number's fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    /// As in 1,234.5.
    #[cfg_attr(feature = "clap", value(alias = "."))]
    Point,
    /// As in 1.234,5.
    #[cfg_attr(feature = "clap", value(alias = ","))]
    Comma,
}

/// Pairs of a response as saved and the category that it stands for; an empty category means no response.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResponseMap(pub Vec<(String, String)>);

impl FromStr for ResponseMap {
    type Err = Error;

    /// Parses `z=A,m=B,space=`.
    fn from_str(text: &str) -> Result<Self> {
        let pair = |pair: &str| match pair.rsplit_once('=') {
            Some((response, category)) => Ok((response.trim().to_owned(), category.trim().to_owned())),
            None => Err(Error::Invalid(format!("`{pair}` is not of the form response=category"))),
        };
        text.split(',').filter(|pair| !pair.trim().is_empty()).map(pair).collect::<Result<_>>().map(Self)
    }
}
