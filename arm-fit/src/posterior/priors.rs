//! Priors by name.

use std::collections::BTreeMap;
use std::str::FromStr;

use arm_std::parameter::{Name, Prior, by_name};
use serde::{Deserialize, Serialize};

use crate::{Error, Range, Result};

/// Priors by name, written `name=prior,name=prior`. As in [`Values`](arm_std::Values), a plain name stands for its numbered forms too.
///
/// Any other parameter has [its own default](Range::prior).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Priors(BTreeMap<String, Prior>);

impl Priors {
    /// The prior of a parameter, if it suits the range.
    pub fn of(&self, range: &Range) -> Result<Prior> {
        range.name.pick(&self.0).copied().unwrap_or(range.prior()).over(range.name(), range.limits())
    }

    /// Refuses a prior that names none of the free parameters among `ranges`, or does not suit one that it names.
    pub(super) fn check(&self, ranges: &[Range]) -> Result<()> {
        Name::check_known(self.0.keys().map(String::as_str), &Vec::from_iter(ranges.iter().map(|it| it.name.clone())))?;
        let free = Vec::from_iter(ranges.iter().filter(|range| range.is_free()));
        if let Some(name) = self.0.keys().find(|name| !free.iter().any(|range| range.name.answers_to(name))) {
            return Err(Error::Invalid(format!("{name} is fixed, so it cannot have a prior")));
        }
        free.iter().try_for_each(|range| self.of(range).map(drop))
    }
}

impl FromStr for Priors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text).map(Self)
    }
}
