//! `arm simulate`.

use arm_std::data::limits::ALL_TRIALS;
use arm_std::design::PROBLEM;
use arm_std::model::Constraints;
use arm_std::{DEFAULT_SEED, Deadline, ReadOptions, Values, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::options::{check_subjects, sample_of};
use super::session::Session;
use super::{DesignOptions, Findings, ModelOptions};
use crate::{Error, Model, Result, Settings, check_settings};

/// Simulating subjects of a design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct SimulateAnalysis {
    /// Which design to draw trials from.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub design: DesignOptions,
    /// The response deadline, in place of the design's; a slower response is a time-out.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub deadline: Option<f64>,
    /// A period for each stimulus dimension, in place of the design's; 0 where it is not circular.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P,...", value_delimiter = ','))]
    pub period: Vec<f64>,
    /// Memory also starts afresh wherever this column of the design changes.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN"))]
    pub reset_by: Option<String>,
    /// The model that responds, as LEARNER or LEARNER+RULE.
    #[cfg_attr(feature = "clap", arg(long, value_name = "V", default_value_t = Self::default().variant))]
    pub variant: String,
    /// How many subjects.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().subjects))]
    pub subjects: usize,
    /// Values in place of the human-like defaults.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub set: Values,
    /// The settings of the models.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: ModelOptions,
}

impl Default for SimulateAnalysis {
    fn default() -> Self {
        let (design, deadline, period, reset_by, set, model) = Default::default();
        Self { design, deadline, period, reset_by, variant: "SGP".into(), subjects: 1, set, model }
    }
}

impl SimulateAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        let (deadline, period, reset_by) =
            (self.deadline.map(Deadline::Seconds), self.period.clone(), self.reset_by.clone());
        let design = self.design.load(&ReadOptions { deadline, period, reset_by, ..ReadOptions::default() })?;
        // All trials are held in memory.
        if design.trials() * check_subjects(self.subjects)? > ALL_TRIALS {
            return Err(Error::TooLarge(format!(
                "at most {ALL_TRIALS} trials can be simulated at once; ask for fewer --subjects"
            )));
        }
        // One set of values for all subjects, whose stimulus ranges differ a little.
        let (sample, name) = ([sample_of(&design)?], [self.variant.clone()]);
        self.model.adopt_from(&design, &name, session)?;
        let model = &self.model.models(&name, session)?[0];
        check_settings(&sample, &[model], &Settings::default())?;
        self.plan(&sample[0], model, session)?;
        let typical = model.on(&sample[0], &Constraints::default())?;
        let values = typical.overriding(&typical.typical_values(), &self.set)?;

        let (lapse, seed) = (*self.model.lapse.get_or_insert(0.0), *self.model.seed.get_or_insert(DEFAULT_SEED));
        let subjects = (1..=self.subjects).into_par_iter().map(|number| {
            let mut rng = stream(seed, &number.to_string());
            model.simulate(&design.subject(&number.to_string(), &mut rng)?, &values, lapse, &mut rng)
        });
        let subjects = subjects.collect::<Result<_>>()?;
        session.note(format!("Simulated {} with {values}.", model.name()));
        session.log.sources.extend(design.source().cloned());

        let mut flags = Vec::from_iter(design.has_resets().then(|| format!("--reset-by {PROBLEM}")));
        if design.periods().iter().any(|&period| period > 0.0) {
            flags.push(format!("--period {}", Vec::from_iter(design.periods().iter().map(f64::to_string)).join(",")));
        }
        let of_design = model.extensions.effect.iter().filter(|effect| design.effects().contains(effect));
        flags.extend(of_design.map(|effect| format!("--effect '{effect}'")));
        if !flags.is_empty() {
            session.note(format!("To fit these trials as they were run, pass {}.", flags.join(" ")));
        }
        Ok(Findings::Trials(subjects))
    }
}
