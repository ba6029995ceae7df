//! From a table to subjects.

use arm_core::Outcome;

use super::columns::Layout;
use super::group::{Group, Row};
use super::labels::Id;
use super::messages::{Checked, Fault, Notes};
use super::options::{Deadline, ReadOptions, TimeUnit};
use super::order::{Order, check_last_row};
use super::rows::Rows;
use super::table::Table;
use super::units::{self, LONGEST_DEADLINE};
use crate::data::limits;
use crate::{Feedback, Record, Subject};

/// A table, and what is known of the file that holds it.
pub struct Sheet<'a> {
    pub table: Table<'a>,
    /// The subject of a file with no subject column.
    pub stem: &'a str,
    /// Whether each cell's column is certain, however many a row has.
    pub is_workbook: bool,
    /// How many trials earlier files had.
    pub earlier_trials: usize,
}

impl Sheet<'_> {
    /// The subjects, and where their feedback was read from.
    pub fn subjects(&self, options: &ReadOptions, notes: &mut Notes) -> Checked<(Vec<Subject>, String)> {
        let layout = Layout::new(&self.table, options, notes).map_err(|cause| Fault::at(self.table.first.at, cause))?;
        let mut rows = self.rows(&layout, options, notes)?;
        let mut groups = std::mem::take(&mut rows.groups);
        if let Some(trial) = &layout.trial {
            groups.iter().try_for_each(|group| check_last_row(group, trial))?;
        }
        if layout.correct.is_some() {
            rows.coding.derive(&mut groups, layout.category.is_some())?;
        }
        let categories = rows.coding.settle(&groups, notes)?;
        let clock = Clock::new(&groups, &layout, options, notes)?;
        let named = !options.columns.trial.is_empty();
        let (labels, alone) = (&rows.coding.labels, groups.len() == 1);
        let order = Order { layout: &layout, blocks: &rows.blocks, labels, named, alone };

        let (mut subjects, mut reordered, mut restarted, mut untimed) = (vec![], 0, 0, 0);
        for (group, categories) in groups.into_iter().zip(categories) {
            let Some(categories) = categories else { continue };
            let restored = if named && layout.trial.is_none() { None } else { order.restore(&group)? };
            reordered += usize::from(restored.is_some());
            let counts_up = group.rows.iter().filter_map(|row| row.trial).is_sorted();
            restarted += usize::from(restored.is_none() && layout.blocks.is_empty() && !counts_up);
            let positions = restored.unwrap_or_else(|| (0..group.rows.len()).collect());
            let timed = !options.choices_only && group.rows.iter().any(|row| row.time().is_some());
            untimed += group.rows.iter().filter(|row| timed && row.response.is_some() && row.rt.is_none()).count();

            let labels = categories.iter().map(|&id| &labels[id].text);
            let dimensions = layout.stimulus.len();
            let mut subject = Subject::new(group.name, labels, dimensions).map_err(|error| error.to_string())?;
            subject.reserve(positions.len());
            for &position in &positions {
                let (row, stimulus) = (&group.rows[position], &group.stimuli[position * dimensions..][..dimensions]);
                let record = clock.record(row, &categories, timed, layout.feedback_correct.is_some())?;
                subject.push(stimulus, record).map_err(|error| Fault::at(row.at, error.to_string()))?;
            }
            for (((name, _), labels), cells) in layout.kept.iter().zip(&rows.kept).zip(&group.kept) {
                let cells = positions.iter().map(|&position| labels[cells[position]].text.clone());
                subject.set_column(name, cells.collect()).map_err(|error| error.to_string())?;
            }
            subjects.push(options.shaped(subject).map_err(|error| error.to_string())?);
        }
        notes.count(reordered, "subject", "put the rows of {} back in the order of their trial numbers");
        notes.count(restarted, "subject", "trial numbers restart for {}; took that for new blocks, not new people");
        notes.count(untimed, "response", "found no time for {}");
        Ok((subjects, layout.feedback_source()))
    }

    fn rows<'a>(&'a self, layout: &'a Layout, options: &ReadOptions, notes: &mut Notes) -> Checked<Rows<'a>> {
        let (mut rows, mut trials, mut others) = (Rows::new(layout, self.stem, options)?, self.earlier_trials, 0);
        let mut latest = [None; 2];
        self.table.for_each_line(|line| {
            if !rows.is_trial(line) {
                others += 1;
                return Ok(());
            }
            trials += 1;
            latest = [latest[1], Some(line.at)];
            limits::check(trials, limits::ALL_TRIALS, "trials in all").map_err(|cause| Fault::at(line.at, cause))?;
            if !self.is_workbook {
                self.table.check_width(line)?;
            }
            rows.push(line)
        })?;
        if rows.groups.is_empty() {
            return Err("there are no trials: no row has a stimulus or a category".to_owned().into());
        }
        if let [Some(previous), Some(last)] = latest {
            self.table.check_not_total(previous, last)?;
        }
        notes.count(self.table.titles, "row", "skipped {} above the table");
        notes.count(others, "row", "skipped {} with no stimulus and no category");
        rows.check_numbers(self.table.separator == b';').map(|()| rows)
    }
}

