//! The `arm` command: fit, score and simulate the Adaptive Representation Model (ARM) of category learning.

mod commands;
mod failure;
mod options;
mod progress;
mod report;
mod summary;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;
use failure::Failure;

/// The Adaptive Representation Model (ARM) of category learning.
#[derive(Parser)]
#[command(name = "arm", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Threads to use; results do not depend on it [default: all]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn run(cli: Cli) -> Result<(), Failure> {
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from)).build_global()?;
    cli.command.run()
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
