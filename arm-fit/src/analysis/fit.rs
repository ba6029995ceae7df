//! `arm fit`.

use arm_core::Variant;
use arm_std::{Arm, Data, Design, Subject, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::caveats::undetermined;
use super::methods::Described;
use super::options::introduce;
use super::session::Session;
use super::stored::first_given;
use super::{Findings, Fitted, Input, ModelOptions, SearchOptions};
use crate::compare::{self, HeldOutComparison, hold_out};
use crate::fitting::fit_in_waves;
use crate::predict::DRAWS;
use crate::{Comparison, Error, Model, Result, Settings, as_models, check_settings};

/// Fitting models to each subject, and comparing them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct FitAnalysis {
    /// Fit built-in simulated subjects instead of files.
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "files"))]
    pub demo: bool,
    /// The models to fit, each a LEARNER or LEARNER+RULE, such as SGP, ALCOVE or SE+luce (default: the paper's ten).
    #[cfg_attr(feature = "clap", arg(long, value_name = "V,...", value_delimiter = ','))]
    pub variants: Vec<String>,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
    /// The settings of the models.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: ModelOptions,
    /// What to search, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: SearchOptions,
    /// Whether to rank by held-out prediction too.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub prediction: HeldOutOptions,
}

/// Whether to rank models by held-out prediction too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Held-out prediction"))]
pub struct HeldOutOptions {
    /// Also rank the variants by how well they predict responses that they were not fitted to.
    #[cfg_attr(feature = "clap", arg(long))]
    pub held_out: bool,
    /// Hold out one response in K at a time, which takes K more fits.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = Self::default().folds))]
    #[cfg_attr(feature = "clap", arg(requires = "held_out"))]
    pub folds: usize,
}

impl Default for HeldOutOptions {
    fn default() -> Self {
        Self { held_out: false, folds: 5 }
    }
}

/// The names of the paper's ten variants.
pub(super) fn papers_ten() -> Vec<String> {
    Variant::TEN.map(|variant| variant.to_string()).into()
}

impl FitAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        arm_core::Error::require(self.prediction.folds >= 2, "folds", "at least 2")?;
        let owned =
            self.model.models(&if self.variants.is_empty() { papers_ten() } else { self.variants.clone() }, session)?;
        let (models, settings, observer) = (as_models(&owned), self.model.settle(&self.search), session.observer);
        self.variants = models.iter().map(|model| model.name()).collect();
        // The stored fits are of choices alone, whichever of the models they are later used for.
        self.model.extensions.choices_only = owned[0].extensions.choices_only;
        let data = match self.demo {
            true => introduce(demo(settings.seed, &self.input)?, &owned, session)?,
            false => self.input.read_for(&owned, session)?,
        };
        self.plan(&data.subjects, &owned, session)?;
        check_settings(&data.subjects, &models, &settings)?;

        session.begin_keeping("fit", self)?;
        let keeper = session.keeper("fit");
        observer.begin("Fitting", keeper.trials_left(&data.subjects));
        let fit = |it: &Subject| {
            fit_in_waves(it, &models, &settings, |share| observer.advance((share * it.len() as f64).round() as usize))
        };
        let (subjects, fits) =
            session.each("fitted", data.subjects, |it| it.name().into(), |it| keeper.once(it, || fit(it)))?;
        let held_out =
            self.prediction.held_out.then(|| self.predict(&subjects, &models, &settings, session)).transpose()?;
        let comparison = Comparison { held_out, ..Comparison::new(fits)? };

        let described = Described { subjects: &subjects, models: &owned, settings: &settings };
        session.log.caveats = [
            described.caveats(),
            undetermined(&comparison.fits),
            compare::caveats(&comparison.fits, self.model.grid.is_some()),
        ]
        .concat();
        session.log.methods =
            [&[described.fitting()][..], &described.paragraphs(&data.feedback_sources), &[self.comparing()]].concat();
        Ok(Findings::Fits(Fitted { subjects, models: owned, settings }, comparison))
    }

    /// Cross-validates every subject that can be.
    fn predict(
        &self,
        subjects: &[Subject],
        models: &[&dyn Model],
        settings: &Settings,
        session: &mut Session<'_>,
    ) -> Result<HeldOutComparison> {
        let (observer, keeper) = (session.observer, session.keeper("held-out"));
        observer.begin("Predicting", keeper.trials_left(subjects));
        let one = |subject: &Subject| {
            let predicted = hold_out(subject, models, settings, self.prediction.folds);
            observer.advance(subject.len());
            predicted
        };
        let outcomes = subjects.par_iter().with_max_len(1).map(|it| (it, keeper.once(it, || one(it))));
        let mut kept = vec![];
        for (subject, outcome) in outcomes.collect::<Vec<_>>() {
            match outcome {
                Ok(predicted) => kept.push(predicted),
                Err(cause @ Error::Write { .. }) => return Err(cause),
                Err(cause) => session.note(format!("No held-out prediction for subject {}: {cause}.", subject.name())),
            }
        }
        if kept.is_empty() {
            Err(Error::Invalid("no subject has a held-out prediction".into()))
        } else {
            HeldOutComparison::new(kept)
        }
    }

    fn comparing(&self) -> String {
        let HeldOutOptions { held_out, folds } = self.prediction;
        format!(
            "Over subjects, log-likelihoods, parameters and trials were summed before AIC and BIC were taken. Expected \
             frequencies and protected exceedance probabilities (Stephan et al., 2009; Rigoux et al., 2014) take −BIC/2 \
             as the log evidence. Standard errors come from the curvature at the maximum. Predictions are {DRAWS} draws \
             for each answered trial, from each subject's own estimates and trial sequence.{}",
            if held_out {
                format!(" Held-out scores are by {folds}-fold cross-validation of responses.")
            } else {
                String::new()
            }
        )
    }
}

/// Six simulated subjects of the mean-shift design, each named after the variant that generated it.
fn demo(seed: u64, input: &Input) -> Result<Data> {
    if let Some(flag) = first_given(input) {
        return Err(Error::Invalid(format!("--{} is for files of trials, not --demo", flag.replace('_', "-"))));
    }
    let design = Design::named("mean-shift")?;
    let subject = |(index, variant): (usize, Variant)| {
        let (name, model) = (format!("simulated-{variant}-{}", index + 1), Arm::new(variant));
        let mut rng = stream(seed, &name);
        let unanswered = design.subject(&name, &mut rng)?;
        model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)
    };
    let variants = [Variant::SGP, Variant::SGP, Variant::SGP, Variant::SGP, Variant::SEL, Variant::SEL];
    let subjects = variants.into_iter().enumerate().map(subject).collect::<Result<_>>()?;
    Ok(Data { subjects, notes: vec!["The demo's subjects are simulated.".into()], ..Data::default() })
}
