//! One module a command.

mod fit;
mod score;
mod simulate;

use crate::Failure;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    /// Fit and compare variants
    Fit(fit::Args),
    /// Print each trial's activations, log-likelihood and prediction error
    Score(score::Args),
    /// Print simulated trials
    Simulate(simulate::Args),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Fit(args) => fit::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Simulate(args) => simulate::run(&args),
        }
    }
}
