//! `fits.csv`, `variants.csv` and `mechanisms.csv`.

use std::io::{self, Write};

use arm_core::Variant;
use arm_std::results::{Table, number, text};

use crate::compare::probabilities;
use crate::estimates::in_usual_order;
use crate::{Comparison, Estimate, Limit};

/// The columns of `fits.csv` that come before the parameters'.
pub(super) const LEADING: [&str; 8] =
    ["subject", "variant", "trials", "parameters", "log_likelihood", "aic", "bic", "probability"];

/// Writes `fits.csv`: a row for each subject and model.
pub fn write_fits(comparison: &Comparison, out: impl Write) -> io::Result<()> {
    let names =
        in_usual_order(comparison.fits.iter().flatten().flat_map(|fit| &fit.estimates).map(|estimate| &*estimate.name));
    let parameters = names.iter().map(|name| text(name)).chain(names.iter().map(|name| format!("se_{name}")));
    let header = LEADING.map(String::from).into_iter().chain(parameters).chain(["converged".into(), "at_limit".into()]);
    let mut table = Table::new(out, header)?;
    for fits in &comparison.fits {
        for (fit, probability) in fits.iter().zip(probabilities(fits)) {
            let estimates = || names.iter().map(|&name| fit.estimates.iter().find(|estimate| estimate.name == name));
            let at_limit = |estimate: &Estimate| {
                Some(format!("{}:{}", estimate.name, if estimate.limit? == Limit::Low { "low" } else { "high" }))
            };
            let mut row =
                vec![text(&fit.subject), text(&fit.model), fit.trials.to_string(), fit.parameters().to_string()];
            row.extend([fit.log_likelihood, fit.aic(), fit.bic(), probability].map(number));
            row.extend(estimates().map(|estimate| number(estimate.map(|estimate| estimate.value))));
            row.extend(estimates().map(|estimate| number(estimate.and_then(|estimate| estimate.standard_error))));
            row.push(fit.converged.to_string());
            row.push(text(&fit.estimates.iter().filter_map(at_limit).collect::<Vec<_>>().join(" ")));
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `variants.csv`: a row for each model, summed over subjects.
pub fn write_variants(comparison: &Comparison, out: impl Write) -> io::Result<()> {
    let header = "variant,subjects,trials,parameters,log_likelihood,aic,bic,delta_bic,mean_probability,wins,\
                  expected_frequency,protected_exceedance,omnibus_risk";
    let mut table = Table::new(out, header.split(','))?;
    let least = comparison.groups.iter().map(|group| group.bic).fold(f64::INFINITY, f64::min);
    for group in &comparison.groups {
        let mut row = vec![text(&group.model)];
        row.extend([comparison.fits.len(), group.trials, group.parameters].map(|count| count.to_string()));
        row.extend([group.log_likelihood, group.aic, group.bic, group.bic - least, group.mean_probability].map(number));
        row.push(group.wins.to_string());
        row.extend([group.expected_frequency, group.protected_exceedance, comparison.omnibus_risk].map(number));
        table.row(row)?;
    }
    table.finish()
}

/// Writes `mechanisms.csv`: a row for each contrast.
pub fn write_mechanisms(comparison: &Comparison, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["mechanism", "with", "without", "bic_difference"])?;
    let list = |variants: &[Variant]| variants.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(" ");
    for contrast in &comparison.mechanisms {
        table.row([
            contrast.mechanism.into(),
            list(contrast.with),
            list(contrast.without),
            number(contrast.bic_difference),
        ])?;
    }
    table.finish()
}
