//! Parameter values by name.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use arm_core::Parameter;
use serde::Serialize;

use crate::{Error, Result};

/// Parameter values by name. A plain name also stands for its forms by dimension, condition or response: `specificity`
/// for `specificity_2`, and `threshold` for `threshold_speed`.
///
/// ```
/// let values: arm_std::Values = "specificity=0.1, specificity_2=0.3".parse()?;
/// assert_eq!((values.get("specificity_1"), values.get("specificity_2")), (Some(0.1), Some(0.3)));
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Values(BTreeMap<String, f64>);

impl Values {
    /// Whether a value given under the name `given` applies to the parameter `name`.
    pub fn covers(given: &str, name: &str) -> bool {
        let by_condition = [Parameter::Threshold, Parameter::NonDecision, Parameter::Baseline];
        let is_form = |suffix: &str| match by_condition.iter().find(|it| given.starts_with(it.name())) {
            Some(parameter) => given == parameter.name(),
            None => suffix.parse::<usize>().is_ok(),
        };
        name.strip_prefix(given).is_some_and(|rest| rest.is_empty() || rest.strip_prefix('_').is_some_and(is_form))
    }

    /// The value for the parameter `name`, under the most specific name that covers it.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().rfind(|(given, _)| Self::covers(given, name)).map(|(_, value)| value)
    }

    /// As [`Values::get`], with an error if there is none.
    pub fn require(&self, name: &str) -> Result<f64> {
        self.get(name).ok_or_else(|| Error::Invalid(format!("no value is given for {name}")))
    }

    /// Every name and value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, &value)| (name.as_str(), value))
    }

    /// These values, replaced by those of `other` wherever it has one. A name that replaces nothing is an error.
    pub fn overridden_by(&self, other: &Self) -> Result<Self> {
        Self::check_names(other.iter().map(|(name, _)| name), &self.0.keys().collect::<Vec<_>>())?;
        Ok(self.iter().map(|(name, value)| (name, other.get(name).unwrap_or(value))).collect())
    }

    /// Refuses any of the `given` names that covers none of the `known` parameters.
    pub fn check_names<'a>(given: impl IntoIterator<Item = &'a str>, known: &[impl AsRef<str>]) -> Result<()> {
        let known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
        match given.into_iter().find(|given| !known.iter().any(|name| Self::covers(given, name))) {
            Some(name) => Err(Error::Invalid(format!("there is no parameter {name} here, only {}", known.join(", ")))),
            None => Ok(()),
        }
    }
}

impl<S: Into<String>> FromIterator<(S, f64)> for Values {
    fn from_iter<I: IntoIterator<Item = (S, f64)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl FromStr for Values {
    type Err = Error;

    /// Parses `name=value,name=value`.
    fn from_str(text: &str) -> Result<Self> {
        let mut values = BTreeMap::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let parsed =
                pair.rsplit_once('=').and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
            let Some((name, value)) = parsed.filter(|(_, value)| f64::is_finite(*value)) else {
                return Err(Error::Invalid(format!("`{pair}` is not of the form name=number")));
            };
            if values.insert(name.to_owned(), value).is_some() {
                return Err(Error::Invalid(format!("{name} is given twice")));
            }
        }
        Ok(Self(values))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(name, value)| format!("{name}={value}")).collect();
        formatter.write_str(&pairs.join(","))
    }
}
