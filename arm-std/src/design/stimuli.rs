//! Distributions as a design file writes them.

use nalgebra::{DMatrix, DVector};
use serde::Deserialize;

use super::Distribution;

const MAX_DIMENSIONS: usize = 32;
/// The largest size of any number, so that no draw overflows.
const MAX_NUMBER: f64 = 1e12;

#[derive(Deserialize)]
#[serde(
    rename_all = "snake_case",
    deny_unknown_fields,
    expecting = "a table such as { normal = { mean = 0, sd = 1 } }"
)]
pub(super) enum Written {
    Normal { mean: Numbers, sd: Option<Numbers>, covariance: Option<Vec<Vec<f64>>> },
    Exponential { shift: Numbers, rate: Numbers },
    Uniform { low: Numbers, high: Numbers },
    Listed(Vec<Numbers>),
    Mixture(Vec<Written>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a list of one number a dimension")]
pub(super) enum Numbers {
    One(f64),
    Several(Vec<f64>),
}

impl Numbers {
    fn as_slice(&self) -> &[f64] {
        match self {
            Self::One(number) => std::slice::from_ref(number),
            Self::Several(numbers) => numbers,
        }
    }

    /// A place in stimulus space. The first in a file settles its `dimensions`.
    pub fn place(&self, key: &str, dimensions: &mut Option<usize>) -> Result<DVector<f64>, String> {
        let count = self.as_slice().len();
        if !(1..=MAX_DIMENSIONS).contains(&count) {
            return Err(format!("`{key}` needs from 1 to {MAX_DIMENSIONS} numbers, one a dimension"));
        }
        vector(key, self.as_slice(), *dimensions.get_or_insert(count))
    }

    /// A number for each dimension, or one for all.
    fn extent(&self, key: &str, dimensions: usize) -> Result<DVector<f64>, String> {
        match self {
            Self::One(number) => vector(key, &vec![*number; dimensions], dimensions),
            Self::Several(numbers) => vector(key, numbers, dimensions),
        }
    }
}

fn vector(key: &str, numbers: &[f64], dimensions: usize) -> Result<DVector<f64>, String> {
    if numbers.len() != dimensions {
        return Err(format!("`{key}` has length {}, but the stimuli have length {dimensions}", numbers.len()));
    }
    let sized = numbers.iter().all(|number| number.abs() <= MAX_NUMBER);
    require(sized, &format!("`{key}` must be from -{MAX_NUMBER:e} to {MAX_NUMBER:e}"))?;
    Ok(DVector::from_column_slice(numbers))
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn cholesky(covariance: &[Vec<f64>], dimensions: usize) -> Result<DMatrix<f64>, String> {
    require(covariance.len() == dimensions, "`covariance` needs a row for each dimension")?;
    let rows = covariance.iter().map(|row| vector("covariance", row, dimensions));
    let matrix = DMatrix::from_columns(&rows.collect::<Result<Vec<_>, _>>()?);
    require(matrix == matrix.transpose(), "`covariance` must be symmetric")?;
    Ok(matrix.cholesky().ok_or("`covariance` must be positive definite")?.unpack())
}

fn mixture(parts: impl Iterator<Item = Result<Distribution, String>>) -> Result<Distribution, String> {
    let parts = parts.collect::<Result<Vec<_>, _>>()?;
    require(!parts.is_empty(), "`listed` and `mixture` need at least one entry")?;
    Ok(Distribution::Mixture(parts))
}

impl Written {
    /// The distribution, or what is wrong with it.
    pub fn checked(&self, dimensions: &mut Option<usize>) -> Result<Distribution, String> {
        match self {
            Self::Normal { mean, sd, covariance } => {
                let mean = mean.place("mean", dimensions)?;
                match (sd, covariance) {
                    (Some(sd), None) => {
                        let sd = sd.extent("sd", mean.len())?;
                        require(sd.min() >= 0.0, "`sd` must be at least 0").map(|()| Distribution::normal(mean, &sd))
                    }
                    (None, Some(rows)) => Ok(Distribution::Normal { root: cholesky(rows, mean.len())?, mean }),
                    _ => Err("a normal distribution needs either `sd` or `covariance`".into()),
                }
            }
            Self::Exponential { shift, rate } => {
                let shift = shift.place("shift", dimensions)?;
                let rate = rate.extent("rate", shift.len())?;
                require(
                    rate.min() >= MAX_NUMBER.recip(),
                    &format!("`rate` must be at least {:e}", MAX_NUMBER.recip()),
                )?;
                Ok(Distribution::Exponential { shift, rate })
            }
            Self::Uniform { low, high } => {
                let (low, high) = (low.place("low", dimensions)?, high.place("high", dimensions)?);
                require((&high - &low).min() >= 0.0, "`high` must be at least `low`")?;
                Ok(Distribution::Uniform { low, high })
            }
            Self::Listed(stimuli) => {
                mixture(stimuli.iter().map(|stimulus| stimulus.place("listed", dimensions).map(Distribution::Point)))
            }
            Self::Mixture(parts) => mixture(parts.iter().map(|part| part.checked(dimensions))),
        }
    }
}
