//! Trials as a clean table.

use std::io::{self, Write};

use crate::results::Table;
use crate::{Error, Feedback, Record, Result, Subject};

/// Trials in the form that [`Data`](crate::Data) reads, with the columns that every subject has attached.
///
/// All subjects need the same number of dimensions. If any response was called right or wrong, all feedback must be of
/// that kind.
pub fn trial_table(subjects: &[Subject]) -> Result<Table<'_>> {
    let any = |test: fn(&Record) -> bool| subjects.iter().flat_map(Subject::records).any(test);
    let judged = any(Record::is_judged);
    if any(|it| matches!(it.feedback, Feedback::Shown(_)) && it.has_false_feedback())
        || judged && any(|it| matches!(it.feedback, Feedback::Shown(_)))
    {
        return Err(Error::Invalid(
            "a file of trials shows the true category or says right or wrong, and nothing else".into(),
        ));
    }
    let trials =
        subjects.iter().flat_map(|it| it.records().iter().enumerate().map(move |(at, record)| (it, at, record)));
    let mut table = Table::of("trials", trials);
    table.column("subject", |(subject, ..)| subject.name()).column("trial", |(_, trial, _)| trial + 1);
    let Some(first) = subjects.first() else { return Ok(table.into()) };

    for dimension in 0..first.dimensions() {
        table.column(first.dimension_name("stimulus", dimension), move |(it, trial, _)| it.stimulus(*trial)[dimension]);
    }
    table.column("category", |(subject, _, record)| record.category.map(|it| &subject.labels()[it]));
    if judged {
        table.column("feedback_correct", |(.., record)| match record.feedback {
            Feedback::Right(_) => Some(1_usize),
            Feedback::Wrong(_) => Some(0),
            _ => None,
        });
    } else if any(|record| record.category.is_some() && record.feedback == Feedback::None) {
        table.column("feedback_shown", |(.., record)| usize::from(record.feedback != Feedback::None));
    }
    table.column("response", |(subject, _, record)| record.outcome.choice().map(|it| &subject.labels()[it]));
    if subjects.iter().any(Subject::has_times) {
        table.column("rt", |(.., record)| record.outcome.time());
    }
    if any(|record| record.deadline.is_some()) {
        table.column("deadline", |(.., record)| record.deadline);
    }
    for name in first.column_names().filter(|name| subjects.iter().all(|subject| subject.column(name).is_some())) {
        if !table.has_column(name) {
            table.column(name, move |(subject, trial, _)| subject.column(name).map(|cells| &cells[*trial]));
        }
    }
    Ok(table.into())
}

/// Writes the [`trial_table`] as CSV.
pub fn write_trials(subjects: &[Subject], out: impl Write) -> io::Result<()> {
    trial_table(subjects).map_err(io::Error::other)?.write_csv(out)
}
