//! What is believed of each parameter before the data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use arm_core::Parameter;
use arm_std::Values;
use libm::log;
use serde::{Serialize, Serializer};

use crate::{Error, Range, Result};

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

    /// The prior, if it is a proper density over all of `range`.
    fn over(self, range: &Range) -> Result<Self> {
        let (low, high) = range.limits();
        let needs = match self.0 {
            Family::LogFlat if low <= 0.0 => "above 0",
            Family::Log1pFlat | Family::LogNormal(..) | Family::Gamma(..) if low < 0.0 => "from 0 up",
            Family::Beta(..) if low < 0.0 || high > 1.0 => "within 0 to 1",
            _ => return Ok(self),
        };
        Err(Error::Invalid(format!(
            "a {self} prior needs a range {needs}, but that of {} is {low} to {high}",
            range.name()
        )))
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

impl Serialize for Prior {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Priors by name, written `name=prior,name=prior`. As in [`Values`], a plain name stands for its numbered forms too.
///
/// Any other parameter's is flat, but a specificity's is flat in its logarithm, and so in that of the kernel's width.
/// So is that of a range widened for choices without times or for normalisation; `log1p-flat` if it starts at 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Priors(BTreeMap<String, Prior>);

impl Priors {
    /// The prior of a parameter, if it suits the range.
    pub fn of(&self, range: &Range) -> Result<Prior> {
        let covers = |given: &str| Values::covers(given, range.name());
        let default = Prior(match (range.is_vast(), range.limits().0 > 0.0) {
            _ if covers(Parameter::Specificity.name()) => Family::LogFlat,
            (true, true) => Family::LogFlat,
            (true, false) => Family::Log1pFlat,
            (false, _) => Family::Flat,
        });
        self.0.iter().rfind(|(given, _)| covers(given)).map_or(default, |(_, &prior)| prior).over(range)
    }

    /// Refuses a prior that names none of the `free` parameters, or does not suit one that it names.
    pub(super) fn check(&self, free: &[Range], fixed: &Values) -> Result<()> {
        if let Some(name) = self.0.keys().find(|name| fixed.get(name).is_some()) {
            return Err(Error::Invalid(format!("{name} is fixed, so it cannot have a prior")));
        }
        let names: BTreeSet<_> = free.iter().map(Range::name).collect();
        Values::check_names(self.0.keys().map(String::as_str), &Vec::from_iter(names))?;
        free.iter().try_for_each(|range| self.of(range).map(drop))
    }
}

impl FromStr for Priors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut priors = BTreeMap::new();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (name, prior) = pair
                .rsplit_once('=')
                .ok_or_else(|| Error::Invalid(format!("`{pair}` is not of the form name=prior")))?;
            if priors.insert(name.trim().to_owned(), prior.parse()?).is_some() {
                return Err(Error::Invalid(format!("{} is given two priors", name.trim())));
            }
        }
        Ok(Self(priors))
    }
}
