//! `arm score`.

use std::io;
use std::path::{Path, PathBuf};

use arm_fit::tables::{Scores, StoredFit, read_fits, write_scores};
use arm_fit::{Settings, check_settings};
use arm_std::{Subject, Values};
use rayon::prelude::*;
use serde::Deserialize;

use crate::Failure;
use crate::options::{InputArgs, ModelArgs, ModelName, describe};
use crate::progress::note;

#[derive(clap::Args)]
pub struct Args {
    /// The variant, or ALCOVE [default with --fits: each subject's best]
    #[arg(long, value_name = "V", required_unless_present = "fits")]
    variant: Option<ModelName>,
    /// A value for every parameter; with --fits, for those to change
    #[arg(long, value_name = "NAME=VALUE,...", required_unless_present = "fits")]
    set: Option<Values>,
    /// Take each subject's estimates, and the model's settings, from this folder of `arm fit`
    #[arg(long, value_name = "DIR")]
    fits: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (stored, model) = match &args.fits {
        Some(folder) => stored_run(folder).map(|(fits, model)| (Some(fits), args.model.or(&model)))?,
        None => (None, args.model.clone()),
    };
    let data = model.read(&args.input.or_stored(args.fits.as_deref())?)?;
    describe(&data, Some(model.anchors())).iter().for_each(note);
    let (settings, given) = (model.settings(), args.set.clone().unwrap_or_default());
    if let Some(variant) = args.variant {
        check_settings(
            &data.subjects,
            &[&*variant.model(&model)],
            &Settings { fixed: given.clone(), ..settings.clone() },
        )?;
    }

    let score = |subject: &Subject| -> Result<Scores, Failure> {
        let (variant, values) = match (&stored, args.variant) {
            (None, Some(variant)) => (variant, given.clone()),
            _ => {
                let wanted = |fit: &&StoredFit| {
                    fit.is_of(subject.name()) && args.variant.is_none_or(|variant| fit.model == variant.to_string())
                };
                let fit = stored.iter().flatten().filter(wanted).min_by(|a, b| a.bic.total_cmp(&b.bic));
                let fit = fit.ok_or_else(|| Failure::invalid("the folder holds no such fit"))?;
                (fit.model.parse()?, fit.values.overridden_by(&given)?)
            }
        };
        Ok(Scores::new(&*variant.model(&model), subject, &values, &settings)?)
    };
    let results: Vec<_> = data.subjects.par_iter().map(score).collect();
    if results.iter().all(Result::is_err) {
        return results.into_iter().try_for_each(|result| result.map(drop));
    }
    let mut scored = vec![];
    for (subject, result) in data.subjects.iter().zip(results) {
        match result {
            Ok(scores) => scored.push((subject, scores)),
            Err(cause) => note(format!("Skipped subject {}: {cause}.", subject.name())),
        }
    }
    Ok(write_scores(&scored, io::stdout().lock())?)
}

/// The fits in a result folder, and the model's settings that they were made with.
pub fn stored_run(folder: &Path) -> Result<(Vec<StoredFit>, ModelArgs), Failure> {
    let (run, fits) = read_fits(folder)?;
    let model = ModelArgs::deserialize(&run.settings["model"]);
    Ok((fits, model.map_err(|cause| Failure::invalid(format!("{}: {cause}", folder.join("run.json").display())))?))
}
