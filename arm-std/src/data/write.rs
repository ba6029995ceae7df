//! Trials as clean CSV.

use std::io::{self, Write};

use crate::Subject;
use crate::design::CONDITION;
use crate::results::{Table, number, text};

/// Writes trials in the form that [`Data`](crate::Data) reads. All subjects need the same number of dimensions.
pub fn write_trials(subjects: &[Subject], out: impl Write) -> io::Result<()> {
    let Some(first) = subjects.first() else { return Ok(()) };
    let records = || subjects.iter().flat_map(Subject::records);
    let hides_feedback = records().any(|record| !record.feedback_shown);
    let has_times = records().any(|record| record.outcome.time().is_some());
    let has_deadlines = records().any(|record| record.deadline.is_some());
    let has_conditions = subjects.iter().all(|subject| subject.column(CONDITION).is_some());

    let mut header = vec!["subject".to_owned(), "trial".to_owned()];
    header.extend((0..first.dimensions()).map(|dimension| first.dimension_name("stimulus", dimension)));
    let columns = [
        ("category", true),
        ("feedback_shown", hides_feedback),
        ("response", true),
        ("rt", has_times),
        ("deadline", has_deadlines),
        (CONDITION, has_conditions),
    ];
    header.extend(columns.iter().filter(|(_, present)| *present).map(|(name, _)| (*name).to_owned()));

    let mut table = Table::new(out, header)?;
    for subject in subjects {
        let label = |category: Option<usize>| category.map(|index| text(&subject.labels()[index])).unwrap_or_default();
        for (index, (stimulus, record)) in subject.stimuli().zip(subject.records()).enumerate() {
            let mut row = vec![text(subject.name()), (index + 1).to_string()];
            row.extend(stimulus.iter().map(|&value| number(value)));
            row.push(label(record.category));
            row.extend(hides_feedback.then(|| u8::from(record.feedback_shown).to_string()));
            row.push(label(record.outcome.choice()));
            row.extend(has_times.then(|| number(record.outcome.time())));
            row.extend(has_deadlines.then(|| number(record.deadline)));
            row.extend(subject.column(CONDITION).filter(|_| has_conditions).map(|cells| text(&cells[index])));
            table.row(row)?;
        }
    }
    table.finish()
}
