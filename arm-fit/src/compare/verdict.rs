//! Whether a subject's best model deserves to be believed.

use std::sync::Arc;

use arm_core::Parameter;
use arm_std::learners::Benchmark;

use arm_std::{Composition, Subject};
use serde::{Deserialize, Serialize};

use crate::bounds::Block;
use crate::fitting::maxima;
use crate::predict::{Measure, Prediction, PredictiveChecks};
use crate::{Error, Fit, Model, Result, Settings};

/// What can be said of a subject's best model: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Guessing has a BIC at least as low, and as low as a fixed bound's.
    Guessing,
    /// A bound that never learns has a BIC at least as low.
    Fixed,
    /// It beats both, but fails a predictive check.
    Misfit,
    /// None of those.
    Ok,
}

impl Verdict {
    /// Its name in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Guessing => "guessing",
            Self::Fixed => "fixed",
            Self::Misfit => "misfit",
            Self::Ok => "ok",
        }
    }
}

/// One subject's best model, beside models that do not learn and beside what the subject did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The subject's name.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// Its BIC.
    pub bic: f64,
    /// That of `fixed`, with the same rule and effects. There is none if the trials are too few for it.
    pub bic_fixed: Option<f64>,
    /// That of `guessing`, likewise.
    pub bic_guessing: Option<f64>,
    /// The share of responses that were correct, and the share that the model expects.
    pub accuracy: Option<(f64, f64)>,
    /// How far the responses are from what it expects.
    pub predictive: PredictiveChecks,
}

impl Check {
    /// Checks the `best` fit, which is of `model`, within each of these `cells` of the trials.
    pub fn new(subject: &Subject, model: &dyn Model, best: &Fit, cells: &[Block], settings: &Settings) -> Result<Self> {
        let [bic_guessing, bic_fixed] = benchmarks(subject, &model.composition(), settings)?;
        // A response that was held out is not one that the model was fitted to.
        let fitted = |cell: &Block| {
            let trials = cell.trials.iter().copied().filter(|&trial| !subject.records()[trial].held_out);
            Block { name: cell.name.clone(), trials: trials.collect() }
        };
        let predictions =
            Prediction::by_cell(model, subject, &best.values(), &Vec::from_iter(cells.iter().map(fitted)), settings)?;
        Ok(Self {
            subject: best.subject.clone(),
            model: best.model.clone(),
            bic: best.bic(),
            bic_fixed,
            bic_guessing,
            accuracy: Measure::Accuracy.overall(&predictions).map(|all| (all.observed, all.predicted)),
            predictive: PredictiveChecks::new(&predictions),
        })
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        let [guessing, fixed] = [self.bic_guessing, self.bic_fixed].map(|bic| bic.unwrap_or(f64::INFINITY));
        match () {
            // A benchmark that is itself listed is fitted twice, and may differ by the search's error.
            () if guessing <= fixed.min(self.bic + 1e-3) => Verdict::Guessing,
            () if fixed <= self.bic + 1e-3 => Verdict::Fixed,
            () if self.predictive.any_fails() => Verdict::Misfit,
            () => Verdict::Ok,
        }
    }
}

/// The BICs of `guessing` and `fixed`, joined to what `model`'s learner is joined to.
fn benchmarks(subject: &Subject, model: &Composition<'_>, settings: &Settings) -> Result<[Option<f64>; 2]> {
    // Their baseline is their whole mean drift, so a limit that was meant for a learner's would cripple them.
    let is_kept = |name: &str| !name.starts_with(Parameter::Baseline.name());
    let mut settings = settings.clone();
    settings.fixed = settings.fixed.iter().filter(|(name, _)| is_kept(name)).collect();
    settings.ranges.retain(|name, _| is_kept(name));
    let [guessing, fixed] =
        [Benchmark::Guessing, Benchmark::Fixed].map(|it| Composition { learner: Arc::new(it), ..model.clone() });
    // Where a bound separates the choices its weights end on limits, which are not the same for the last category.
    let subject = &if model.rule.profile().symmetric { subject.in_own_order() } else { subject.clone() };
    for models in [&[&guessing as &dyn Model, &fixed][..], &[&guessing]] {
        match maxima(subject, models, &settings) {
            Err(Error::TooFewTrials { .. } | Error::TooLarge(_) | Error::Impossible(_)) => {}
            fits => return fits.map(|fits| [0, 1].map(|place| fits.get(place).map(Fit::bic))),
        }
    }
    Ok([None; 2])
}