/// How a file's times are read.
struct Clock {
    responses: TimeUnit,
    deadlines: TimeUnit,
    deadline: Option<f64>,
}

impl Clock {
    fn new(groups: &[Group], layout: &Layout, options: &ReadOptions, notes: &mut Notes) -> Checked<Self> {
        if options.choices_only {
            return Ok(Self { responses: TimeUnit::Seconds, deadlines: TimeUnit::Seconds, deadline: None });
        }
        let responses = match (options.rt_unit, &layout.rt) {
            (None, Some(column)) => units::of_responses(groups, column, notes)?,
            (unit, _) => unit.unwrap_or(TimeUnit::Seconds),
        };
        let deadlines =
            layout.deadline.as_ref().map(|column| units::of_deadlines(groups, column, notes)).transpose()?;
        let deadline = if let Some(Deadline::Seconds(seconds)) = options.deadline { Some(seconds) } else { None };
        Ok(Self { responses, deadlines: deadlines.unwrap_or(TimeUnit::Seconds), deadline })
    }

    /// A row's record. `timed` is whether its subject has any response times, and `judged` whether feedback was only
    /// right or wrong.
    fn record(&self, row: &Row, categories: &[Id], timed: bool, judged: bool) -> Checked<Record> {
        let index = |id: Id| categories.iter().position(|&category| category == id);
        let time = row.time().filter(|_| timed).map(|time| self.responses.to_seconds(time));
        let deadline = row.deadline.map(|time| self.deadlines.to_seconds(time)).or(self.deadline);
        let outcome = match (row.answer().map(index), time, deadline) {
            (Some(Some(choice)), Some(time), _) => Outcome::Response { choice, time },
            (Some(Some(choice)), None, _) if !timed => Outcome::Choice(choice),
            // A response whose time was lost, and a stray key that came in time, are not time-outs.
            (Some(Some(_)), ..) | (.., None) => Outcome::Missing,
            (Some(None), Some(time), Some(deadline)) if time < deadline => Outcome::Missing,
            (.., Some(deadline)) if self.deadline > Some(LONGEST_DEADLINE) => {
                return Err(format!(
                    "a time-out after {deadline} seconds is not likely; --deadline takes seconds, not ms"
                )
                .into());
            }
            (.., Some(deadline)) => Outcome::TimedOut { deadline },
        };
        let category = row.category.and_then(index);
        let feedback = match (row.told_right, row.answer().and_then(index)) {
            _ if !row.feedback_shown => Feedback::None,
            (None, _) => category.filter(|_| !judged).map_or(Feedback::None, Feedback::Shown),
            (Some(true), Some(response)) => Feedback::Right(response),
            (Some(false), Some(response)) => Feedback::Wrong(response),
            (Some(_), None) => Feedback::Unjudged { falsely: false },
        };
        Ok(Record { category, feedback, deadline, ..Record::new(0, outcome) })
    }
}
