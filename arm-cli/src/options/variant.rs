//! The models that `--variant` and `--variants` can name.

use std::fmt;
use std::str::FromStr;

use arm_core::Variant;
use arm_fit::{Alcove, Extended, Model};
use arm_std::Extensions;

use super::ModelArgs;

/// A variant of ARM, or its rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelName {
    Arm(Variant),
    Alcove,
}

impl ModelName {
    /// The model, with the settings that apply to it.
    pub fn model(self, settings: &ModelArgs) -> Box<dyn Model> {
        match self {
            Self::Arm(variant) => Box::new(settings.arm(variant)),
            // Its evidence has a constant sum already, which normalising would only rescale.
            Self::Alcove => {
                Box::new(Extended(Box::new(Alcove), Extensions { normalised: false, ..settings.extensions() }))
            }
        }
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Arm(variant) => variant.name(),
            Self::Alcove => Alcove::NAME,
        })
    }
}

impl FromStr for ModelName {
    type Err = arm_std::Error;

    fn from_str(name: &str) -> arm_std::Result<Self> {
        if name.eq_ignore_ascii_case(Alcove::NAME) {
            return Ok(Self::Alcove);
        }
        name.parse().map(Self::Arm).map_err(|cause| arm_std::Error::Invalid(format!("{cause}, or else ALCOVE")))
    }
}
