//! Some of a subject's trials, chosen by a condition on a column.

use std::fmt;
use std::str::FromStr;

use super::Subject;
use super::read::Condition;
use crate::text::serialised_as_text;
use crate::{Error, Result};

/// The trials that meet a condition: `COLUMN=A|B`, `COLUMN!=A|B`, `COLUMN<N` or `COLUMN>N`.
///
/// ```
/// use arm_std::data::Selection;
/// use arm_std::{Data, ReadOptions};
///
/// let late: Selection = "block>1".parse()?;
/// let options = ReadOptions { keep: vec![late.column().into()], ..ReadOptions::default() };
/// let data = Data::parse("s1.csv", b"block,stimulus,category\n1,41,A\n2,58,B\n", &options)?;
/// assert_eq!(late.trials(&data.subjects[0])?, [false, true]);
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    text: String,
    column: String,
    condition: Condition,
}

impl Selection {
    /// The column that must be [kept](crate::ReadOptions::keep) when the trials are read.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// Whether each trial meets the condition. A missing value is neither above nor below a number. Where there is no
    /// column `trial`, that name counts the trials from 1.
    pub fn trials(&self, subject: &Subject) -> Result<Vec<bool>> {
        let refuse = |cause| Error::Column { column: self.column.clone(), cause };
        let holds = |cell: &str| {
            let cause = || refuse(format!("needs a number for `{self}`, not `{cell}`"));
            self.condition.holds(cell, false).ok_or_else(cause)
        };
        match subject.column(&self.column) {
            Some(cells) => cells.iter().map(|cell| holds(cell)).collect(),
            None if self.column == "trial" => (1..=subject.len()).map(|trial| holds(&trial.to_string())).collect(),
            None => Err(refuse("is not in the trials".into())),
        }
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let forms = Condition::FORMS;
        let (column, condition) = Condition::parse(text)
            .filter(|(column, _)| !column.trim().is_empty())
            .ok_or_else(|| Error::Invalid(format!("a condition is {forms}, not `{text}`")))?;
        Ok(Self { text: text.into(), column: column.trim().into(), condition })
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

serialised_as_text!(Selection);
