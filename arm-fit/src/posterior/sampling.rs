//! How to sample.

use arm_std::Subject;
use serde::{Deserialize, Serialize};

use super::Priors;
use crate::{Model, Result, Settings, check_settings};

/// How to sample. The defaults are those of `arm sample`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sampling {
    /// Priors in place of the defaults.
    pub priors: Priors,
    /// The number of chains, from 4 to 64.
    pub chains: usize,
    /// The bulk and tail effective sample size that every parameter must reach, from 400 to 100,000.
    pub ess: usize,
    /// The steps that a chain may take before the run is given up.
    pub max_steps: usize,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { priors: Priors::default(), chains: 8, ess: 1000, max_steps: 250_000 }
    }
}

impl Sampling {
    /// The defaults of `arm sample --hierarchical`, where every step moves all the subjects.
    pub fn of_groups() -> Self {
        Self { chains: 4, ess: 400, max_steps: 50_000, ..Self::default() }
    }

    /// Refuses settings that cannot work, and priors on parameters that `model` has for none of `subjects`.
    pub fn check(&self, subjects: &[Subject], model: &dyn Model, settings: &Settings) -> Result<()> {
        self.check_counts()?;
        check_settings(subjects, &[model], settings)?;
        let own = subjects.iter().filter_map(|subject| model.composition().on(subject, &settings.constraints()).ok());
        let ranges: Vec<_> = own.flat_map(|model| model.ranges().to_vec()).collect();
        self.priors.check(&ranges)
    }

    pub(crate) fn check_counts(&self) -> Result<()> {
        // With fewer chains or effective draws, R-hat itself is not to be trusted (Vehtari et al., 2021).
        arm_core::Error::require((4..=64).contains(&self.chains), "the number of chains", "from 4 to 64")?;
        arm_core::Error::require(
            (400..=100_000).contains(&self.ess),
            "the effective sample size",
            "from 400 to 100000",
        )?;
        Ok(arm_core::Error::require(self.max_steps >= 100, "the limit on steps", "at least 100")?)
    }
}
