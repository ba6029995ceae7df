//! The choices that apply to every model in a run.

use std::collections::BTreeMap;
use std::str::FromStr;

use arm_std::model::Constraints;
use arm_std::{DEFAULT_SEED, Values};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, VectorLevel};

/// How to score and fit. The defaults are those of `arm fit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The share of trials taken to be lapses; 0 gives the paper's likelihood.
    pub lapse: f64,
    /// Parameters held at a value, in every model that has them.
    pub fixed: Values,
    /// Search ranges, as (low, high), in place of the defaults.
    pub ranges: BTreeMap<String, (f64, f64)>,
    /// How to search.
    pub method: Method,
    /// The seed of the search.
    pub seed: u64,
    /// The vector instructions to use.
    pub level: VectorLevel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lapse: 0.02,
            fixed: Values::default(),
            ranges: BTreeMap::new(),
            method: Method::default(),
            seed: DEFAULT_SEED,
            level: VectorLevel::best(),
        }
    }
}

impl Settings {
    /// What these settings give a model.
    pub fn constraints(&self) -> Constraints<'_> {
        Constraints { lapse: self.lapse, fixed: Some(&self.fixed), ranges: Some(&self.ranges) }
    }

    /// The names that are given a value or a range.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.fixed.names().chain(self.ranges.keys().map(String::as_str))
    }
}

/// A way to find the maximum of a likelihood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Quasi-Newton climbs from many starts.
    #[default]
    Climb,
    /// The paper's differential evolution.
    De,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "climb" => Ok(Self::Climb),
            "de" => Ok(Self::De),
            _ => Err(Error::Invalid("the method must be climb or de".into())),
        }
    }
}
