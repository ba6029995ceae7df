//! How subjects are pooled, and what is believed of their population beforehand.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::parameter::{Name, by_name};
use crate::text::serialised_as_text;
use crate::{Error, Result};

/// How subjects are pooled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Groups"))]
#[serde(default)]
pub struct Pooling {
    /// Take all subjects to come from one population, so that effects may also lie between them.
    #[cfg_attr(feature = "clap", arg(long))]
    pub hierarchical: bool,
    /// Whether subjects' parameters may be correlated (default: full).
    #[cfg_attr(feature = "clap", arg(long, value_name = "full|diagonal"))]
    pub covariance: Option<Covariance>,
    /// The parameters that do not differ from subject to subject, but for their effects.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME,...", value_delimiter = ','))]
    pub shared: Vec<String>,
}

/// Whether subjects' parameters may be correlated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "they are described with the flag")]
pub enum Covariance {
    #[default]
    Full,
    Diagonal,
}

/// The prior of a group quantity, on the link scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupPrior {
    /// `normal:MEAN:SD`, for an intercept or a coefficient.
    Normal(f64, f64),
    /// `half-t:SCALE`, for an SD. It has [`FREEDOM`](super::FREEDOM) degrees of freedom.
    HalfT(f64),
}

impl FromStr for GroupPrior {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (family, numbers) = text.split_once(':').unwrap_or_default();
        let number = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.abs() <= 1e12);
        match (family.trim(), numbers.split(':').map(number).collect::<Option<Vec<_>>>().as_deref()) {
            ("normal", Some(&[mean, sd])) if sd >= 1e-12 => Ok(Self::Normal(mean, sd)),
            ("half-t", Some(&[scale])) if scale >= 1e-12 => Ok(Self::HalfT(scale)),
            _ => Err(Error::Invalid(format!(
                "`{text}` is not a prior for a group: write normal:MEAN:SD for an intercept or a coefficient, and \
                 half-t:SCALE for an SD, on the link scale and with the SD or scale from 1e-12 to 1e12"
            ))),
        }
    }
}

impl fmt::Display for GroupPrior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal(mean, sd) => write!(formatter, "normal:{mean}:{sd}"),
            Self::HalfT(scale) => write!(formatter, "half-t:{scale}"),
        }
    }
}

serialised_as_text!(GroupPrior);

/// Priors by the name of their quantity, as in `threshold.intercept=normal:0.3:0.5,threshold.sd=half-t:0.2`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupPriors(BTreeMap<String, GroupPrior>);

impl GroupPriors {
    /// Every name that is given a prior.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The mean and SD of the coefficient `name`, or else the `usual` ones.
    pub(super) fn normal(&self, name: &Name, usual: (f64, f64)) -> Result<(f64, f64)> {
        match name.pick(&self.0) {
            Some(GroupPrior::HalfT(_)) => Err(Error::Invalid(format!("{name} needs a normal prior"))),
            Some(&GroupPrior::Normal(mean, sd)) => Ok((mean, sd)),
            None => Ok(usual),
        }
    }

    /// The scale of the SD `name`, or else the `usual` one.
    pub(super) fn half_t(&self, name: &Name, usual: f64) -> Result<f64> {
        match name.pick(&self.0) {
            Some(GroupPrior::Normal(..)) => Err(Error::Invalid(format!("{name} needs a half-t prior"))),
            Some(&GroupPrior::HalfT(scale)) => Ok(scale),
            None => Ok(usual),
        }
    }
}

impl FromStr for GroupPriors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text).map(Self)
    }
}
