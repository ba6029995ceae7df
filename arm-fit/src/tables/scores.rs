//! The tables of `arm score` and `arm predict`, which have a row for each trial of each subject.

use std::collections::BTreeSet;

use arm_std::Subject;
use arm_std::results::{Table, TableBuilder};
use arm_std::text::distinct;

use super::fits::input_name;
use crate::predict::{Forecast, Scores};

/// A subject, what is known of its trials, and one of those.
type Row<'a, T> = (&'a Subject, &'a T, usize);

/// `scores`.
pub fn scores(scored: &[(Subject, Scores)]) -> Table<'_> {
    let mut table = begin("scores", scored, "activation", |scores| &scores.activations);
    table
        .column("log_likelihood", |(_, scores, trial)| scores.log_likelihoods[*trial])
        .column("prediction_error", |(_, scores, trial)| scores.prediction_errors[*trial])
        .column("relative_error", |(_, scores, trial)| scores.relative_errors[*trial]);
    end(table, scored)
}

/// `predictions`.
pub fn predictions(all: &[(Subject, Forecast)]) -> Table<'_> {
    let mut table = begin("predictions", all, "p", |forecast| &forecast.probabilities);
    table
        .column("p_correct", |&(subject, it, trial)| Some(it.probabilities[trial][subject.records()[trial].category?]));
    for (index, share) in Forecast::SHARES.into_iter().enumerate() {
        table.column(format!("rt_q{:.0}", 100.0 * share), move |&(_, it, trial)| {
            it.quantiles[index].get(trial).copied()
        });
    }
    if all.iter().flat_map(|(subject, _)| subject.records()).any(|record| record.deadline.is_some()) {
        table.column("p_time_out", |&(_, forecast, trial)| forecast.time_outs.get(trial).copied());
    }
    end(table, all)
}

/// The columns that name a trial, and one for each category's label after this `stem`.
fn begin<'a, T>(
    name: &'static str,
    all: &'a [(Subject, T)],
    stem: &str,
    by_category: fn(&T) -> &Vec<Vec<f64>>,
) -> TableBuilder<'a, Row<'a, T>> {
    let mut table =
        Table::of(name, all.iter().flat_map(|(subject, it)| (0..subject.len()).map(move |trial| (subject, it, trial))));
    table.column("subject", |(subject, ..)| subject.name()).column("trial", |(.., trial)| trial + 1);
    for label in BTreeSet::from_iter(all.iter().flat_map(|(subject, _)| subject.labels())) {
        // A category that is called `correct` must not pass for accuracy.
        let infix = if stem == "p" && ["correct", "time_out"].contains(&&**label) { "response_" } else { "" };
        table.column(format!("{stem}_{infix}{label}"), move |&(subject, it, trial)| {
            Some(by_category(it)[trial][subject.labels().iter().position(|own| own == label)?])
        });
    }
    table
}

/// Adds the input's own columns, but for a `subject` or `trial` that says nothing new.
fn end<'a, T>(mut table: TableBuilder<'a, Row<'a, T>>, all: &'a [(Subject, T)]) -> Table<'a> {
    for name in distinct(all.iter().flat_map(|(subject, _)| subject.input_columns()).map(|(name, _)| name)) {
        let cells = move |subject: &'a Subject| subject.input_columns().find(|it| it.0 == name).map(|it| it.1);
        let repeats = |(subject, _): &'a (Subject, T)| {
            (1..).zip(cells(subject).into_iter().flatten()).all(|(trial, cell)| match name {
                "subject" => cell == subject.name(),
                _ => name == "trial" && cell.parse() == Ok(trial),
            })
        };
        if !all.iter().all(repeats) {
            let name = input_name(&table, name);
            table.column(name, move |&(subject, _, trial)| Some(&cells(subject)?[trial]));
        }
    }
    table.into()
}
