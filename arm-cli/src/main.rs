//! The `arm` command: flags make a description of an analysis, and the library turns that into results.

mod failure;
mod flags;
mod milestones;
mod progress;
mod terminal;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use arm_fit::analysis::Analysis;
use arm_std::model::Catalogue;
use arm_std::results::{Destination, Folder};
use arm_std::text::counted;
use clap::Parser;
use failure::Failure;
use flags::Cli;
use progress::{Progress, note};

fn run(cli: Cli) -> Result<(), Failure> {
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usable_threads)).build_global()?;
    let (analysis, destination) = cli.command.into_parts();
    let Some(destination) = destination else {
        let results = analysis.run_with(&Catalogue::default(), &Progress::default())?;
        return Ok(results.tables()?.into_iter().try_for_each(terminal::print)?);
    };
    run_into(&analysis, destination)
}

fn run_into(analysis: &Analysis, destination: Destination) -> Result<(), Failure> {
    // The folder is claimed first, so that no work is done that cannot be kept.
    let folder = claim(&destination)?;
    let results = match analysis.run_in(&folder, &Catalogue::default(), &Progress::default()) {
        Err(arm_std::Error::Elsewhere(path)) => {
            drop(folder);
            note(format!("Turning to {}.", path.display()));
            return run_into(analysis, Destination { out: Some(path), ..destination });
        }
        results => results?,
    };
    let document = arm_report::report(&results);
    let path = arm_report::save(&results, document.as_ref(), folder)?;
    document.iter().try_for_each(|document| writeln!(io::stdout(), "{}", document.text()))?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}

/// More threads than cores gain nothing, and thousands stall the machine.
fn usable_threads(asked: NonZeroUsize) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if asked.get() > cores {
        note(format!("Using {}, one for each core that is available.", counted(cores, "thread")));
    }
    cores.min(asked.get())
}

fn claim(destination: &Destination) -> arm_std::Result<Folder> {
    let folder = Folder::open(destination, |line| note(line))?;
    if let Some(first) = folder.other_files().first() {
        note(format!(
            "The folder holds files that are not results, such as {}. They are kept; one that has a result's name gains \
             the ending .kept.",
            first.display()
        ));
    }
    Ok(folder)
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
