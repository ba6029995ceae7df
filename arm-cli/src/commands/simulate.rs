//! `arm simulate`.

use std::io;
use std::path::PathBuf;

use arm_core::Variant;
use arm_std::data::write_trials;
use arm_std::{Design, Values, stream};
use rayon::prelude::*;

use crate::Failure;
use crate::options::ModelArgs;
use crate::progress::note;

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file, frequency-shift[-exponential|-uniform], mean-shift[-swapped] or variance-shift[-swapped]
    #[arg(long, value_name = "NAME|FILE", default_value = "mean-shift")]
    design: PathBuf,
    /// Begin with one unanswered trial at each category's mean
    #[arg(long)]
    training: bool,
    /// The variant that responds
    #[arg(long, value_name = "V", default_value = "SGP")]
    variant: Variant,
    /// How many subjects
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    subjects: u32,
    /// Values in place of the human-like defaults
    #[arg(long, value_name = "NAME=VALUE,...")]
    set: Option<Values>,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let design = Design::load(&args.design)?;
    let design = if args.training { design.with_training() } else { design };
    let (model, seed) = (args.model.arm(args.variant), args.model.seed());
    // One set of values for all subjects, whose stimulus ranges differ a little.
    let typical = model.typical_values(&design.subject("", &mut stream(arm_std::DEFAULT_SEED, "typical"))?);
    let values = typical.overridden_by(&args.set.clone().unwrap_or_default())?;

    let subjects = (1..=args.subjects).into_par_iter().map(|number| {
        let mut rng = stream(seed, &number.to_string());
        let unanswered = design.subject(&number.to_string(), &mut rng)?;
        model.simulate(&unanswered, &values, args.model.lapse.unwrap_or(0.0), &mut rng)
    });
    let subjects = subjects.collect::<Result<Vec<_>, _>>()?;
    note(format!("Simulated {} with {values}.", args.variant));
    Ok(write_trials(&subjects, io::stdout().lock())?)
}
