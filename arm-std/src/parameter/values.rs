//! Parameter values by name.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Name;

use crate::{Error, Result};

/// Parameter values by name. A plain name also stands for its forms by dimension, level or response: `specificity`
/// for `specificity_2`, and `threshold` for `threshold_speed`.
///
/// ```
/// let values: arm_std::Values = "specificity=0.1, specificity_2=0.3".parse()?;
/// assert_eq!((values.get("specificity_1"), values.get("specificity_2")), (Some(0.1), Some(0.3)));
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Values(BTreeMap<Name, f64>);

impl Values {
    /// The value for a parameter, under the name that stands most closely for it.
    pub fn of(&self, name: &Name) -> Option<f64> {
        name.pick(self.iter())
    }

    /// The value under `name`; for one dimension's parameter, or else under its plain name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.of(&Name::new(name))
    }

    /// As [`Values::get`], with an error if there is none.
    pub fn require(&self, name: &str) -> Result<f64> {
        self.get(name).ok_or_else(|| Error::MissingValue(name.into()))
    }

    /// A value for each of `names`, or an error.
    pub fn ordered<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Result<Vec<f64>> {
        names.into_iter().map(|name| self.of(name).ok_or_else(|| Error::MissingValue(name.to_string()))).collect()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every name and value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, &value)| (name.as_str(), value))
    }

    /// These values under each of `names` that has one.
    pub fn under<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Self {
        names.into_iter().filter_map(|name| Some((name.clone(), self.of(name)?))).collect()
    }

    /// These values, replaced by those of `other` wherever it has one.
    pub fn updated_by(&self, other: &Self) -> Self {
        self.0.iter().map(|(name, &value)| (name.clone(), other.of(name).unwrap_or(value))).collect()
    }

    /// As [`Values::updated_by`], where a name that replaces nothing is an error.
    pub fn overridden_by(&self, other: &Self) -> Result<Self> {
        Name::check_known(other.names(), &Vec::from_iter(self.0.keys().cloned())).map(|()| self.updated_by(other))
    }

    /// Every name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(Name::as_str)
    }
}

impl<S: Into<Name>> FromIterator<(S, f64)> for Values {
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
            if values.insert(Name::new(name), value).is_some() {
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
