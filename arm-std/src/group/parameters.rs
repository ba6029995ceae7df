//! From the parameters that a model has on each subject, to the hierarchy over all of them.

use nalgebra::{DMatrix, DVector};

use super::hierarchy::INTERCEPT;
use super::{Coefficient, Coordinate, Covariance, GroupPriors, Hierarchy, Pooling};
use crate::data::limits;
use crate::effect::{Pooled, Predictors, Shift};
use crate::model::{AppliedEffect, SubjectModel};
use crate::parameter::Name;
use crate::statistics::{mean, variance};
use crate::text::{distinct, joined, significant};
use crate::{Effect, Error, Range, Result};

/// A free parameter or coefficient of any of the subjects.
struct Free<'a> {
    name: Name,
    likely: (f64, f64),
    variation: f64,
    shifts: Vec<&'a Shift>,
}

/// The hierarchy over each subject's `own` model, under these effects.
pub(super) fn hierarchy(
    own: &[SubjectModel<'_>],
    effects: &[(Effect, Pooled)],
    pooling: &Pooling,
    priors: &GroupPriors,
) -> Result<Hierarchy> {
    if let Some(model) = own.iter().find(|model| !model.ranges().iter().any(Range::is_free)) {
        return Err(Error::Invalid(format!("every parameter of subject {} is fixed", model.subject().name())));
    }
    let names = distinct(own.iter().flat_map(SubjectModel::names));
    let free = names.into_iter().filter_map(|name| free(name, own, effects).transpose());
    let free = free.collect::<Result<Vec<_>>>()?;
    limits::check(free.len(), limits::GROUP_PARAMETERS, "free parameters for each subject of a group")
        .map_err(Error::TooLarge)?;
    let is_shared = |it: &&Free<'_>| pooling.shared.iter().any(|given| it.name.answers_to(given));
    let (shared, varying): (Vec<_>, Vec<_>) = free.iter().partition(is_shared);

    let coordinates = varying.iter().chain(&shared).map(|it| Coordinate {
        name: it.name.clone(),
        likely: it.likely,
        variation: it.variation,
    });
    let (coordinates, correlated) = (coordinates.collect(), pooling.covariance != Some(Covariance::Diagonal));
    let mut hierarchy = Hierarchy { coordinates, scales: vec![], correlated, coefficients: vec![] };
    for (place, it) in varying.iter().enumerate() {
        hierarchy.scales.push(priors.half_t(&hierarchy.sd_name(place), rounded(it.likely.1 / 2.0))?);
    }
    for it in &free {
        add_coefficients(&mut hierarchy, it, own.len(), priors)?;
    }
    let names = Vec::from_iter(hierarchy.priors().map(|it| it.0));
    match (0..names.len()).find(|&place| names[..place].contains(&names[place])) {
        Some(twice) => Err(Error::DuplicateParameter(names[twice].to_string())),
        None => Ok(hierarchy),
    }
}

/// Adds the mean of a parameter that so many `subjects` have, and each effect between them.
fn add_coefficients(hierarchy: &mut Hierarchy, free: &Free<'_>, subjects: usize, priors: &GroupPriors) -> Result<()> {
    let coordinate = hierarchy.coordinates.iter().position(|it| it.name == free.name).unwrap_or_default();
    let ((parameter, within), first) = (free.name.divided(), hierarchy.coefficients.len());
    let coefficient = |term: &str, column, overlaps, (mean, sd)| {
        let name = parameter.coefficient(term);
        let prior = priors.normal(&name, (rounded(mean), rounded(sd)))?;
        Ok::<_, Error>(Coefficient { name, coordinate, column, overlaps, prior })
    };
    hierarchy.coefficients.push(coefficient(within.unwrap_or(INTERCEPT), vec![1.0; subjects], vec![], free.likely)?);
    for Shift { label, order, values, .. } in &free.shifts {
        // A main effect is centred, and an interaction is freed of all terms of a lower order.
        let lower = &hierarchy.coefficients[first..][..=free.shifts.iter().filter(|it| it.order < *order).count()];
        let (lower, values) =
            (DMatrix::from_fn(subjects, lower.len(), |row, it| lower[it].column[row]), DVector::from(values.clone()));
        let aliased =
            || Error::Invalid(format!("these subjects do not tell `{label}` from the other terms; try scale()"));
        let overlaps = lower.tr_mul(&lower).cholesky().ok_or_else(aliased)?.solve(&lower.tr_mul(&values));
        let column = &values - lower * &overlaps;
        let step =
            if *order == 1 { step(values.as_slice()) } else { 2_f64.powi(*order as i32) * column.variance().sqrt() };
        let (term, sd) =
            within.map_or((label.clone(), free.likely.1 / 2.0), |it| (format!("{it}:{label}"), free.likely.1));
        let overlaps = (first..).zip(overlaps.iter().copied()).collect();
        hierarchy.coefficients.push(coefficient(&term, column.data.into(), overlaps, (0.0, sd / step))?);
    }
    Ok(())
}

/// What is known of the parameter `name`, unless it is fixed.
fn free<'a>(name: &Name, own: &[SubjectModel<'_>], effects: &'a [(Effect, Pooled)]) -> Result<Option<Free<'a>>> {
    let ranges = own.iter().filter_map(|model| Some((model, model.ranges().iter().find(|it| it.name == *name)?)));
    let (ranges, (parameter, term)) = (Vec::from_iter(ranges), name.divided());
    let mut effects = effects.iter().filter(|(effect, _)| parameter.answers_to(effect.parameter()));
    let (effect, second) = (effects.next(), effects.next());
    if let Some((second, _)) = second {
        return Err(second.refusal(format!(
            "{parameter} has an effect already; give it one, as in `{} ~ a + b`",
            second.parameter()
        )));
    }
    let (likely, within) = match term {
        Some(_) => coefficient(name, own)?,
        None => (likely(&ranges), None),
    };
    let variation = if term.is_some() { likely.1 / 5.0 } else { ranges[0].1.spreads().0 };
    let shifts = Vec::from_iter(effect.iter().flat_map(|it| &it.1.shifts).filter(|shift| shift.term == within));
    let fixed = |range: &Range| (!range.is_free()).then_some(range.limits().0);
    let (first, value) = (ranges[0].0.subject().name(), fixed(ranges[0].1));
    match (ranges.iter().find(|it| fixed(it.1) != value), value.zip(effect.filter(|_| !shifts.is_empty()))) {
        (Some((other, _)), _) => Err(Error::Invalid(format!(
            "{name} is not held alike for subjects {first} and {}, so they cannot be pooled; if only some subjects have \
             response times, pass --choices-only",
            other.subject().name()
        ))),
        (_, Some((value, (effect, _)))) => {
            Err(effect.refusal(format!("{name} is held at {value}, so it cannot differ between subjects")))
        }
        _ => Ok(value.is_none().then(|| Free { name: name.clone(), likely, variation, shifts })),
    }
}

