//! The tables of `arm recover`.

use arm_std::parameter::in_column_order;
use arm_std::results::Table;

use super::fits::{add_criteria, with_probabilities};
use crate::parameter_names;
use crate::recovery::Recovery;

/// `recovery`: a row for each simulated subject and fitted model, with true and recovered values.
pub fn recovery(recovery: &Recovery) -> Table<'_> {
    let subjects =
        recovery.cohorts.iter().flat_map(|it| it.subjects.iter().zip(&it.comparison.fits).map(move |own| (it, own)));
    let rows = subjects
        .clone()
        .flat_map(|(cohort, (subject, fits))| with_probabilities(fits).map(move |fit| (cohort, subject, fit)));
    let estimated = parameter_names(subjects.clone().flat_map(|(_, (_, fits))| fits).flat_map(|fit| &fit.estimates));
    let generating = subjects.flat_map(|(_, (subject, _))| subject.truth.names());

    let mut table = Table::of("recovery", rows);
    table.column("subject", |(_, subject, _)| &subject.name).column("generating", |(cohort, ..)| &cohort.generator);
    add_criteria(&mut table, |row| row.2);
    table.column("converged", |(.., (fit, _))| fit.converged);
    for name in in_column_order(estimated.into_iter().chain(generating).map(|name| (name, None))) {
        table
            .column(format!("true_{name}"), move |(_, subject, _)| subject.truth.get(name))
            .column(name, move |(.., (fit, _))| fit.estimate(name).map(|estimate| estimate.value))
            .column(format!("se_{name}"), move |(.., (fit, _))| fit.estimate(name)?.standard_error);
    }
    table.into()
}

/// `confusion`: a row for each generating model, with the subjects that each fitted model won.
pub fn confusion(recovery: &Recovery) -> Table<'_> {
    let mut table = Table::of("confusion", &recovery.cohorts);
    table.column("generating", |cohort| &cohort.generator);
    for (index, model) in recovery.models().into_iter().enumerate() {
        table.column(model, move |cohort| cohort.comparison.groups[index].wins);
    }
    table.into()
}
