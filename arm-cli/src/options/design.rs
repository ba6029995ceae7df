//! Which design to draw trials from.

use std::path::PathBuf;

use arm_std::Design;
use serde::Serialize;

/// The design of `arm simulate` where none is given.
const DEFAULT: &str = "mean-shift";

#[derive(clap::Args, Serialize)]
pub struct DesignArgs {
    /// A TOML file, frequency-shift[-exponential|-uniform], mean-shift[-swapped] or variance-shift[-swapped]
    /// [default when simulating: mean-shift]
    #[arg(long, value_name = "NAME|FILE")]
    design: Option<String>,
    /// Begin with one unanswered trial at each category's mean
    #[arg(long)]
    training: bool,
}

impl DesignArgs {
    /// The design's name, or its file's without the folder.
    pub fn given(&self) -> Option<String> {
        Some(PathBuf::from(self.design.as_ref()?).file_name().unwrap_or_default().display().to_string())
    }

    /// The design, with `deadline` in place of its own.
    pub fn load(&self, deadline: Option<f64>) -> arm_std::Result<Design> {
        let design = Design::load(self.design.as_deref().unwrap_or(DEFAULT))?;
        let design = if self.training { design.with_training() } else { design };
        deadline.into_iter().try_fold(design, Design::with_deadline)
    }
}
