//! Which design an analysis draws trials from.

use std::path::Path;

use arm_std::data::name_of;
use arm_std::{DEFAULT_SEED, Deadline, Design, ReadOptions, Subject, stream};
use serde::{Deserialize, Serialize};

use super::stored::first_given;
use crate::{Error, Result};

/// Which design to draw trials from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct DesignOptions {
    /// A TOML file, five-four, or frequency-shift, mean-shift, variance-shift, six-types or one of their forms (default
    /// when simulating: mean-shift).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|FILE"))]
    pub design: Option<String>,
}

impl DesignOptions {
    /// The design, with any deadline, periods and resets that `options` give, and any `training`. The others are about files, and are
    /// refused. From then on a design file has only its name.
    pub(super) fn load(&mut self, options: &ReadOptions, training: bool) -> Result<Design> {
        let name = self.design.get_or_insert("mean-shift".into());
        let mut design = Design::load(&*name)?;
        *name = name_of(Path::new(name));

        let others = ReadOptions { deadline: None, period: vec![], reset_by: None, ..options.clone() };
        let refuse = |flag: &str| Err(Error::Invalid(format!("--{flag} is for files of trials, not --design")));
        if let Some(flag) = first_given(&others) {
            return refuse(&flag.replace('_', "-"));
        }
        match &options.deadline {
            Some(Deadline::Column(name)) if name == "none" => {}
            Some(Deadline::Column(_)) => return refuse("deadline with a column's name"),
            &Some(Deadline::Seconds(seconds)) => design = design.with_deadline(seconds)?,
            None => {}
        }
        if !options.period.is_empty() {
            design = design.with_periods(&options.period)?;
        }
        options
            .reset_column()
            .into_iter()
            .try_fold(if training { design.with_training() } else { design }, Design::reset_by)
    }
}

/// `count`, if so many subjects can be simulated.
pub(super) fn check_subjects(count: usize) -> Result<usize> {
    Ok(arm_core::Error::require((1..=100_000).contains(&count), "--subjects", "from 1 to 100000").map(|()| count)?)
}

/// One subject's trials of a design, the same whatever the seed.
pub(super) fn sample_of(design: &Design) -> Result<Subject> {
    design.subject("", &mut stream(DEFAULT_SEED, "typical"))
}
