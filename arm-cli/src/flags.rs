//! The command line. An analysis's own flags are the fields of its description.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use arm_fit::analysis::{
    Analysis, BoundsAnalysis, FitAnalysis, RecoverAnalysis, SampleAnalysis, ScoreAnalysis, SimulateAnalysis,
    TrajectoriesAnalysis,
};
use arm_std::results::Destination;

/// The Adaptive Representation Model (ARM) of category learning.
#[derive(clap::Parser)]
#[command(name = "arm", version, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to use; results do not depend on it (default: all)
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    /// Fit and compare variants
    Fit(Resumable<FitAnalysis>),
    /// Print each trial's activations, log-likelihood and prediction error
    Score(ScoreAnalysis),
    /// Print each trial's predicted probabilities and response times
    Predict(ScoreAnalysis),
    /// Print simulated trials
    Simulate(SimulateAnalysis),
    /// Simulate and refit, to see which parameters and variants a design can recover
    Recover(Resumable<RecoverAnalysis>),
    /// Fit decision-bound models to choices
    Bounds(Saved<BoundsAnalysis>),
    /// Simulate learners' trajectories, or test the given ones against them
    Trajectories(Saved<TrajectoriesAnalysis>),
    /// Sample posteriors until they converge, with intervals, WAIC and PSIS-LOO
    Sample(Resumable<SampleAnalysis>),
}

#[derive(clap::Args)]
pub struct Saved<A: clap::Args> {
    #[command(flatten)]
    analysis: A,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Resumable<A: clap::Args> {
    #[command(flatten)]
    analysis: A,
    #[command(flatten)]
    output: Output,
    /// Go on with the interrupted run in that folder (default: whichever holds it); give the same data and flags
    #[arg(long, help_heading = "Results")]
    resume: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct Output {
    /// The folder for the results (default: the first unused of arm-results, arm-results-2, ...)
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace earlier results in that folder; other files are kept
    #[arg(long)]
    pub overwrite: bool,
}

impl Output {
    fn destination(self, resume: bool) -> Option<Destination> {
        Some(Destination { out: self.out, overwrite: self.overwrite, resume })
    }
}

impl Command {
    /// The analysis, and where its results go unless they are printed.
    pub fn into_parts(self) -> (Analysis, Option<Destination>) {
        match self {
            Self::Score(analysis) => (Analysis::Score(analysis), None),
            Self::Predict(analysis) => (Analysis::Predict(analysis), None),
            Self::Simulate(analysis) => (Analysis::Simulate(analysis), None),
            Self::Fit(it) => (Analysis::Fit(it.analysis), it.output.destination(it.resume)),
            Self::Recover(it) => (Analysis::Recover(it.analysis), it.output.destination(it.resume)),
            Self::Bounds(it) => (Analysis::Bounds(it.analysis), it.output.destination(false)),
            Self::Trajectories(it) => (Analysis::Trajectories(it.analysis), it.output.destination(false)),
            Self::Sample(it) => (Analysis::Sample(it.analysis), it.output.destination(it.resume)),
        }
    }
}
