//! What may be added to any model.

use std::collections::BTreeSet;

use arm_core::Parameter;
use serde::{Deserialize, Serialize};

use crate::Effect;

/// Effects, and extensions of ARM and of the race. Each is off by default, and they combine freely.
///
/// ```
/// use arm_core::Variant;
/// use arm_std::{Arm, Design, Extensions};
///
/// let model = Arm::new(Variant::SGP).extended(Extensions { response_bias: true, ..Extensions::default() });
/// let unanswered = Design::named("mean-shift")?.subject("s1", &mut arm_std::rng(1))?;
/// assert!(model.typical_values(&unanswered).iter().any(|(name, _)| name == "threshold_response_2"));
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Effects and extensions"))]
#[serde(default)]
pub struct Extensions {
    /// Let a parameter vary from trial to trial, as in 'learning_rate ~ phase + log(trial)'; may be repeated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME ~ TERMS"))]
    pub effect: Vec<Effect>,
    /// One threshold for each level of this column.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub threshold_by: Option<String>,
    /// One non_decision for each level of this column.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub non_decision_by: Option<String>,
    /// One baseline for each level of this column.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub baseline_by: Option<String>,
    /// Model choices alone, ignoring any response times; trials with none need no setting.
    #[cfg_attr(feature = "clap", arg(long))]
    pub choices_only: bool,
    /// Start ARM's variants with knowledge of the categories, of the strength prior_knowledge.
    #[cfg_attr(feature = "clap", arg(long))]
    pub prior_knowledge: bool,
    /// One threshold for each response.
    #[cfg_attr(feature = "clap", arg(long))]
    pub response_bias: bool,
    /// Vary the distance to threshold from trial to trial, by up to start_range.
    #[cfg_attr(feature = "clap", arg(long))]
    pub start_variability: bool,
    /// Take drifts from relative activation: gain A / (semisaturation + the sum of A).
    #[cfg_attr(feature = "clap", arg(long))]
    pub normalised: bool,
}

impl Extensions {
    /// Every effect, with those that the settings ending in `_by` stand for.
    pub fn effects(&self) -> Vec<Effect> {
        let by_level = [
            (Parameter::Threshold, &self.threshold_by),
            (Parameter::NonDecision, &self.non_decision_by),
            (Parameter::Baseline, &self.baseline_by),
        ];
        let by_level =
            by_level.into_iter().filter_map(|(it, column)| Some(Effect::by_level(it.name(), column.as_ref()?)));
        self.effect.iter().cloned().chain(by_level).collect()
    }

    /// Each extension that is on: its flag, and it alone.
    pub fn switches(&self) -> Vec<(&'static str, Self)> {
        let Self { prior_knowledge, response_bias, start_variability, normalised, .. } = *self;
        let all = [
            ("--prior-knowledge", Self { prior_knowledge, ..Self::default() }),
            ("--response-bias", Self { response_bias, ..Self::default() }),
            ("--start-variability", Self { start_variability, ..Self::default() }),
            ("--normalised", Self { normalised, ..Self::default() }),
        ];
        all.into_iter().filter(|(_, alone)| *alone != Self::default()).collect()
    }

    /// The base model of the same observations, if these extensions can add parameters to it.
    pub fn base(&self) -> Option<Self> {
        Some(Self { choices_only: self.choices_only, ..Self::default() }).filter(|base| base != self)
    }

    /// The columns that the effects read, for [`ReadOptions::keep`](crate::ReadOptions::keep).
    pub fn columns(&self) -> Vec<String> {
        let effects = self.effects();
        Vec::from_iter(BTreeSet::from_iter(effects.iter().flat_map(Effect::columns).map(String::from)))
    }
}
