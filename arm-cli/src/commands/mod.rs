//! One module a command.

mod blocks;
mod bounds;
mod fit;
mod recover;
mod sample;
mod score;
mod simulate;
mod trajectories;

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
    /// Simulate and refit, to see which parameters and variants a design can recover
    Recover(recover::Args),
    /// Fit decision-bound models to choices
    Bounds(bounds::Args),
    /// Simulate learners' trajectories, or test the given ones against them
    Trajectories(trajectories::Args),
    /// Sample posteriors until they converge, with intervals, WAIC and PSIS-LOO
    Sample(sample::Args),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Fit(args) => fit::run(&args),
            Self::Sample(args) => sample::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Simulate(args) => simulate::run(&args),
            Self::Recover(args) => recover::run(&args),
            Self::Bounds(args) => bounds::run(&args),
            Self::Trajectories(args) => trajectories::run(&args),
        }
    }
}
