//! Ranking models by how well they predict responses that they were not fitted to.

use arm_std::statistics::variance;
use arm_std::{Record, Subject, stream};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::Selection;
use super::common::{common_models, first_twins};
use crate::checks::comparable;
use crate::fitting::maxima;
use crate::{Error, Fit, Model, Result, Settings, Surface, as_models};

/// One model's prediction of one subject's responses, each by a fit that did not see it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct HeldOut {
    /// The subject's name.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// The [name that it shares](Fit::identity) with models that are the same.
    pub identity: String,
    /// The log-likelihood of each trial that was held out, in order.
    pub pointwise: Vec<f64>,
}

impl HeldOut {
    /// The log-likelihood of all scored trials.
    pub fn log_likelihood(&self) -> f64 {
        self.pointwise.iter().sum()
    }

    /// The variance over trials of the difference between this total and another model's.
    fn variance_from(&self, other: &Self) -> f64 {
        let gaps: Vec<_> = self.pointwise.iter().zip(&other.pointwise).map(|(own, other)| own - other).collect();
        gaps.len() as f64 * variance(&gaps).unwrap_or(0.0)
    }
}

/// The fold of each trial, if it is scored. Every run of `count` scored trials is dealt to the folds at random, so that
/// each fold spans the session and none falls in step with the anchors or the design.
pub fn folds(subject: &Subject, count: usize, seed: u64) -> Result<Vec<Option<usize>>> {
    if !(2..=subject.scored()).contains(&count) {
        return Err(Error::Invalid(format!("{} scored trials cannot be dealt to {count} folds", subject.scored())));
    }
    let mut rng = stream(seed, "folds");
    let mut dealt: Vec<_> = (0..subject.scored().next_multiple_of(count)).map(|index| index % count).collect();
    dealt.chunks_mut(count).for_each(|run| run.shuffle(&mut rng));
    let mut dealt = dealt.into_iter();
    Ok(subject.records().iter().map(|record| if record.is_scored() { dealt.next() } else { None }).collect())
}

/// Cross-validates each model on `subject` with `count` [`folds`], and returns the predictions in the same order.
///
/// Holding a response out only stops it being scored. The model learns from every trial, as the subject did.
pub fn hold_out(subject: &Subject, models: &[&dyn Model], settings: &Settings, count: usize) -> Result<Vec<HeldOut>> {
    let (models, folds) = (comparable(models)?, folds(subject, count, settings.seed)?);
    let models = as_models(&models);
    let fit_without = |fold: usize| {
        let held = |(&record, &own): (&Record, _)| Record { held_out: record.held_out || own == Some(fold), ..record };
        maxima(&subject.with_records(subject.records().iter().zip(&folds).map(held))?, &models, settings)
    };
    let fits: Vec<_> = (0..count).into_par_iter().map(fit_without).collect();
    let fits: Vec<Vec<Fit>> = fits.into_iter().collect::<Result<_>>()?;

    predict(subject, &models, &fits, &folds, settings)
}

/// Each model's prediction of the responses that `subject` [holds out](Record::held_out), from its fit to the others.
pub fn predict_held_out(
    subject: &Subject,
    models: &[&dyn Model],
    fits: &[Fit],
    settings: &Settings,
) -> Result<Vec<HeldOut>> {
    let folds = Vec::from_iter(subject.records().iter().map(|record| record.held_out.then_some(0)));
    let whole = subject.with_records(subject.records().iter().map(|&record| Record { held_out: false, ..record }))?;
    predict(&whole, &as_models(&comparable(models)?), &[fits.into()], &folds, settings)
}

/// Scores each trial by the `fits` of its fold.
fn predict(
    subject: &Subject,
    models: &[&dyn Model],
    fits: &[Vec<Fit>],
    folds: &[Option<usize>],
    settings: &Settings,
) -> Result<Vec<HeldOut>> {
    let predict = |(index, &model): (usize, &&dyn Model)| {
        let (mut surface, mut predicted) = (Surface::new(model, subject, settings)?, vec![None; subject.len()]);
        for (fold, fits) in fits.iter().enumerate() {
            surface.log_likelihood(&surface.ordered(&fits[index].values())?)?;
            for (trial, _) in
                surface.scored().enumerate().filter(|&(trial, scored)| scored && folds[trial] == Some(fold))
            {
                predicted[trial] = Some(surface.pointwise()[trial]);
            }
        }
        let pointwise: Vec<_> = predicted.into_iter().flatten().collect();
        if pointwise.iter().any(|term| !term.is_finite()) {
            return Err(Error::Impossible(model.name()));
        } else if pointwise.is_empty() {
            return Err(Error::Invalid("no response is held out".into()));
        }
        let shared = Some(fits[0][index].identity()).filter(|&it| fits.iter().all(|fold| fold[index].identity() == it));
        let identity = shared.map_or(model.name(), String::from);
        Ok(HeldOut { subject: subject.name().into(), model: model.name(), identity, pointwise })
    };
    models.iter().enumerate().map(predict).collect()
}

/// One model's held-out prediction of all subjects.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldOutGroup {
    /// The model's name.
    pub model: String,
    /// The summed held-out log-likelihood.
    pub log_likelihood: f64,
    /// How far that is below the best model's.
    pub below_best: f64,
    /// The standard error of that gap over these subjects' trials.
    pub standard_error: f64,
    /// The number of subjects whom it predicts best.
    pub wins: usize,
    /// Its expected frequency, with the held-out log-likelihood as each subject's evidence: see [`Selection`].
    pub expected_frequency: f64,
    /// Its protected exceedance probability, likewise.
    pub protected_exceedance: f64,
}

/// Every subject's held-out predictions, compared.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldOutComparison {
    /// For each subject, each model's prediction.
    pub subjects: Vec<Vec<HeldOut>>,
    /// Each model over all subjects, best first.
    pub ranking: Vec<HeldOutGroup>,
}

impl HeldOutComparison {
    /// Compares predictions, which must be by the same models in the same order for every subject.
    pub fn new(subjects: Vec<Vec<HeldOut>>) -> Result<Self> {
        let names = common_models(&subjects, |held_out| &held_out.model)?;
        let firsts = first_twins(&subjects, |held_out| &held_out.identity);
        let totals: Vec<Vec<_>> =
            subjects.iter().map(|own| firsts.iter().map(|&it| own[it].log_likelihood()).collect()).collect();
        let sums: Vec<f64> = (0..names.len()).map(|index| totals.iter().map(|own| own[index]).sum()).collect();
        let highest = |values: &[f64]| (0..values.len()).min_by(|&a, &b| values[b].total_cmp(&values[a])).unwrap_or(0);
        let (best, selection) = (highest(&sums), Selection::with_twins(&totals, &firsts)?);

        let group = |(index, model): (usize, String)| HeldOutGroup {
            model,
            log_likelihood: sums[index],
            below_best: sums[best] - sums[index],
            standard_error: subjects.iter().map(|own| own[index].variance_from(&own[best])).sum::<f64>().sqrt(),
            wins: totals.iter().filter(|own| highest(own) == index).count(),
            expected_frequency: selection.frequencies[index],
            protected_exceedance: selection.protected_exceedance[index],
        };
        let mut ranking: Vec<_> = names.into_iter().enumerate().map(group).collect();
        ranking.sort_by(|a, b| a.below_best.total_cmp(&b.below_best));
        Ok(Self { subjects, ranking })
    }
}
