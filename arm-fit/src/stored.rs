//! Reading stored estimates back: `fits.csv`, or a group's `estimates.csv`.

use std::path::Path;

use arm_std::Values;
use arm_std::data::Source;
use arm_std::results::{Run, plain};

use crate::{Error, Result};

/// The columns of `fits.csv` that come before the parameters'.
const LEADING: [&str; 8] =
    ["subject", "variant", "trials", "parameters", "log_likelihood", "aic", "bic", "probability"];

/// A row of a stored `fits.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredFit {
    /// The subject's name.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// The fit's BIC. In a group, whose best model comes first, it is 0.
    pub bic: f64,
    /// Its estimates.
    pub values: Values,
}

/// The run's record and the fits in a folder that `arm fit` wrote.
pub fn read_fits(folder: &Path) -> Result<(Run, Vec<StoredFit>)> {
    read_fits_and_source(folder).map(|(run, fits, _)| (run, fits))
}

pub(crate) fn read_fits_and_source(folder: &Path) -> Result<(Run, Vec<StoredFit>, Source)> {
    let run = Run::read(folder)?;
    let is_group = run.command == "sample" && run.settings["hierarchical"] == true;
    let (path, leading) = if is_group { ("estimates.csv", &LEADING[..2]) } else { ("fits.csv", &LEADING[..]) };
    let path = folder.join(path);
    let fail = |line, cause| Error::Input { file: path.display().to_string(), line, cause };
    let malformed = |error: csv::Error| fail(error.position().map(csv::Position::line), error.to_string());
    let bytes = std::fs::read(&path).map_err(|error| fail(None, error.to_string()))?;
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let header = reader.headers().map_err(malformed)?.clone();
    if !header.iter().take(leading.len()).eq(leading.iter().copied()) {
        return Err(fail(Some(1), format!("the header must begin {}", leading.join(","))));
    }
    let is_parameter = |name: &str| is_group || header.iter().any(|other| other.strip_prefix("se_") == Some(name));
    // The input's own columns follow this one.
    let end = header.iter().position(|name| name == "converged").unwrap_or(header.len());
    let parameters: Vec<_> = (leading.len()..end).filter(|&column| is_parameter(&header[column])).collect();

    let fits = reader.into_records().map(|row| {
        let row = row.map_err(malformed)?;
        let number = |column: usize| {
            row[column].parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| {
                let cause = format!("column `{}` needs a number, not `{}`", &header[column], &row[column]);
                fail(row.position().map(csv::Position::line), cause)
            })
        };
        let used = parameters.iter().filter(|&&column| !row[column].is_empty());
        let values = used.map(|&column| Ok((&header[column], number(column)?))).collect::<Result<_>>()?;
        let bic = if is_group { 0.0 } else { number(6)? };
        Ok(StoredFit { subject: plain(&row[0]).into(), model: plain(&row[1]).into(), bic, values })
    });
    Ok((run, fits.collect::<Result<_>>()?, Source::new(&path, &bytes)))
}
