//! The tables of `arm fit`.

use arm_std::results::{Table, TableBuilder};

use crate::compare::probabilities;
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

/// `fits`: a row for each subject and model.
pub fn fits(comparison: &Comparison) -> Table<'_> {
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
        .column("at_limit", move |(fit, _)| Vec::from_iter(fit.estimates.iter().filter_map(at_limit)).join(" "));
    table.into()
}

/// `variants`: a row for each model, summed over subjects.
pub fn variants(comparison: &Comparison) -> Table<'_> {
    let (mut table, least) = (Table::of("variants", &comparison.groups), comparison.ranking()[0].bic);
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
        .column("expected_frequency", |group| group.expected_frequency)
        .column("protected_exceedance", |group| group.protected_exceedance)
        .column("omnibus_risk", |_| comparison.omnibus_risk);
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
