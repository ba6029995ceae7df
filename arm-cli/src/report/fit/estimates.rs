//! The best variant's estimates.

use arm_fit::compare::{probabilities, winner};
use arm_fit::{Comparison, Estimate, Fit, in_usual_order};

use arm_fit::statistics::quantile;

use crate::report::{Page, Table, counted, significant};

/// A table of more subjects than this is folded away.
const LISTED_SUBJECTS: usize = 12;

/// Adds the estimates of the model in this `column` of the comparison.
pub fn add(page: &mut Page, comparison: &Comparison, column: usize) {
    let fits: Vec<_> = comparison.fits.iter().map(|fits| &fits[column]).collect();
    let names = in_usual_order(fits.iter().flat_map(|fit| &fit.estimates).map(|estimate| estimate.name.as_str()));
    page.heading(format!("Estimates of {}", fits[0].model));
    let unconverged = comparison.fits.iter().flatten().filter(|fit| !fit.converged).count();
    if unconverged > 0 {
        page.paragraph(format!(
            "The search did not converge for {}; fits.csv marks them.",
            counted(unconverged, "fit")
        ));
    }
    if fits.len() > 1 {
        page.table(Table::of_named_cells(names.iter().map(|name| summary(name, &fits))));
    }

    let row = |all: &Vec<Fit>| {
        let (fit, best) = (&all[column], winner(all).unwrap_or(0));
        let leading = [fit.subject.clone(), format!("{} ({:.2})", all[best].model, probabilities(all)[best])];
        leading
            .into_iter()
            .chain(names.iter().map(|name| find(fit, name).map(cell).unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    let header = ["Subject", "Best variant (probability)"].into_iter().chain(names.iter().copied());
    let table = Table::new(header, comparison.fits.iter().map(row));
    let key = "Standard errors follow ±. There is none for an estimate on a limit of its range (†), or where the \
               likelihood is too flat to give one. fits.csv has every variant.";
    match fits.len() {
        ..=LISTED_SUBJECTS => page.table(table).paragraph(key),
        count => page.folded(format!("Each of the {count} subjects"), |page| page.paragraph(key).table(table)),
    };
}

fn find<'a>(fit: &'a Fit, name: &str) -> Option<&'a Estimate> {
    fit.estimates.iter().find(|estimate| estimate.name == name)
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
    let estimates = || fits.iter().filter_map(|fit| find(fit, name));
    let shown = |value: Option<f64>| value.map(|value| significant(value, 3)).unwrap_or_default();
    let value = |share| shown(quantile(estimates().map(|estimate| estimate.value), share));
    vec![
        ("Parameter", name.into()),
        ("Median", value(0.5)),
        ("Quartiles", format!("{} to {}", value(0.25), value(0.75))),
        ("Median standard error", shown(quantile(estimates().filter_map(|estimate| estimate.standard_error), 0.5))),
        ("Subjects on a limit", estimates().filter(|estimate| estimate.limit.is_some()).count().to_string()),
    ]
}
