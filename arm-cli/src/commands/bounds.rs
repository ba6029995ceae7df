//! `arm bounds`.

use std::io;
use std::num::NonZeroUsize;

use arm_fit::bounds::{BlockFits, Blocking, standings, write_bounds, write_standings};
use arm_std::results::Run;
use arm_std::{DEFAULT_SEED, Subject};
use serde::Serialize;
use serde_json::json;

use super::blocks::each_block;
use crate::Failure;
use crate::options::{InputArgs, OutputArgs, describe_choices};
use crate::progress::note;
use crate::report::bounds::findings;

/// The columns that divide trials unless the user says how. Sessions alone do not.
const USUAL_COLUMNS: [&str; 2] = ["session", "block"];

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// Fit each combination of these columns apart; none fits all trials together [default: block, within session]
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    block: Vec<String>,
    /// Fit blocks of N trials, counted off within any --block
    #[arg(long, value_name = "N")]
    block_size: Option<NonZeroUsize>,
    /// Fit only the last N responses: of each block if --block or --block-size is given, and else of each subject
    #[arg(long, value_name = "N")]
    last: Option<NonZeroUsize>,
    /// Only recorded: nothing in these fits is random
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, hide = true)]
    seed: u64,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
}

impl Args {
    fn columns(&self) -> Vec<String> {
        match &self.block[..] {
            [] if self.block_size.is_none() && self.last.is_none() => USUAL_COLUMNS.map(String::from).into(),
            [only] if only == "none" => vec![],
            given => given.into(),
        }
    }

    fn blocking(&self, subject: &Subject) -> Blocking {
        let mut columns = self.columns();
        if self.block.is_empty() {
            columns.retain(|name| subject.column(name).and(subject.column(USUAL_COLUMNS[1])).is_some());
        }
        Blocking { columns, size: self.block_size }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let data = args.input.read_choices(&args.columns())?;
    describe_choices(&data).iter().for_each(note);
    let folder = args.output.folder()?;
    let done = each_block(
        "Fitting",
        &data.subjects,
        |subject| args.blocking(subject).blocks(subject),
        |subject, block| BlockFits::new(subject, block, args.last.map(usize::from)),
    )?;
    let standings = standings(&done.results);
    let findings = findings(&done.results, &standings);

    folder.write("bounds.csv", |out| write_bounds(&done.results, out))?;
    folder.write("bound_models.csv", |out| write_standings(&standings, out))?;
    findings.page.write(&folder)?;
    let mut recorded = json!(args);
    recorded["skipped"] = done.skipped.into();
    let path = folder.finish(&Run::new("bounds", args.seed, recorded, &data.sources))?;
    findings.print(io::stdout().lock())?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}
