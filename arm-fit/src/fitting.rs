//! Fitting models to subjects, in parallel.

use std::collections::BTreeMap;

use arm_std::{Composition, Error, Model, Result, Subject};
use rayon::prelude::*;

use crate::checks::comparable;
use crate::maximum::Maximum;
use crate::{Fit, Settings, check_settings};

/// Fits each model to `subject` by maximum likelihood, and returns the fits in the same order.
///
/// A learner's [precursors](arm_std::model::LearnerFamily::precursors) are fitted first, whether or not they are listed,
/// so a fit does not depend on which other models are. The exception is a rule without response times: all models are
/// then fitted to choices alone. A model with effects or extensions is first fitted without them: see [`Fit::base`].
pub fn fit(subject: &Subject, models: &[&dyn Model], settings: &Settings) -> Result<Vec<Fit>> {
    fit_in_waves(subject, models, settings, true, |_| ())
}

/// The same maxima, without the work of standard errors.
pub(crate) fn maxima(subject: &Subject, models: &[&dyn Model], settings: &Settings) -> Result<Vec<Fit>> {
    fit_in_waves(subject, models, settings, false, |_| ())
}

/// `advanced` is told each model's share of the work as it ends.
pub(crate) fn fit_in_waves(
    subject: &Subject,
    models: &[&dyn Model],
    settings: &Settings,
    in_full: bool,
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
            .map(|&model| {
                search(subject, model, settings, in_full && models.iter().any(|it| it.name() == model.name()), &done)
            })
            .inspect(|_| advanced(share))
            .collect();
        for found in found {
            let found = found?;
            done.insert(found.extended.fit.model.clone(), found);
        }
        waiting = later;
    }
    Ok(models.iter().filter_map(|model| Some(done.remove(&model.name())?.extended.fit)).collect())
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
    let one = |subject| fit_in_waves(subject, models, settings, true, |share| advanced(share * subject.len() as f64));
    Ok(subjects.par_iter().with_max_len(1).map(one).collect())
}

/// The learner's precursors with the same rule, and the rule's with the same learner. All keep the effects and extensions.
pub(crate) fn precursors<'a>(model: &Composition<'a>) -> impl Iterator<Item = Composition<'a>> {
    let learners = model.learner.precursors().into_iter().map(|learner| Composition { learner, ..model.clone() });
    learners.chain(model.rule.precursors().into_iter().map(|rule| Composition { rule, ..model.clone() }))
}

/// Searches from the precursors' maxima. The base model's search is the same as if there were no extensions.
fn search(
    subject: &Subject,
    model: &Composition<'_>,
    settings: &Settings,
    in_full: bool,
    done: &BTreeMap<String, Both>,
) -> Result<Both> {
    let precursors: Vec<_> = precursors(model).map(|other| &done[&other.name()]).collect();
    let alike = || precursors.iter().map(|it| &it.extended);
    let Some(base) = model.extensions.base() else {
        return Ok(Both { extended: Maximum::find(alike().collect(), subject, model, settings, in_full)?, base: None });
    };
    let bases = precursors.iter().flat_map(|it| &it.base).collect();
    let base = model.clone().extended(base);
    let (plain, own) = (base.on(subject, &settings.constraints())?, model.on(subject, &settings.constraints())?);
    let is_same = own.effects().is_empty() && own.names().eq(plain.names());
    let base = Maximum::find(bases, subject, &base, settings, in_full)?;
    let mut extended = match is_same {
        // Nothing applies to this model, and a second search would pass for a gain.
        true => base.clone(),
        false => Maximum::find([&base].into_iter().chain(alike()).collect(), subject, model, settings, in_full)?,
    };
    // Two models are one only if the extensions leave them so.
    let is_kept =
        |name: &String| alike().any(|it| it.fit.identity() == name && it.fit.parameters() == extended.fit.parameters());
    extended.fit.same_as = extended.fit.same_as.clone().filter(is_kept);
    extended.fit.base = Some(Box::new(base.fit.clone()));
    Ok(Both { extended, base: Some(base) })
}

/// A model's maximum, and that of the model without its extensions.
struct Both {
    extended: Maximum,
    base: Option<Maximum>,
}
