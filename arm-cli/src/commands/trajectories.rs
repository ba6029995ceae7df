//! `arm trajectories`.

use std::io;

use arm_core::bound::Screen;
use arm_fit::bounds::{Block, Blocking};
use arm_fit::trajectories::{
    Analysis, Case, Group, Known, Plan, Simulator, Study, write_cooling, write_curves, write_learners, write_regions,
    write_trajectories,
};
use arm_std::results::{Folder, Run};
use arm_std::trajectory::{BOUND_COLUMNS, Criterion, Task};
use arm_std::{DEFAULT_SEED, Data, Subject, Values};
use serde::Serialize;
use serde_json::json;

use super::blocks::each_block;
use crate::Failure;
use crate::options::{InputArgs, OutputArgs, describe_choices};
use crate::progress::{bar, note};
use crate::report::trajectories::{study_findings, subject_findings};

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// The learners to test paths against: optimal, adaptive, ALCOVE (all eight sets), ALCOVE-1, ..., a variant of ARM
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "optimal,adaptive,ALCOVE")]
    learners: Vec<String>,
    /// Values in place of the typical ones, for each variant of ARM that has the parameter
    #[arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)]
    set: Values,
    /// Runs in each of a learner's three sets [default: the paper's; 250 optimal, 1000 adaptive, 200 others]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(20..=100_000))]
    runs: Option<u32>,
    /// The share correct over the last 40 trials at which a run stops
    #[arg(long, value_name = "P", default_value_t = 0.8)]
    stop_at: f64,
    /// The size of the screen on which the data's stimuli lie
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "832x624", value_parser = parse_size, requires = "files")]
    screen: (f64, f64),
    /// Treat each combination of these columns as a path of its own, as when a subject learned several structures
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', requires = "files")]
    block: Vec<String>,
    /// The seed of everything random
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    #[serde(skip)]
    output: OutputArgs,
}

fn parse_size(text: &str) -> Result<(f64, f64), &'static str> {
    let parsed =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    parsed.ok_or("a size has the form 832x624")
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut known = vec![];
    for name in &args.learners {
        let more = Known::named(name, &args.set)?.into_iter().filter(|learner| !known.contains(learner));
        known.extend(more.collect::<Vec<_>>());
    }
    let learners: Vec<_> = known.iter().map(|learner| learner as &dyn Simulator).collect();
    let (runs, criterion) = (args.runs.map(|runs| runs as usize), Criterion::new(args.stop_at)?);
    let plan = Plan { learners: &learners, runs, criterion, seed: args.seed };
    let (mut recorded, mut data) = (json!(args), Data::default());

    let (folder, findings) = if args.input.files.is_empty() {
        let (folder, progress) = (args.output.folder()?, bar("Simulating", Study::CASES));
        let study = Study::new(&plan, &args.set, || progress.inc(1))?;
        folder.write("curves.csv", |out| write_curves(&study.curves, out))?;
        let groups = write_tables(&study.analysis, &folder)?;
        (folder, study_findings(&study, &groups))
    } else {
        if args.set != Values::default() && !known.iter().any(|learner| matches!(learner, Known::Arm(..))) {
            return Err(Failure::invalid("--set is for variants of ARM, and --learners names none"));
        }
        let screen = Screen::new(args.screen.0, args.screen.1).map_err(arm_std::Error::Core)?;
        data = args.input.read_choices(&[&BOUND_COLUMNS.map(String::from)[..], &args.block].concat())?;
        describe_choices(&data).iter().for_each(note);
        let (folder, blocking) = (args.output.folder()?, Blocking { columns: args.block.clone(), size: None });
        let test = |subject: &Subject, block: &Block| {
            let (task, path) = Task::observed(subject, &block.trials, screen)?;
            let name = if args.block.is_empty() {
                subject.name().into()
            } else {
                format!("{}/{}", subject.name(), block.name)
            };
            Ok((Case::observed(name, task, &path, &plan)?, path))
        };
        let done = each_block("Simulating", &data.subjects, |subject| blocking.blocks(subject), test)?;
        recorded["skipped"] = done.skipped.into();
        let analysis = Analysis::of_subjects(done.results, criterion);
        let groups = write_tables(&analysis, &folder)?;
        (folder, subject_findings(&analysis, &groups[0]))
    };
    findings.page.write(&folder)?;
    let path = folder.finish(&Run::new("trajectories", args.seed, recorded, &data.sources))?;
    findings.print(io::stdout().lock())?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}

fn write_tables(analysis: &Analysis, folder: &Folder) -> arm_std::Result<Vec<Group>> {
    let groups = analysis.groups();
    folder.write("trajectories.csv", |out| write_trajectories(analysis, out))?;
    folder.write("learners.csv", |out| write_learners(analysis, out))?;
    folder.write("regions.csv", |out| write_regions(analysis, out))?;
    folder.write("cooling.csv", |out| write_cooling(&groups, out))?;
    Ok(groups)
}
