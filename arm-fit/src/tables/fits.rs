//! The tables of `arm fit`.

use std::collections::HashMap;

use arm_std::Subject;
use arm_std::results::{Table, TableBuilder};
use arm_std::text::distinct;

use crate::compare::{Check, Exchange, probabilities};
use crate::{Comparison, Estimate, Fit, Limit, parameter_names};

/// One subject's fits, each with its probability.
pub(super) fn with_probabilities(fits: &[Fit]) -> impl Iterator<Item = (&Fit, f64)> {
    fits.iter().zip(probabilities(fits))
}

/// The columns that say how well a model fits, for rows that each have a fit and its probability.
pub(super) fn add_criteria<'a, R: 'a>(table: &mut TableBuilder<'a, R>, of: fn(&R) -> (&'a Fit, f64)) {
    table
        .column("variant", move |row| &of(row).0.model)
        .column("trials", move |row| of(row).0.trials)
        .column("parameters", move |row| of(row).0.parameters())
        .column("log_likelihood", move |row| of(row).0.log_likelihood)
        .column("aic", move |row| of(row).0.aic())
        .column("bic", move |row| of(row).0.bic())
        .column("probability", move |row| of(row).1);
}

/// `fits`: a row for each subject and model, with the [constants](Subject::constants) of those among `subjects`.
pub fn fits<'a>(comparison: &'a Comparison, subjects: &'a [Subject]) -> Table<'a> {
    let names = parameter_names(comparison.fits.iter().flatten().flat_map(|fit| &fit.estimates));
    let mut table = Table::of("fits", comparison.fits.iter().flat_map(|fits| with_probabilities(fits)));
    add_criteria(table.column("subject", |(fit, _)| &fit.subject), |&row| row);
    for &name in &names {
        table.column(name, move |(fit, _)| fit.estimate(name).map(|estimate| estimate.value));
    }
    for name in names {
        table.column(format!("se_{name}"), move |(fit, _)| fit.estimate(name)?.standard_error);
    }
    let at_limit =
        |it: &Estimate| Some(format!("{}:{}", it.name, if it.limit? == Limit::Low { "low" } else { "high" }));
    table
        .column("converged", |(fit, _)| fit.converged)
        .column("at_limit", move |(fit, _)| Vec::from_iter(fit.estimates.iter().filter_map(at_limit)).join(" "))
        .column("rugged", |(fit, _)| fit.rugged)
        .column("choice_log_likelihood", |(fit, _)| fit.choice_log_likelihood)
        .column("same_as", |(fit, _)| fit.same_as.as_ref());
    for name in distinct(subjects.iter().flat_map(Subject::constants).map(|(name, _)| name)) {
        let own = |subject: &'a Subject| Some((subject.name(), subject.constants().find(|it| it.0 == name)?.1));
        let values = HashMap::<_, _>::from_iter(subjects.iter().filter_map(own));
        let name = input_name(&table, name);
        table.column(name, move |(fit, _)| values.get(&*fit.subject).copied());
    }
    table.into()
}

/// The name under which a column of the input joins `table`.
pub(super) fn input_name<R>(table: &TableBuilder<'_, R>, name: &str) -> String {
    if table.has_column(name) { input_name(table, &format!("input_{name}")) } else { name.into() }
}

/// `checks`: a row for each subject, of its best model.
pub fn checks(checks: &[Check]) -> Table<'_> {
    let mut table = Table::of("checks", checks);
    table
        .column("subject", |check| &check.subject)
        .column("variant", |check| &check.model)
        .column("bic", |check| check.bic)
        .column("bic_fixed", |check| check.bic_fixed)
        .column("bic_guessing", |check| check.bic_guessing)
        .column("accuracy", |check| Some(check.accuracy?.0))
        .column("predicted_accuracy", |check| Some(check.accuracy?.1))
        .column("p_accuracy", |check| Some(check.predictive.accuracy?.p))
        .column("p_responses", |check| Some(check.predictive.responses?.p))
        .column("p_correct_times", |check| Some(check.predictive.correct_times?.p))
        .column("p_error_times", |check| Some(check.predictive.error_times?.p))
        .column("verdict", |check| check.verdict().name());
    table.into()
}

/// `variants`: a row for each model, summed over subjects.
pub fn variants(comparison: &Comparison) -> Table<'_> {
    let (mut table, least) = (Table::of("variants", &comparison.groups), comparison.ranking()[0].bic);
    let compared = |value: f64| comparison.has_rivals().then_some(value);
    table
        .column("variant", |group| &group.model)
        .column("subjects", |_| comparison.fits.len())
        .column("trials", |group| group.trials)
        .column("parameters", |group| group.parameters)
        .column("log_likelihood", |group| group.log_likelihood)
        .column("aic", |group| group.aic)
        .column("bic", |group| group.bic)
        .column("delta_bic", move |group| group.bic - least)
        .column("mean_probability", |group| group.mean_probability)
        .column("wins", |group| group.wins)
        .column("expected_frequency", move |group| compared(group.expected_frequency))
        .column("protected_exceedance", move |group| compared(group.protected_exceedance))
        .column("omnibus_risk", move |_| compared(comparison.omnibus_risk))
        .column("supported", |group| group.supported)
        .column("same_as", |group| group.same_as.as_ref());
    table.into()
}

/// `mechanisms`: a row for each contrast.
pub fn mechanisms(comparison: &Comparison) -> Table<'_> {
    let mut table = Table::of("mechanisms", &comparison.mechanisms);
    table
        .column("mechanism", |contrast| contrast.mechanism)
        .column("with", |contrast| contrast.with.join(" "))
        .column("without", |contrast| contrast.without.join(" "))
        .column("bic_difference", |contrast| contrast.bic_difference);
    table.into()
}

/// `extensions`: for each subject and model, the fit with its effects and extensions beside the fit without them.
pub fn extensions(comparison: &Comparison) -> Table<'_> {
    let pairs = comparison.fits.iter().flatten().filter_map(|fit| Some((fit, fit.base.as_deref()?)));
    let mut table = Table::of("extensions", pairs);
    table
        .column("subject", |(fit, _)| &fit.subject)
        .column("variant", |(fit, _)| &fit.model)
        .column("parameters", |(fit, _)| fit.parameters())
        .column("base_parameters", |(_, base)| base.parameters())
        .column("log_likelihood", |(fit, _)| fit.log_likelihood)
        .column("base_log_likelihood", |(_, base)| base.log_likelihood)
        .column("bic", |(fit, _)| fit.bic())
        .column("base_bic", |(_, base)| base.bic())
        .column("bic_gain", |(fit, _)| fit.bic_gain());
    table.into()
}

/// `contributions`: a row for each model that differs from the winner in its learner alone or its rule alone.
pub fn contributions<'a>(exchanges: Vec<Exchange>) -> Table<'a> {
    let mut table = Table::of("contributions", exchanges);
    table
        .column("part", |it| it.part)
        .column("replacement", |it| it.replacement.clone())
        .column("variant", |it| it.model.clone())
        .column("bic_difference", |it| it.bic_difference);
    table.into()
}