/// The mean of the subjects' typical values on the link scale, and the spread about it.
fn likely(ranges: &[(&SubjectModel<'_>, &Range)]) -> (f64, f64) {
    let typical = |&(model, range): &(&SubjectModel<'_>, &Range)| {
        let values = [model.typical_values().of(&range.name), Some(range.value(range.plausible_position(0.5)))];
        values.into_iter().flatten().map(|value| range.link.of(value)).find(|linked| linked.is_finite())
    };
    (mean(ranges.iter().filter_map(typical)).unwrap_or_default(), ranges[0].1.spreads().1)
}

/// The same of a coefficient within subjects, and the place of its term. It must mean the same for all of them.
fn coefficient(name: &Name, own: &[SubjectModel<'_>]) -> Result<((f64, f64), Option<usize>)> {
    let (parameter, mut pooled, mut term) = (name.divided().0, vec![], None);
    let mut first: Option<(&AppliedEffect, &str)> = None;
    for model in own {
        let Some(applied) = model.effects().iter().find(|it| it.parameter.name == parameter) else { continue };
        let (subject, (known, other)) = (model.subject(), *first.get_or_insert((applied, model.subject().name())));
        let cause = match () {
            () if model.idle().contains(name) => {
                format!("the trials of subject {} say nothing of {name}", subject.name())
            }
            () if applied.references != known.references => format!(
                "subjects {other} and {} do not both have {} and another level",
                subject.name(),
                joined(if known.references.is_empty() { &applied.references } else { &known.references })
            ),
            () => String::new(),
        };
        if !cause.is_empty() {
            return Err(applied.effect.refusal(format!("{cause}; leave out with --where those who lack a condition")));
        }
        let Predictors { columns, terms, .. } = applied.predictors(subject, model.is_timed())?;
        let own = columns.into_iter().zip(terms).find(|((label, _), _)| parameter.coefficient(label) == *name);
        own.into_iter().for_each(|((_, values), place)| _ = (pooled.extend(values), term.replace(place)));
    }
    Ok(((0.0, first.map_or(1.0, |it| it.0.parameter.spreads().1) / 2.0 / step(&pooled)), term))
}

/// A change in a column that is as large as one from level to level: its gap, or else two SDs (Gelman, 2008).
fn step(column: &[f64]) -> f64 {
    match distinct(column.iter().map(|value| (value + 0.0).to_bits()))[..] {
        [only] => f64::from_bits(only).abs().max(f64::MIN_POSITIVE),
        [a, b] => (f64::from_bits(a) - f64::from_bits(b)).abs(),
        _ => 2.0 * variance(column).unwrap_or(0.25).sqrt(),
    }
}

/// A default prior has only the digits that are printed.
pub(super) fn rounded(value: f64) -> f64 {
    significant(value, 2).parse().unwrap_or(value)
}
