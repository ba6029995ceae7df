//! The cells by which figures and checks are split.

use arm_std::data::limits::COEFFICIENTS;
use arm_std::text::distinct;
use arm_std::{Extensions, Subject, repeats_outcome};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// How to split figures and checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Figures and checks"))]
#[serde(default)]
pub struct SplitOptions {
    /// Split the figures and checks by these columns, as they are by every factor in an effect.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,...", value_delimiter = ','))]
    pub by: Vec<String>,
}

impl SplitOptions {
    /// The columns that are asked for, and then the factors in the effects, as far as those leave few enough cells.
    pub(super) fn columns(&self, extensions: &Extensions, subjects: &[Subject]) -> Result<Vec<String>> {
        let refuse = |column: &String, cause: String| Err(Error::Column { column: column.clone(), cause });
        let are_few = |columns: &[String]| subjects.iter().all(|it| it.cells(columns).len() <= COEFFICIENTS);
        let effects = extensions.effects();
        let factors = subjects.iter().flat_map(|subject| effects.iter().flat_map(|effect| effect.factors(subject)));
        let mut columns = vec![];
        for column in distinct(self.by.iter().cloned().chain(factors.map(String::from))) {
            columns.push(column.clone());
            // The checks ask how likely each response was, so they cannot be told what it was.
            let is_outcome = subjects.iter().any(|subject| repeats_outcome(subject, &column));
            match (self.by.contains(&column), !is_outcome && are_few(&columns)) {
                (true, _) if is_outcome => {
                    return refuse(
                        &column,
                        "repeats the responses, so it cannot split their checks; errors have panels of their own"
                            .into(),
                    );
                }
                (true, _) if subjects.iter().all(|it| it.column(&column).is_none()) => {
                    return refuse(&column, "is not in the trials".into());
                }
                (true, false) => {
                    return refuse(
                        &column,
                        format!("splits a subject's trials into more than {COEFFICIENTS} cells, which is the limit"),
                    );
                }
                (false, false) => _ = columns.pop(),
                (_, true) => {}
            }
        }
        Ok(columns)
    }
}
