//! The table of `arm score`.

use std::collections::BTreeSet;

use arm_std::Subject;
use arm_std::results::Table;

use crate::predict::Scores;

/// `scores`: a row for each trial of each subject.
pub fn scores(scored: &[(Subject, Scores)]) -> Table<'_> {
    let trials =
        scored.iter().flat_map(|(subject, scores)| (0..subject.len()).map(move |trial| (subject, scores, trial)));
    let mut table = Table::of("scores", trials);
    table.column("subject", |(subject, ..)| subject.name()).column("trial", |(.., trial)| trial + 1);
    for label in BTreeSet::from_iter(scored.iter().flat_map(|(subject, _)| subject.labels())) {
        table.column(format!("activation_{label}"), move |(subject, scores, trial)| {
            Some(scores.activations[*trial][subject.labels().iter().position(|own| own == label)?])
        });
    }
    table
        .column("log_likelihood", |(_, scores, trial)| scores.log_likelihoods[*trial])
        .column("prediction_error", |(_, scores, trial)| scores.prediction_errors[*trial])
        .column("relative_error", |(_, scores, trial)| scores.relative_errors[*trial]);
    table.into()
}
