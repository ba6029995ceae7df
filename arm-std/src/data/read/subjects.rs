//! From the rows of all files to subjects.

use arm_core::Outcome;

use super::group::{Group, Row};
use super::labels::Id;
use super::messages::{Checked, Fault, Notes};
use super::options::{Deadline, ReadOptions};
use super::rows::Shared;
use super::units::LONGEST_DEADLINE;
use crate::{Feedback, Record, Subject};

pub fn subjects(
    mut groups: Vec<Group>,
    shared: &Shared,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Checked<Vec<Subject>> {
    let (categories, mut subjects) = (shared.coding.settle(&mut groups, options, notes)?, vec![]);
    for (group, categories) in groups.into_iter().zip(categories) {
        let Some(categories) = categories else { continue };
        let timed = !options.choices_only && group.rows.iter().any(|row| row.time().is_some());
        let untimed = group.rows.iter().filter(|row| timed && row.response.is_some() && row.rt.is_none());
        notes.count(untimed.count(), "response", "found no time for {}");

        let labels = categories.iter().map(|&id| &shared.coding.labels[id].text);
        let mut subject = Subject::new(&group.name, labels, group.dimensions).map_err(|error| error.to_string())?;
        subject.reserve(group.rows.len());
        for (index, row) in group.rows.iter().enumerate() {
            let record = record(row, &categories, timed, options)?;
            subject.push(group.stimulus(index), record).map_err(|error| Fault::at(row.at, error.to_string()))?;
        }
        for (index, name) in options.kept().enumerate().filter(|kept| group.has_kept[kept.0]) {
            let cells = group.cells[index].iter().map(|&id| shared.kept[index][id].text.clone());
            subject.set_column(name, cells.collect()).map_err(|error| error.to_string())?;
        }
        subject.input = group.input.trimmed();
        subjects.push(options.shaped(subject).map_err(|error| error.to_string())?);
    }
    Ok(subjects)
}

/// A row's record. `timed` is whether its subject has any response times.
fn record(row: &Row, categories: &[Id], timed: bool, options: &ReadOptions) -> Checked<Record> {
    let index = |id: Id| categories.iter().position(|&category| category == id);
    let shared = if let Some(Deadline::Seconds(seconds)) = options.deadline { Some(seconds) } else { None };
    let deadline = row.deadline.or(shared).filter(|_| !options.choices_only);
    let outcome = match (row.answer().map(index), row.time().filter(|_| timed), deadline) {
        (Some(Some(choice)), Some(time), _) => Outcome::Response { choice, time },
        (Some(Some(choice)), None, _) if !timed => Outcome::Choice(choice),
        // A response whose time was lost, and a stray key that came in time, are not time-outs.
        (Some(Some(_)), ..) | (.., None) => Outcome::Missing,
        (Some(None), Some(time), Some(deadline)) if time < deadline => Outcome::Missing,
        (.., Some(deadline)) if shared > Some(LONGEST_DEADLINE) => {
            return Err(
                format!("a time-out after {deadline} seconds is not likely; --deadline takes seconds, not ms").into()
            );
        }
        (.., Some(deadline)) => Outcome::TimedOut { deadline },
    };
    let category = row.category.and_then(index);
    let feedback = match (row.told_right, row.answer().and_then(index)) {
        _ if !row.feedback_shown => Feedback::None,
        (None, _) => category.map_or(Feedback::None, Feedback::Shown),
        (Some(true), Some(response)) => Feedback::Right(response),
        (Some(false), Some(response)) => Feedback::Wrong(response),
        (Some(_), None) => Feedback::Unjudged { falsely: false },
    };
    Ok(Record { category, feedback, deadline, ..Record::new(0, outcome) })
}
