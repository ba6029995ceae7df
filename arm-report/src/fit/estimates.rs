//! The best variant's estimates.

use arm_fit::{Comparison, Estimate, Fit, parameter_names};
use arm_std::statistics::quantile;

use crate::text::rounded;

use crate::{Document, Grid, counted, significant};

/// A table of more subjects than this is folded away.
const UNFOLDED_SUBJECTS: usize = 12;

/// Adds the estimates of the model in this `column` of the comparison.
pub fn add(document: &mut Document, comparison: &Comparison, column: usize) {
    let fits: Vec<_> = comparison.fits.iter().map(|fits| &fits[column]).collect();
    let names = parameter_names(fits.iter().flat_map(|fit| &fit.estimates));
    document.heading(format!("Estimates of {}", fits[0].model));
    let all = || comparison.fits.iter().flatten();
    let limited = all().filter(|fit| fit.estimates.iter().any(|estimate| estimate.limit.is_some())).count();
    let (total, unconverged) = (counted(all().count(), "fit"), all().filter(|fit| !fit.converged).count());
    let rugged = all().filter(|fit| fit.rugged).count();
    document.say(format!("Of {total}, {limited} have an estimate on a limit, {rugged} have a rugged likelihood and {unconverged} did not converge."));
    if fits.len() > 1 {
        document.table(Grid::of_named_cells(names.iter().map(|name| summary(name, &fits))));
    }

    let row = |all: &Vec<Fit>| {
        let fit = &all[column];
        Vec::from_iter(
            [fit.subject.clone()]
                .into_iter()
                .chain(names.iter().map(|name| fit.estimate(name).map(cell).unwrap_or_default())),
        )
    };
    let header = ["Subject"].into_iter().chain(names.iter().copied());
    let table = Grid::new(header, comparison.fits.iter().map(row));
    let key = "Standard errors follow ±. There is none for an estimate on a limit of its range (†), or where the \
               likelihood is too flat to give one. fits.csv has every variant.";
    match fits.len() {
        ..=UNFOLDED_SUBJECTS => document.table(table).paragraph(key),
        count => document
            .folded(format!("Each of the {count} subjects"), false, |document| document.paragraph(key).table(table)),
    };
}

fn cell(estimate: &Estimate) -> String {
    let value = significant(estimate.value, 3);
    match estimate.standard_error {
        _ if !estimate.free => format!("{value} (fixed)"),
        _ if estimate.limit.is_some() => format!("{value} †"),
        Some(error) => format!("{value} ± {}", significant(error, 2)),
        None => value,
    }
}

fn summary(name: &str, fits: &[&Fit]) -> Vec<(&'static str, String)> {
    let estimates = || fits.iter().filter_map(|fit| fit.estimate(name));
    let value = |share| rounded(quantile(estimates().map(|estimate| estimate.value), share), 3);
    vec![
        ("Parameter", name.into()),
        ("Median", value(0.5)),
        ("Quartiles", format!("{} to {}", value(0.25), value(0.75))),
        (
            "Median standard error",
            rounded(quantile(estimates().filter_map(|estimate| estimate.standard_error), 0.5), 3),
        ),
        ("Subjects on a limit", estimates().filter(|estimate| estimate.limit.is_some()).count().to_string()),
    ]
}
