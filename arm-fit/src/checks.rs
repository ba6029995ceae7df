//! Whether models and settings make sense together, before anything is fitted.

use std::collections::BTreeSet;

use arm_std::parameter::Name;
use arm_std::{Composition, Effect, Error, Extensions, Model, Result, Subject};

use crate::Settings;

/// The models, made comparable. Likelihoods with and without times are never ranked together, so if any model has no
/// times, none has.
pub fn comparable<'a>(models: &[&'a dyn Model]) -> Result<Vec<Composition<'a>>> {
    let mut names = BTreeSet::new();
    if let Some(twice) = models.iter().find(|model| !names.insert(model.name())) {
        return Err(Error::Invalid(format!("{} is listed twice", twice.name())));
    } else if models.is_empty() {
        return Err(Error::Invalid("there is no model to fit".into()));
    }
    let mut models = Vec::from_iter(models.iter().map(|model| model.composition()));
    agree_on_times(&mut models);
    Ok(models)
}

/// If any of `models` has no times, makes them all models of choices alone.
pub(crate) fn agree_on_times(models: &mut [Composition<'_>]) {
    if !models.iter().all(Composition::has_times) {
        models.iter_mut().for_each(|model| model.extensions.choices_only = true);
    }
}

/// Each of `models` as the trait object that lists of models hold.
pub fn as_models<M: Model>(models: &[M]) -> Vec<&dyn Model> {
    models.iter().map(|model| model as _).collect()
}

/// Refuses settings, effects and extensions that apply to none of the models for any subject, and impossible values.
pub fn check_settings(subjects: &[Subject], models: &[&dyn Model], settings: &Settings) -> Result<()> {
    let models = comparable(models)?;
    check_extensions(&models)?;
    // As documented, `baseline_by` leaves a model without a baseline as it is.
    let effects =
        models.iter().flat_map(|model| Extensions { baseline_by: None, ..model.extensions.clone() }.effects());
    let mut unused = Vec::from_iter(effects);
    models
        .iter()
        .flat_map(|model| model.extensions.effects())
        .try_for_each(|effect| check_varies(&effect, subjects))?;

    let (mut known, mut refusal) = (Vec::<Name>::new(), None);
    for subject in subjects {
        match models.iter().map(|model| model.on(subject, &settings.constraints())).collect::<Result<Vec<_>>>() {
            Ok(models) => {
                let names = models.iter().flat_map(|model| model.names().chain(model.idle()));
                known.extend(Vec::from_iter(names.filter(|name| !known.contains(name)).cloned()));
                unused.retain(|effect| {
                    models.iter().flat_map(|model| model.effects()).all(|used| used.effect != *effect)
                });
            }
            Err(error) => refusal = refusal.or(Some(error)),
        }
        if !known.is_empty() && unused.is_empty() && Name::check_known(settings.names(), &known).is_ok() {
            return Ok(());
        }
    }
    match (refusal, unused.first()) {
        (Some(error), _) if known.is_empty() => Err(error),
        (_, Some(effect)) => {
            Name::check_known([effect.parameter()], &known)?;
            Err(effect.refusal("the left side must be a parameter, not one of its levels or coefficients"))
        }
        _ => Name::check_known(settings.names(), &known),
    }
}

fn check_extensions(models: &[Composition<'_>]) -> Result<()> {
    for model in models {
        let mut asked = model.extensions.switches().into_iter();
        if let Some((_, alone)) = asked.find(|(_, alone)| models.iter().all(|it| !it.can_have(alone))) {
            let task = if alone.prior_knowledge {
                "have prior knowledge, which is for ARM's variants"
            } else {
                "have an extension of the race"
            };
            return Err(Error::Unsupported { model: model.name(), task });
        }
    }
    Ok(())
}

/// Refuses a column that differs between subjects and within none, as a group does. Fits of one subject at a time would
/// run, and compare nothing.
pub(crate) fn check_varies(effect: &Effect, subjects: &[Subject]) -> Result<()> {
    for column in effect.columns() {
        let filled = |subject| {
            BTreeSet::from_iter(Subject::column(subject, column).into_iter().flatten().filter(|cell| !cell.is_empty()))
        };
        let own: Option<BTreeSet<_>> = subjects.iter().map(filled).map(|own| (own.len() < 2).then_some(own)).collect();
        if own.is_some_and(|own| own.iter().flatten().count() > 1) {
            return Err(effect.refusal(format!(
                "`{column}` varies only between subjects, and each is fitted on its own; use arm sample --hierarchical"
            )));
        }
    }
    Ok(())
}
