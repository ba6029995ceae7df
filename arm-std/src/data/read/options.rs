//! What a user can say about how files are to be read.

use std::str::FromStr;

use arm_core::Outcome;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// How to read trial files. The defaults read every file that is not ambiguous.
///
/// Messages name each option by its flag in the `arm` command: `--rt-unit` is `rt_unit`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ReadOptions {
    /// The columns, where their names do not give them away.
    pub columns: Columns,
    /// The unit of the response times; otherwise their median decides.
    pub rt_unit: Option<TimeUnit>,
    /// The decimal mark; the other mark then groups thousands.
    pub decimal: Option<Decimal>,
    /// The category that each response stands for.
    pub response_map: ResponseMap,
    /// The labels of every subject's categories; otherwise each has those on its own trials.
    pub categories: Vec<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The response deadline, if there was one.
    pub deadline: Option<Deadline>,
    /// Whether to keep only the choices. A time, in any unit, then only shows whether there was a response.
    pub choices_only: bool,
    /// Other columns to keep, where the file has them: see [`Subject::column`](crate::Subject::column). Missing cells
    /// become empty, numbers get a decimal point, and text that differs only in case gets one spelling.
    pub keep: Vec<String>,
}

/// Columns, each by its name or its number from 1; `none` says that no column has the role.
/// A role that is not given is looked for under its usual names.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Columns {
    /// The subject's name.
    pub subject: Option<String>,
    /// The stimulus: a column a dimension.
    pub stimulus: Vec<String>,
    /// The true category.
    pub category: Option<String>,
    /// The category chosen.
    pub response: Option<String>,
    /// The response time.
    pub rt: Option<String>,
    /// Whether the true category was revealed.
    pub feedback_shown: Option<String>,
    /// Whether the response was right, in place of either the category or the response. It is never looked for.
    pub correct: Option<String>,
    /// The numbers that put trials in order, outermost first, such as session and trial. `none` trusts the rows' order.
    pub trial: Vec<String>,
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
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(Error::Invalid("the decimal mark must be point or comma".into())),
        }
    }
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
