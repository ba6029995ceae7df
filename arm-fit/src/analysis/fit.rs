//! `arm fit`.

use arm_core::Variant;
use arm_std::data::Selection;
use arm_std::{Arm, Data, Design, Record, Subject, stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::caveats::{twins, undetermined};
use super::input::introduce;
use super::methods::{COMPARING, Described};
use super::rivals::papers_ten;
use super::session::Session;
use super::stored::first_given;
use super::{Findings, Fitted, Input, ModelOptions, SearchOptions, SplitOptions};
use crate::compare::{self, Check, HeldOutComparison, hold_out, predict_held_out, winner};
use crate::fitting::fit_in_waves;
use crate::predict::cells;
use crate::{Comparison, Error, Fit, Model, Result, Settings, as_models, check_settings};

/// Fitting models to each subject, and comparing them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct FitAnalysis {
    /// Fit built-in simulated subjects instead of files.
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "files"))]
    pub demo: bool,
    /// The models to fit, each a LEARNER or LEARNER+RULE, such as SGP, GCM or SE+lba; `all` is every learner, and
    /// SGP+all every rule (default: the paper's ten).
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
    /// How to split the figures and checks.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub split: SplitOptions,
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
    /// Fit only the other trials, and also rank the variants by how well they predict these, as in phase=test.
    #[cfg_attr(feature = "clap", arg(long, value_name = "CONDITION"))]
    pub test_where: Option<Selection>,
}

impl Default for HeldOutOptions {
    fn default() -> Self {
        Self { held_out: false, folds: 5, test_where: None }
    }
}

impl FitAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        arm_core::Error::require(self.prediction.folds >= 2, "folds", "at least 2")?;
        let is_twice = self.prediction.held_out && self.prediction.test_where.is_some();
        arm_core::Error::require(!is_twice, "--test-where", "given without --held-out")?;
        let names = if self.variants.is_empty() { papers_ten() } else { self.variants.clone() };
        let (first, settings) = (self.model.first_models(&names, session)?, self.model.settle(&mut self.search));
        let tested = self.prediction.test_where.iter().map(|it| it.column().to_owned());
        let keep = Vec::from_iter(tested.chain(self.split.by.clone()));
        let mut data = match self.demo {
            true => introduce(demo(settings.seed, &self.input)?, &first, self.model.training, session)?,
            false => self.input.read_for(&first, &keep, self.model.training, session)?,
        };
        let names = self.model.expanded(&names, &data.subjects, session)?;
        let owned = self.model.models(&names, session)?;
        let (models, observer) = (as_models(&owned), session.observer);
        self.variants = models.iter().map(|model| model.name()).collect();
        // The stored fits are of choices alone, whichever of the models they are later used for.
        self.model.extensions.choices_only = owned[0].extensions.choices_only;
        self.prediction.test_where.iter().try_for_each(|test| set_aside(test, &mut data.subjects))?;
        self.plan(&data.subjects, &owned, session)?;
        check_settings(&data.subjects, &models, &settings)?;
        let mut by = self.split.columns(&self.model.extensions, &data.subjects)?;
        by.extend(self.prediction.test_where.is_some().then(|| SET_ASIDE.into()));

        session.begin_keeping("fit", self)?;
        let keeper = session.keeper("fit");
        observer.begin("Fitting", keeper.trials_left(&data.subjects));
        let fit = |subject: &Subject| {
            let advance = |share: f64| observer.advance((share * subject.len() as f64).round() as usize);
            let fits = fit_in_waves(subject, &models, &settings, true, advance)?;
            let best = winner(&fits).unwrap_or(0);
            Ok((Check::new(subject, models[best], &fits[best], &cells(subject, &by), &settings)?, fits))
        };
        let (subjects, found) =
            session.each("fitted", data.subjects, |it| it.name().into(), |it| keeper.once(it.name(), || fit(it)))?;
        let (checks, fits): (_, Vec<_>) = found.into_iter().unzip();
        let is_tested = self.prediction.held_out || self.prediction.test_where.is_some();
        let held_out = is_tested.then(|| self.predict(&subjects, &models, &fits, &settings, session)).transpose()?;
        let comparison = Comparison { held_out, checks, ..Comparison::new(fits)? };
        let described = Described { subjects: &subjects, models: &owned, settings: &settings };
        session.log.caveats = [
            described.caveats(),
            described.unmatched_effects(),
            twins(&comparison.fits),
            undetermined(&comparison.fits),
            compare::caveats(&comparison.fits, &self.model.unnesting()),
        ]
        .concat();
        session.log.methods =
            [&[described.fitting()][..], &described.paragraphs(&data.feedback_sources), &[self.comparing()]].concat();
        Ok(Findings::Fits(Fitted { subjects, models: owned, settings, by }, comparison))
    }

    /// Predicts the held-out responses of every subject that has any.
    fn predict(
        &self,
        subjects: &[Subject],
        models: &[&dyn Model],
        fits: &[Vec<Fit>],
        settings: &Settings,
        session: &mut Session<'_>,
    ) -> Result<HeldOutComparison> {
        let (observer, keeper) = (session.observer, session.keeper("held-out"));
        observer.begin("Predicting", keeper.trials_left(subjects));
        let one = |subject: &Subject, fits: &[Fit]| {
            let predicted = match self.prediction.test_where {
                Some(_) => predict_held_out(subject, models, fits, settings),
                None => hold_out(subject, models, settings, self.prediction.folds),
            };
            observer.advance(subject.len());
            predicted
        };
        let outcomes = subjects
            .par_iter()
            .zip(fits)
            .with_max_len(1)
            .map(|(it, fits)| (it, keeper.once(it.name(), || one(it, fits))));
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
        let held_out = match &self.prediction {
            HeldOutOptions { test_where: Some(test), .. } => {
                format!(" The responses where {test} were held out of the fits, and predicted from them.")
            }
            HeldOutOptions { held_out: true, folds, .. } => {
                format!(" Held-out scores are by {folds}-fold cross-validation of responses.")
            }
            _ => String::new(),
        };
        format!("{COMPARING}{held_out}")
    }
}

/// The column that keeps the fitted and the held-out trials apart in figures.
const SET_ASIDE: &str = "trials that were";

/// Holds out the responses on the trials that meet `test`.
fn set_aside(test: &Selection, subjects: &mut [Subject]) -> Result<()> {
    for subject in subjects.iter_mut() {
        let records = subject.records().iter().zip(test.trials(subject)?);
        *subject = subject.with_records(records.map(|(&record, held_out)| Record { held_out, ..record }))?;
        let cells = subject.records().iter().map(|record| if record.held_out { "held out" } else { "fitted" }.into());
        subject.set_column(SET_ASIDE, cells.collect())?;
    }
    match subjects.iter().flat_map(Subject::records).any(|record| record.held_out && record.outcome.is_scored()) {
        true => Ok(()),
        false => Err(Error::Invalid(format!("no trial with a response meets --test-where {test}"))),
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
