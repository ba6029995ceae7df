//! The extensions of the race.

use arm_std::Extensions;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Extensions")]
#[serde(default)]
pub struct ExtensionArgs {
    /// Model choices alone, ignoring any response times; a file with none needs no flag
    #[arg(long)]
    pub choices_only: bool,
    /// One threshold for each level of this column
    #[arg(long, value_name = "COLUMN")]
    threshold_by: Option<String>,
    /// One non_decision for each level of this column
    #[arg(long, value_name = "COLUMN", conflicts_with = "choices_only")]
    non_decision_by: Option<String>,
    /// One baseline for each level of this column
    #[arg(long, value_name = "COLUMN")]
    baseline_by: Option<String>,
    /// One threshold for each response
    #[arg(long)]
    response_bias: bool,
    /// Vary the distance to threshold from trial to trial, by up to start_range
    #[arg(long)]
    start_variability: bool,
    /// Take drifts from relative activation: gain A / (semisaturation + the sum of A)
    #[arg(long)]
    normalised: bool,
}

impl ExtensionArgs {
    /// These flags, and `stored` for those not given.
    pub fn or(&self, stored: &Self) -> Self {
        let (given, stored) = (self.clone(), stored.clone());
        Self {
            choices_only: given.choices_only || stored.choices_only,
            threshold_by: given.threshold_by.or(stored.threshold_by),
            non_decision_by: given.non_decision_by.or(stored.non_decision_by),
            baseline_by: given.baseline_by.or(stored.baseline_by),
            response_bias: given.response_bias || stored.response_bias,
            start_variability: given.start_variability || stored.start_variability,
            normalised: given.normalised || stored.normalised,
        }
    }
}

impl From<ExtensionArgs> for Extensions {
    fn from(flags: ExtensionArgs) -> Self {
        let ExtensionArgs { choices_only, response_bias, start_variability, normalised, .. } = flags;
        let ExtensionArgs { threshold_by, non_decision_by, baseline_by, .. } = flags;
        Self { choices_only, threshold_by, non_decision_by, baseline_by, response_bias, start_variability, normalised }
    }
}
