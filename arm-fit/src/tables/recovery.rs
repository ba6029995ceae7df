//! `recovery.csv` and `confusion.csv`.

use std::io::{self, Write};

use arm_std::results::{Table, number, text};

use crate::compare::probabilities;
use crate::in_usual_order;
use crate::recovery::Recovery;

/// Writes `recovery.csv`: a row for each simulated subject and fitted model, with true and recovered values.
pub fn write_recovery(recovery: &Recovery, out: impl Write) -> io::Result<()> {
    let subjects = || {
        let cohorts = recovery.cohorts.iter();
        cohorts.flat_map(|it| it.subjects.iter().zip(&it.comparison.fits).map(|(one, fits)| (&it.generator, one, fits)))
    };
    let estimated = subjects().flat_map(|(_, _, fits)| fits).flat_map(|fit| &fit.estimates).map(|it| it.name.as_str());
    let generating = subjects().flat_map(|(_, subject, _)| subject.truth.iter().map(|(name, _)| name));
    let names = in_usual_order(estimated.chain(generating));

    let leading = "subject,generating,variant,trials,parameters,log_likelihood,aic,bic,probability,converged";
    let columns = names.iter().flat_map(|name| [format!("true_{name}"), text(name), format!("se_{name}")]);
    let mut table = Table::new(out, leading.split(',').map(String::from).chain(columns))?;
    for (generator, subject, fits) in subjects() {
        for (fit, probability) in fits.iter().zip(probabilities(fits)) {
            let mut row = Vec::from([&subject.name, generator, &fit.model].map(|name| text(name)));
            row.extend([fit.trials, fit.parameters()].map(|count| count.to_string()));
            row.extend([fit.log_likelihood, fit.aic(), fit.bic(), probability].map(number));
            row.push(fit.converged.to_string());
            for &name in &names {
                let estimate = fit.estimates.iter().find(|estimate| estimate.name == name);
                let (value, error) = (estimate.map(|it| it.value), estimate.and_then(|it| it.standard_error));
                row.extend([subject.truth.get(name), value, error].map(number));
            }
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `confusion.csv`: a row for each generating variant, with the subjects that each fitted model won.
pub fn write_confusion(recovery: &Recovery, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["generating"].into_iter().chain(recovery.models()).map(text))?;
    for (cohort, wins) in recovery.cohorts.iter().zip(recovery.confusion()) {
        table.row([text(&cohort.generator)].into_iter().chain(wins.iter().map(usize::to_string)))?;
    }
    table.finish()
}
