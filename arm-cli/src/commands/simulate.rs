//! `arm simulate`.

use std::io;

use arm_core::Variant;
use arm_std::data::write_trials;
use arm_std::{Values, stream};
use rayon::prelude::*;

use crate::Failure;
use crate::options::{DesignArgs, ModelArgs};
use crate::progress::note;

/// All trials are held in memory until they are printed.
const MAX_TRIALS: usize = 10_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// The response deadline, in place of the design's; a slower response is a time-out
    #[arg(long, value_name = "SECONDS")]
    deadline: Option<f64>,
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
    let design = args.design.load(args.deadline)?;
    if design.trials().saturating_mul(args.subjects as usize) > MAX_TRIALS {
        return Err(Failure::invalid(format!(
            "at most {MAX_TRIALS} trials can be simulated at once; ask for fewer --subjects"
        )));
    }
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
