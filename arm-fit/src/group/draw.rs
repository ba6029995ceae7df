//! Where a chain is.

use arm_std::group::Population;
use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use super::Likelihood;

/// Where one chain is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// The population.
    pub population: Population,
    /// Each subject.
    pub subjects: Vec<Standing>,
}

/// Where a subject is in one chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// Its coordinates.
    #[serde(with = "arm_std::matrix")]
    pub point: DVector<f64>,
    /// Its log-likelihood there.
    pub log_likelihood: f64,
}

impl Standing {
    pub(super) fn at(point: DVector<f64>, likelihood: &mut impl Likelihood) -> Self {
        Self { log_likelihood: likelihood.at(&point), point }
    }
}
