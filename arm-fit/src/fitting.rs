//! Fitting models to subjects, in parallel.

use std::collections::{BTreeMap, BTreeSet};

use arm_core::Parameter;
use arm_std::{Extensions, Subject, Values, stream};
use rayon::prelude::*;

use crate::likelihood::{Carried, RaceStage};
use crate::search::{Objective, Peak, evolve, explore};
use crate::{Error, Estimate, Fit, Limit, Method, Model, Range, Result, Settings, Surface};

/// Fits each model to `subject` by maximum likelihood, and returns the fits in the same order.
///
/// A model's [precursors](Model::precursors) are fitted first, whether or not they are listed, so a fit does not
/// depend on which other models are. A model with extensions is first fitted without them: see [`Fit::base`].
pub fn fit(subject: &Subject, models: &[&dyn Model], settings: &Settings) -> Result<Vec<Fit>> {
    fit_in_waves(subject, models, settings, |_| ())
}

/// `advanced` is told each model's share of the work as it ends.
fn fit_in_waves(
    subject: &Subject,
    models: &[&dyn Model],
    settings: &Settings,
    advanced: impl Fn(f64) + Sync,
) -> Result<Vec<Fit>> {
    check_models(models)?;
    let mut precursors = BTreeMap::new();
    models.iter().for_each(|&model| gather_precursors(model, &mut precursors));
    let listed = |name: &String| models.iter().any(|model| model.name() == *name);
    let unlisted = precursors.iter().filter(|(name, _)| !listed(name)).map(|(_, model)| &**model);
    let mut waiting: Vec<&dyn Model> = models.iter().copied().chain(unlisted).collect();

    let (mut done, share) = (BTreeMap::new(), 1.0 / waiting.len() as f64);
    while !waiting.is_empty() {
        let is_ready = |model: &&dyn Model| model.precursors().iter().all(|other| done.contains_key(&other.name()));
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

/// Refuses settings that name a parameter which none of the models has for any subject, or give one an impossible value.
pub fn check_settings(subjects: &[Subject], models: &[&dyn Model], settings: &Settings) -> Result<()> {
    check_models(models)?;
    let (mut known, mut refusal) = (BTreeSet::new(), None);
    for subject in subjects {
        let names = models.iter().map(|&model| {
            let race = RaceStage::extended(subject, model.has_baseline(), &model.extensions(), settings)?;
            Surface::ranges_with(model, subject, &race, settings)
        });
        match names.collect::<Result<Vec<_>>>() {
            Ok(ranges) => known.extend(ranges.iter().flatten().map(|range| range.name().to_owned())),
            Err(error) => refusal = refusal.or(Some(error)),
        }
        if !known.is_empty() && settings.names().all(|given| known.iter().any(|name| Values::covers(given, name))) {
            return Ok(());
        }
    }
    match refusal {
        Some(error) if known.is_empty() => Err(error),
        _ => Values::check_names(settings.names(), &Vec::from_iter(known)),
    }
}

fn check_models(models: &[&dyn Model]) -> Result<()> {
    let mut names = BTreeSet::new();
    match models.iter().find(|model| !names.insert(model.name())) {
        Some(twice) => Err(Error::Invalid(format!("{} is listed twice", twice.name()))),
        None if models.is_empty() => Err(Error::Invalid("there is no model to fit".into())),
        None => Ok(()),
    }
}

fn gather_precursors(model: &dyn Model, found: &mut BTreeMap<String, Box<dyn Model>>) {
    let mut pending = model.precursors();
    while let Some(precursor) = pending.pop() {
        if let std::collections::btree_map::Entry::Vacant(entry) = found.entry(precursor.name()) {
            pending.extend(entry.insert(precursor).precursors());
        }
    }
}

/// A fit, and the best maxima met on the way.
struct Found {
    fit: Fit,
    peaks: Vec<Carried>,
    /// The maxima of the model without its extensions.
    base_peaks: Vec<Carried>,
}

/// Searches from the precursors' maxima. The base model's search is the same as if there were no extensions.
fn search(subject: &Subject, model: &dyn Model, settings: &Settings, done: &BTreeMap<String, Found>) -> Result<Found> {
    let precursors: Vec<_> = model.precursors().iter().map(|other| &done[&other.name()]).collect();
    let (extensions, peaks) = (model.extensions(), precursors.iter().flat_map(|found| &found.peaks));
    let Some(base) = extensions.base() else { return search_from(peaks, subject, model, &extensions, settings) };
    let base = search_from(precursors.iter().flat_map(|found| &found.base_peaks), subject, model, &base, settings)?;
    let found = search_from(base.peaks.iter().chain(peaks), subject, model, &extensions, settings)?;
    Ok(Found { fit: Fit { base: Some(Box::new(base.fit)), ..found.fit }, base_peaks: base.peaks, ..found })
}

fn search_from<'a>(
    known: impl Iterator<Item = &'a Carried>,
    subject: &Subject,
    model: &dyn Model,
    extensions: &Extensions,
    settings: &Settings,
) -> Result<Found> {
    let mut surface = Surface::extended(model, extensions, subject, settings)?;
    let free = surface.free().to_vec();
    if subject.scored() <= free.len() {
        let (trials, name, count) = (subject.scored(), model.name(), free.len());
        return Err(Error::Invalid(format!("{trials} scored trials are too few for the {count} parameters of {name}")));
    }
    let starts: Vec<_> = known.flat_map(|peak| peak.starts_on(&surface)).collect();

    let search = |surface: &mut Surface| match (settings.method, &mut stream(settings.seed, &model.name())) {
        (Method::Climb, rng) => explore(surface, &starts, rng),
        (Method::De, rng) => vec![evolve(surface, &starts, rng)],
    };
    let in_units = settings.names().any(|name| name.starts_with(Parameter::Specificity.name()));
    let mut peaks = match model.is_unit_free() && !in_units {
        true => search(&mut Surface::extended(model, extensions, &subject.standardised(), settings)?),
        false => search(&mut surface),
    };
    // On the true stimuli a start could be higher by a rounding error, and a fit never ends below one.
    peaks[0].height = surface.height(&peaks[0].positions);
    for start in starts {
        let start = Peak::at(&mut surface, start);
        if start.height > peaks[0].height {
            peaks[0] = Peak { converged: peaks[0].converged, ..start };
        }
    }
    let values = surface.values_at(&peaks[0].positions);
    let log_likelihood = surface.log_likelihood(&values)?;
    if !log_likelihood.is_finite() {
        return Err(Error::Invalid(format!("the responses are impossible under {} within its ranges", model.name())));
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
        }
    };
    let mut fit = Fit {
        subject: subject.name().into(),
        model: model.name(),
        trials: subject.scored(),
        log_likelihood,
        estimates: surface.ranges().iter().zip(values).map(estimate).collect(),
        converged: peaks[0].converged,
        base: None,
    };
    crate::set_standard_errors(&mut surface, &mut fit.estimates);
    let peaks = peaks.iter().map(|peak| Carried::new(&surface, &peak.positions)).collect();
    Ok(Found { fit, peaks, base_peaks: vec![] })
}
