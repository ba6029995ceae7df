//! What is believed of each parameter before the data.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use libm::log;

use crate::text::serialised_as_text;
use crate::{Error, Result};

/// A density over one parameter, in its natural units. It is cut off at the ends of the search range.
///
/// It is written `flat`, `log-flat`, `log1p-flat` (flat in `ln(1 + value)`),
/// `normal:MEAN:SD`, `lognormal:MEANLOG:SDLOG`, `gamma:SHAPE:RATE` or `beta:A:B`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prior(Family);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    Flat,
    LogFlat,
    Log1pFlat,
    Normal(f64, f64),
    LogNormal(f64, f64),
    Gamma(f64, f64),
    Beta(f64, f64),
}

impl Prior {
    /// Flat in the value.
    pub const FLAT: Self = Self(Family::Flat);
    /// Flat in its logarithm.
    pub const LOG_FLAT: Self = Self(Family::LogFlat);
    /// Flat in `ln(1 + value)`.
    pub const LOG1P_FLAT: Self = Self(Family::Log1pFlat);

    /// The log density, but for a constant.
    pub fn ln_density(self, value: f64) -> f64 {
        let bell = |value: f64, mean: f64, sd: f64| -0.5 * ((value - mean) / sd).powi(2);
        match self.0 {
            Family::Flat => 0.0,
            Family::LogFlat => -log(value),
            Family::Log1pFlat => -log(1.0 + value),
            Family::Normal(mean, sd) => bell(value, mean, sd),
            Family::LogNormal(mean, sd) => bell(log(value), mean, sd) - log(value),
            Family::Gamma(shape, rate) => (shape - 1.0) * log(value) - rate * value,
            Family::Beta(a, b) => (a - 1.0) * log(value) + (b - 1.0) * log(1.0 - value),
        }
    }

    /// The prior, if it is a proper density between these limits of the parameter `name`.
    pub fn over(self, name: &str, (low, high): (f64, f64)) -> Result<Self> {
        let needs = match self.0 {
            Family::LogFlat if low <= 0.0 => "above 0",
            Family::Log1pFlat | Family::LogNormal(..) | Family::Gamma(..) if low < 0.0 => "from 0 up",
            Family::Beta(..) if low < 0.0 || high > 1.0 => "within 0 to 1",
            _ => return Ok(self),
        };
        Err(Error::Invalid(format!("a {self} prior needs a range {needs}, but that of {name} is {low} to {high}")))
    }
}

impl FromStr for Prior {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.split(':').map(str::trim);
        let family = parts.next().unwrap_or_default().to_lowercase();
        let numbers: Option<Vec<f64>> =
            parts.map(|part| part.parse().ok().filter(|number: &f64| number.is_finite())).collect();
        match (family.as_str(), numbers.as_deref()) {
            ("flat", Some([])) => Ok(Self(Family::Flat)),
            ("log-flat", Some([])) => Ok(Self(Family::LogFlat)),
            ("log1p-flat", Some([])) => Ok(Self(Family::Log1pFlat)),
            ("normal", Some(&[mean, sd])) if sd > 0.0 => Ok(Self(Family::Normal(mean, sd))),
            ("lognormal", Some(&[mean, sd])) if sd > 0.0 => Ok(Self(Family::LogNormal(mean, sd))),
            ("gamma", Some(&[shape, rate])) if shape.min(rate) > 0.0 => Ok(Self(Family::Gamma(shape, rate))),
            ("beta", Some(&[a, b])) if a.min(b) > 0.0 => Ok(Self(Family::Beta(a, b))),
            _ => Err(Error::Invalid(format!(
                "`{text}` is not a prior: write flat, log-flat, log1p-flat, normal:MEAN:SD, lognormal:MEANLOG:SDLOG, \
                 gamma:SHAPE:RATE or beta:A:B, with every number but a mean above 0. The \
                 parameter's range sets the limits"
            ))),
        }
    }
}

impl fmt::Display for Prior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Family::Flat => write!(formatter, "flat"),
            Family::LogFlat => write!(formatter, "log-flat"),
            Family::Log1pFlat => write!(formatter, "log1p-flat"),
            Family::Normal(mean, sd) => write!(formatter, "normal:{mean}:{sd}"),
            Family::LogNormal(mean, sd) => write!(formatter, "lognormal:{mean}:{sd}"),
            Family::Gamma(shape, rate) => write!(formatter, "gamma:{shape}:{rate}"),
            Family::Beta(a, b) => write!(formatter, "beta:{a}:{b}"),
        }
    }
}

serialised_as_text!(Prior);

/// Reads priors of any kind, written `name=prior,name=prior`.
pub fn by_name<P: FromStr<Err = Error>>(text: &str) -> Result<BTreeMap<String, P>> {
    let mut priors = BTreeMap::new();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (name, prior) =
            pair.rsplit_once('=').ok_or_else(|| Error::Invalid(format!("`{pair}` is not of the form name=prior")))?;
        if priors.insert(name.trim().to_owned(), prior.parse()?).is_some() {
            return Err(Error::Invalid(format!("{} is given two priors", name.trim())));
        }
    }
    Ok(priors)
}
