//! Fitting models to subjects, in parallel.

use std::collections::BTreeMap;

use arm_std::{Composition, Error, Model, Range, Result, Subject, stream};
use rayon::prelude::*;

use crate::carried::Carried;
use crate::checks::comparable;
use crate::search::{Objective, Peak, evolve, explore};
use crate::{Estimate, Fit, Limit, Method, Settings, Surface, check_settings, set_standard_errors};

/// Fits each model to `subject` by maximum likelihood, and returns the fits in the same order.
///
/// A learner's [precursors](arm_std::model::LearnerFamily::precursors) are fitted first, whether or not they are listed,
/// so a fit does not depend on which other models are. The exception is a rule without response times: all models are
/// then fitted to choices alone. A model with effects or extensions is first fitted without them: see [`Fit::base`].
pub fn fit(subject: &Subject, models: &[&dyn Model], settings: &Settings) -> Result<Vec<Fit>> {
    fit_in_waves(subject, models, settings, |_| ())
}

/// `advanced` is told each model's share of the work as it ends.
pub(crate) fn fit_in_waves(
    subject: &Subject,
    models: &[&dyn Model],
    settings: &Settings,
    advanced: impl Fn(f64) + Sync,
) -> Result<Vec<Fit>> {
    let mut all = comparable(models)?;
    let mut next = 0;
    while let Some(model) = all.get(next) {
        let new = Vec::from_iter(precursors(model).filter(|it| all.iter().all(|known| known.name() != it.name())));
        all.extend(new);
        next += 1;
    }

    let mut waiting = Vec::from_iter(&all);
    let (mut done, share) = (BTreeMap::new(), 1.0 / waiting.len() as f64);
    while !waiting.is_empty() {
        let is_ready = |model: &&Composition<'_>| precursors(model).all(|other| done.contains_key(&other.name()));
        let (ready, later): (Vec<_>, _) = waiting.into_iter().partition(is_ready);
        if ready.is_empty() {
            return Err(Error::Invalid("a model is among its own precursors".into()));
        }
        let found: Vec<_> = ready
            .par_iter()
            .map(|&model| search(subject, model, settings, &done))
            .inspect(|_| advanced(share))
            .collect();
        for found in found {
            let found = found?;
            done.insert(found.fit.model.clone(), found);
        }
        waiting = later;
    }
    Ok(models.iter().filter_map(|model| Some(done.remove(&model.name())?.fit)).collect())
}

/// [`fit`] for many subjects in parallel, with a result for each. As each model ends, `advanced` is told
/// how much work that was, in units that add up to the number of trials.
pub fn fit_subjects(
    subjects: &[Subject],
    models: &[&dyn Model],
    settings: &Settings,
    advanced: impl Fn(f64) + Sync,
) -> Result<Vec<Result<Vec<Fit>>>> {
    check_settings(subjects, models, settings)?;
    let one = |subject| fit_in_waves(subject, models, settings, |share| advanced(share * subject.len() as f64));
    Ok(subjects.par_iter().with_max_len(1).map(one).collect())
}

/// The learner's precursors, each with the same rule, effects and extensions.
fn precursors<'a>(model: &Composition<'a>) -> impl Iterator<Item = Composition<'a>> {
    model.learner.precursors().into_iter().map(|learner| Composition { learner, ..model.clone() })
}

/// A fit, and the best maxima met on the way.
#[derive(Clone)]
struct Found {
    fit: Fit,
    peaks: Vec<Carried>,
    /// The maxima of the model without its extensions.
    base_peaks: Vec<Carried>,
}

/// Searches from the precursors' maxima. The base model's search is the same as if there were no extensions.
fn search(
    subject: &Subject,
    model: &Composition<'_>,
    settings: &Settings,
    done: &BTreeMap<String, Found>,
) -> Result<Found> {
    let precursors: Vec<_> = precursors(model).map(|other| &done[&other.name()]).collect();
    let peaks = precursors.iter().flat_map(|found| &found.peaks);
    let Some(base) = model.extensions.base() else { return search_from(peaks, subject, model, settings) };
    let base = model.clone().extended(base);
    let base = search_from(precursors.iter().flat_map(|found| &found.base_peaks), subject, &base, settings)?;
    let extended = model.on(subject, &settings.constraints())?;
    let found = match extended.effects().is_empty()
        && extended.ranges().iter().map(Range::name).eq(base.fit.estimates.iter().map(|it| &it.name))
    {
        // Nothing applies to this model, and a second search would pass for a gain.
        true => base.clone(),
        false => search_from(base.peaks.iter().chain(peaks), subject, model, settings)?,
    };
    Ok(Found { fit: Fit { base: Some(Box::new(base.fit)), ..found.fit }, base_peaks: base.peaks, ..found })
}

fn search_from<'a>(
    known: impl Iterator<Item = &'a Carried>,
    subject: &Subject,
    model: &Composition<'_>,
    settings: &Settings,
) -> Result<Found> {
    let mut surface = Surface::new(model, subject, settings)?;
    let (trials, parameters) = (surface.scored().filter(|&scored| scored).count(), surface.free().len());
    if trials <= parameters {
        return Err(Error::TooFewTrials { trials, parameters, model: model.name() });
    }

    let starts: Vec<_> = known.flat_map(|peak| peak.starts_on(&surface)).collect();

    let search = |surface: &mut Surface| match (settings.method, &mut stream(settings.seed, &model.name())) {
        (Method::Climb, rng) => explore(surface, &starts, rng),
        (Method::De, rng) => vec![evolve(surface, &starts, rng)],
    };
    let is_given = |range: &Range| range.in_stimulus_units && settings.names().any(|name| range.name.answers_to(name));
    let mut peaks = match model.learner.profile().unit_free && !surface.ranges().iter().any(is_given) {
        true => search(&mut Surface::new(model, &subject.standardised(), settings)?),
        false => search(&mut surface),
    };
    // On the true stimuli a start could be higher by a rounding error, and a fit never ends below one.
    peaks[0].log_likelihood = surface.evaluate(&peaks[0].positions);
    for start in starts {
        let start = Peak::at(&mut surface, start);
        if start.log_likelihood > peaks[0].log_likelihood {
            peaks[0] = Peak { converged: peaks[0].converged, ..start };
        }
    }
    let values = surface.values_at(&peaks[0].positions);
    let log_likelihood = surface.log_likelihood(&values)?;
    if !log_likelihood.is_finite() {
        return Err(Error::Impossible(model.name()));
    }
    let estimate = |(range, value): (&Range, f64)| {
        let (low, high) = range.limits();
        let limit = [(low, Limit::Low), (high, Limit::High)].into_iter().find(|end| range.is_free() && end.0 == value);
        Estimate {
            name: range.name().into(),
            value,
            free: range.is_free(),
            limit: limit.map(|end| end.1),
            standard_error: None,
            column: range.column,
        }
    };
    let mut fit = Fit {
        subject: subject.name().into(),
        model: model.name(),
        trials,
        timed: surface.model().is_timed(),
        log_likelihood,
        estimates: surface.ranges().iter().zip(values).map(estimate).collect(),
        converged: peaks[0].converged,
        base: None,
    };
    set_standard_errors(&mut surface, &mut fit.estimates);
    let peaks = peaks.iter().map(|peak| Carried::new(&surface, &peak.positions)).collect();
    Ok(Found { fit, peaks, base_peaks: vec![] })
}
