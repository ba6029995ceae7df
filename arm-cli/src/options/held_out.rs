//! Whether to rank variants by held-out prediction too.

use arm_fit::compare::{HeldOutComparison, hold_out};
use arm_fit::tables::{write_held_out, write_held_out_variants};
use arm_fit::{Model, Settings};
use arm_std::Subject;
use arm_std::results::Folder;
use rayon::prelude::*;
use serde::Serialize;

use crate::progress::{bar, note};

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Held-out prediction")]
pub struct HeldOutArgs {
    /// Also rank the variants by how well they predict responses that they were not fitted to
    #[arg(long)]
    held_out: bool,
    /// Hold out one response in K at a time, which takes K more fits
    #[arg(long, value_name = "K", default_value_t = 5, requires = "held_out", value_parser = clap::value_parser!(u16).range(2..))]
    pub folds: u16,
}

impl HeldOutArgs {
    /// If these flags ask for it, cross-validates every subject that can be, and writes the tables.
    pub fn run(
        &self,
        subjects: &[Subject],
        models: &[&dyn Model],
        settings: &Settings,
        folder: &Folder,
    ) -> arm_std::Result<Option<HeldOutComparison>> {
        if !self.held_out {
            return Ok(None);
        }
        let progress = bar("Predicting", subjects.iter().map(Subject::len).sum());
        let one = |subject: &Subject| {
            let result = hold_out(subject, models, settings, self.folds.into());
            progress.inc(subject.len() as u64);
            result
        };
        let results: Vec<_> = subjects.par_iter().with_max_len(1).map(one).collect();
        drop(progress);
        let kept = subjects.iter().zip(results).filter_map(|(subject, result)| {
            result
                .map_err(|cause| note(format!("No held-out prediction for subject {}: {cause}.", subject.name())))
                .ok()
        });
        let kept: Vec<_> = kept.collect();
        if kept.is_empty() {
            return Err(arm_std::Error::Invalid("no subject has a held-out prediction".into()));
        }
        let comparison = HeldOutComparison::new(kept)?;
        folder.write("held_out.csv", |out| write_held_out(&comparison, out))?;
        folder.write("held_out_variants.csv", |out| write_held_out_variants(&comparison, out))?;
        Ok(Some(comparison))
    }
}
