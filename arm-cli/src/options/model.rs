//! The settings of the model that are not fitted.

use arm_core::Variant;
use arm_fit::Settings;
use arm_std::{Anchoring, Arm, ArmOptions, Background, DEFAULT_SEED, Data, Extensions, Placement};
use serde::{Deserialize, Serialize};

use super::InputArgs;
use super::extensions::ExtensionArgs;

/// Each is optional so that a stored run can supply what the command line does not.
#[derive(Clone, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Model")]
pub struct ModelArgs {
    /// The share of trials that are lapses; 0 is the paper's likelihood [default: 0.02, but 0 when simulating]
    #[arg(long, value_name = "P")]
    pub lapse: Option<f64>,
    /// Rehearse the extreme stimuli on every fifth trial [default: auto]
    #[arg(long, value_name = "auto|on|off")]
    anchors: Option<Anchoring>,
    /// Keep strengths on an even grid of N points a dimension [default: at each distinct stimulus]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    grid: Option<u32>,
    /// The seed of everything random [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    #[serde(default)]
    extensions: ExtensionArgs,
}

impl ModelArgs {
    /// These flags, and `stored` for those not given.
    pub fn or(&self, stored: &Self) -> Self {
        Self {
            lapse: self.lapse.or(stored.lapse),
            anchors: self.anchors.or(stored.anchors),
            grid: self.grid.or(stored.grid),
            seed: self.seed.or(stored.seed),
            extensions: self.extensions.or(&stored.extensions),
        }
    }

    /// These flags with the defaults of a fit written out, as `run.json` records them.
    pub fn settled(&self) -> Self {
        Self {
            lapse: Some(self.settings().lapse),
            anchors: Some(self.anchors()),
            seed: Some(self.seed()),
            ..self.clone()
        }
    }

    /// These flags and `--choices-only`.
    pub fn choices_only(mut self) -> Self {
        self.extensions.choices_only = true;
        self
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn anchors(&self) -> Anchoring {
        self.anchors.unwrap_or_default()
    }

    pub fn extensions(&self) -> Extensions {
        self.extensions.clone().into()
    }

    /// Reads the trials as the model sees them: with its condition columns, and without times that it ignores.
    pub fn read(&self, input: &InputArgs) -> arm_std::Result<Data> {
        let extensions = self.extensions();
        let data = input.read(&extensions.columns())?;
        let subjects = data.subjects.into_iter().map(|subject| extensions.observed(subject));
        Ok(Data { subjects: subjects.collect::<Result<_, _>>()?, ..data })
    }

    pub fn arm(&self, variant: Variant) -> Arm {
        Arm { variant, options: self.options() }
    }

    pub fn options(&self) -> ArmOptions {
        let points = self.grid.map_or(Placement::Stimuli, |count| Placement::Grid(count as usize));
        let (anchors, background) = (self.anchors(), Background::Drawn(self.seed()));
        ArmOptions { anchors, points, background, extensions: self.extensions() }
    }

    /// The settings of a likelihood.
    pub fn settings(&self) -> Settings {
        let defaults = Settings::default();
        Settings { lapse: self.lapse.unwrap_or(defaults.lapse), seed: self.seed(), ..defaults }
    }
}
