//! One pass over the table, which gathers each subject's rows.

use std::collections::{BTreeMap, HashMap};

use super::coding::Coding;
use super::columns::{Column, Layout};
use super::condition::Condition;
use super::group::{Group, Row};
use super::labels::{Labels, decoded};
use super::messages::{Checked, Fault, Notes, found, quoted};
use super::numbers::{Numbers, check_marks, flag, is_missing, may_be_missing, spreadsheet_error};
use super::options::ReadOptions;
use super::sessions::bids_subject;
use super::stimuli::Notation;
use super::table::{Line, Table, check_not_total};
use crate::data::input::Input;
use crate::data::limits::{self, Tally};

/// What all files share: their labels, so that a subject's sessions can be joined, and the room that they take.
pub struct Shared {
    pub coding: Coding,
    pub blocks: Labels,
    /// Those of each of [`ReadOptions::kept`].
    pub kept: Vec<Labels>,
    /// For each flag with a condition on labels, whether any row has had one of them.
    pub labels_met: BTreeMap<&'static str, bool>,
    pub tally: Tally,
}

impl Shared {
    pub fn new(options: &ReadOptions) -> Checked<Self> {
        let labels = || Labels::new(Numbers::new("", options.decimal));
        let (kept, (labels_met, tally)) = (options.kept().map(|_| labels()).collect(), Default::default());
        Ok(Self { coding: Coding::new(options)?, blocks: labels(), kept, labels_met, tally })
    }
}

/// The rows so far, and the readers of their columns.
pub struct Rows<'a> {
    layout: &'a Layout,
    options: &'a ReadOptions,
    /// The file's name, without its extension.
    stem: &'a str,
    notation: Notation<'a>,
    shared: &'a mut Shared,
    /// What the user's codes for a missing value meet.
    codes: Option<Condition>,
    groups: Vec<Group>,
    positions: HashMap<String, usize>,
    stimulus: Vec<Numbers>,
    /// Those of the rt, the deadline and the trial.
    numbers: [Numbers; 3],
    /// For each of [`Layout::unread_accuracy`]: how often it says wrong and right, and the rows on which that is false.
    marks: Vec<([usize; 2], Vec<usize>)>,
}

impl<'a> Rows<'a> {
    pub fn new(
        layout: &'a Layout,
        stem: &'a str,
        notation: Notation<'a>,
        shared: &'a mut Shared,
        options: &'a ReadOptions,
    ) -> Self {
        let reader = |column: Option<&Column>| Numbers::new(column.map_or("", |column| &column.name), options.decimal);
        shared.coding.turn_to(layout);
        shared.kept.iter_mut().zip(&layout.kept).for_each(|(labels, column)| labels.turn_to(reader(column.as_ref())));
        let codes =
            (!options.missing.is_empty()).then(|| Condition::among(options.missing.iter().map(|it| &**it), true));
        let stimulus = layout.stimulus.iter().map(Some).map(reader).collect();
        let numbers = [&layout.rt, &layout.deadline, &layout.trial].map(|column| reader(column.as_ref()));
        let (marks, (groups, positions)) = (vec![Default::default(); layout.unread_accuracy.len()], Default::default());
        Self { layout, options, stem, notation, shared, codes, groups, positions, stimulus, numbers, marks }
    }

    /// Each subject's rows in `table`, unless numbers could be read another way or a column of accuracy contradicts them.
    pub fn read(mut self, table: &Table, notes: &mut Notes) -> Checked<Vec<Group>> {
        let (mut unwanted, mut others, mut previous, mut last) = (0, 0, None, None);
        for line in table.lines() {
            let line = line?;
            if !self.is_wanted(&line)? {
                unwanted += 1;
            } else if !self.is_trial(&line) {
                others += 1;
            } else {
                table.check_width(&line)?;
                self.push(&line).map_err(|fault| line.fault(fault.cause))?;
                previous = last.replace(line);
            }
        }
        previous.zip(last).map_or(Ok(()), |(previous, last)| check_not_total(&previous, &last))?;
        notes.count(table.titles, "row", "skipped {} above the table");
        notes.count(unwanted, "row", "left out {} by --where");
        if unwanted == 0 && !self.layout.wanted.is_empty() {
            notes.add("every row meets --where, so none is left out");
        }
        notes.count(others, "row", "skipped {} with no stimulus and no category");

        let columns = self.stimulus.iter().chain(&self.numbers).chain(self.shared.kept.iter().map(|it| &it.numbers));
        check_marks(&Vec::from_iter(columns), table.separator == b';')?;
        self.check_accuracy()?;
        // Where every time is a code, none was recorded.
        let untimed =
            |group: &&mut Group| self.codes.is_some() && group.rows.iter().all(|row| row.rt.is_none_or(|rt| rt == 0.0));
        self.groups.iter_mut().filter(untimed).flat_map(|group| &mut group.rows).for_each(|row| row.rt = None);
        Ok(self.groups)
    }

    /// A cell, which is empty if it holds a code for a missing value.
    fn uncoded<'l>(&self, line: &'l Line, column: Option<&Column>) -> &'l str {
        let cell = column.map_or("", |column| line.cell(column.index));
        if self.codes.as_ref().is_some_and(|codes| codes.holds(cell) == Some(true)) { "" } else { cell }
    }

    /// As [`Rows::uncoded`], for a cell whose value is needed.
    fn cell<'l>(&self, line: &'l Line, column: Option<&Column>) -> Checked<&'l str> {
        let cell = self.uncoded(line, column);
        match column.zip(spreadsheet_error(cell)) {
            Some((column, why)) => Err(line.fault(format!("{} in column {} {why}", quoted(cell), column.name))),
            None => Ok(cell),
        }
    }

    /// Whether a row meets every condition of `--where`. A missing value is neither above nor below a number.
    fn is_wanted(&self, line: &Line) -> Checked<bool> {
        for column in &self.layout.wanted {
            let holds = match (&column.condition, self.cell(line, Some(column))?) {
                // A code can be named as itself, or as an empty cell.
                (Some(condition @ Condition::Among(_, wanted)), cell) => {
                    [cell, line.cell(column.index)].iter().any(|cell| condition.holds(cell) == Some(*wanted)) == *wanted
                }
                (_, cell) => !may_be_missing(cell) && meets(cell, line, column)?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a row has a stimulus or a category.
    fn is_trial(&self, line: &Line) -> bool {
        let has = |column: &Option<Column>| !may_be_missing(self.uncoded(line, column.as_ref()));
        let is_stimulus = |column: &Column| {
            let (cell, answered) = (line.cell(column.index), has(&self.layout.response));
            spreadsheet_error(cell).is_some()
                || self.notation.recognises(cell, answered)
                    && (answered || !self.uncoded(line, Some(column)).is_empty())
        };
        has(&self.layout.category) || self.layout.stimulus.iter().any(is_stimulus)
    }

    /// Adds a trial. Any fault is that of its line.
    fn push(&mut self, line: &Line) -> Checked {
        let (layout, at) = (self.layout, line.at);
        let mut stimulus = Vec::with_capacity(layout.stimulus.len());
        for (index, column) in layout.stimulus.iter().enumerate() {
            self.notation.read(self.cell(line, Some(column))?, at, &mut self.stimulus[index], &mut stimulus)?;
        }
        if let Some(first) = self.groups.first().filter(|group| group.dimensions != stimulus.len()) {
            let (found, name, expected) = (stimulus.len(), &layout.stimulus[0].name, first.dimensions);
            let cure = "if a spreadsheet dropped leading zeros, save the column as text";
            return Err(format!("the digits in column {name} number {found} here and {expected} above; {cure}").into());
        }
        let (subject, row) = (self.subject(line, stimulus.len())?, self.row(line)?);
        self.watch(line, &row);

        let tidy = |cell| if is_missing(cell) { "" } else { cell };
        for (index, column) in layout.blocks.iter().enumerate() {
            let cell = tidy(self.cell(line, Some(column))?);
            self.groups[subject].blocks[index].push(self.shared.blocks.read(cell, at)?);
        }
        for (index, column) in layout.kept.iter().enumerate() {
            let cell = tidy(self.cell(line, column.as_ref())?);
            self.groups[subject].kept[index].push(self.shared.kept[index].read(cell, at)?);
        }
        let cells = layout.kept.iter().flatten().count() + if self.options.keep_all { layout.shown.len() } else { 0 };
        self.shared.tally.add_trial(stimulus.len(), cells)?;
        let group = &mut self.groups[subject];
        group.stimuli.extend(stimulus);
        group.rows.push(row);
        group.input.push(|position| line.cell(layout.shown[position].0));
        Ok(limits::check(group.rows.len(), limits::TRIALS, "trials of one subject")?)
    }

    fn row(&mut self, line: &Line) -> Checked<Row> {
        let (layout, at) = (self.layout, line.at);
        let [category, response, rt, deadline, trial] =
            [&layout.category, &layout.response, &layout.rt, &layout.deadline, &layout.trial]
                .map(|column| self.cell(line, column.as_ref()));
        let (category, rt) = (self.shared.coding.category(category?, at)?, rt?);
        let read = |column: &Option<Column>, is_needed: bool| -> Checked<Option<bool>> {
            let cell = self.cell(line, column.as_ref())?;
            column.as_ref().filter(|_| is_needed || !may_be_missing(cell)).map(|it| meets(cell, line, it)).transpose()
        };
        let (correct, told_right) = (read(&layout.correct, false)?, read(&layout.feedback_correct, false)?);
        // Where there is nothing to show, the flag may be left empty.
        let shown = read(&layout.feedback_shown, category.is_some() || correct.is_some())?;
        let feedback_shown = shown != Some(false) && (told_right.is_some() || layout.feedback_correct.is_none());

        let [times, deadlines, trials] = &mut self.numbers;
        let deadline = deadlines.optional(deadline?, at)?;
        if deadline.is_some_and(|deadline| deadline <= 0.0) {
            return Err(
                format!("column {} needs a time above 0; leave it empty for no deadline", deadlines.column).into()
            );
        }
        // A code in place of a time says that no response came, as a time of 0 does.
        let is_coded = layout.rt.as_ref().is_some_and(|column| line.cell(column.index) != rt);
        let response = self.shared.coding.response(response?, at)?;
        let (rt, trial) = (if is_coded { Some(0.0) } else { times.optional(rt, at)? }, trials.read(trial?, at));
        Ok(Row { at, category, response, correct, feedback_shown, told_right, rt, deadline, trial })
    }

    /// The place of a row's subject among the groups.
    fn subject(&mut self, line: &Line, dimensions: usize) -> Checked<usize> {
        let (layout, bids) = (self.layout, bids_subject(self.stem).filter(|_| !self.options.whole_file_names));
        let name = match (&layout.subject, self.cell(line, layout.subject.as_ref())?) {
            (None, _) => bids.unwrap_or(self.stem),
            // `NA` and `Nan` may be people.
            (Some(Column { name, .. }), cell)
                if cell.is_empty() || is_missing(cell) && !cell.chars().all(char::is_alphabetic) =>
            {
                let found = if cell.is_empty() { "empty".into() } else { quoted(cell) };
                return Err(format!("column {name} is {found}; name the subject on every trial's row").into());
            }
            (_, cell) => decoded(cell, line.at)?,
        };
        if let Some(&position) = self.positions.get(name) {
            return Ok(position);
        }
        limits::check(self.groups.len() + 1, limits::SUBJECTS, "subjects")?;
        self.shared.tally.add_subject(layout.shown.len())?;
        self.positions.insert(name.to_owned(), self.groups.len());
        let shown = layout.shown.iter().map(|(at, name, has_role)| (name.clone(), (!has_role).then(|| line.cell(*at))));
        self.groups.push(Group {
            name: name.to_owned(),
            is_identified: layout.subject.is_some() || bids.is_some(),
            dimensions,
            blocks: vec![vec![]; layout.blocks.len()],
            kept: vec![vec![]; layout.kept.len()],
            has_kept: layout.kept.iter().map(Option::is_some).collect(),
            input: Input::new(shown, self.options.keep_all),
            ..Group::default()
        });
        Ok(self.groups.len() - 1)
    }

    /// Counts what a row shows of the feedback flags' conditions, and of the columns that may hold accuracy.
    fn watch(&mut self, line: &Line, row: &Row) {
        let Layout { feedback_shown, feedback_correct, unread_accuracy, .. } = self.layout;
        for (name, column) in [("feedback-shown", feedback_shown), ("feedback-correct", feedback_correct)] {
            if let Some(Column { condition: Some(condition @ Condition::Among(_, wanted)), .. }) = column {
                let is_met = condition.holds(self.uncoded(line, column.as_ref())) == Some(*wanted);
                *self.shared.labels_met.entry(name).or_default() |= is_met;
            }
        }
        if row.category.is_some() && row.feedback_shown && self.shared.coding.is_choice(row.answer()) {
            for (column, (said, false_at)) in unread_accuracy.iter().zip(&mut self.marks) {
                let Some(right) = flag(line.cell(column.index)) else { continue };
                said[usize::from(right)] += 1;
                false_at.extend((right == row.is_error()).then_some(line.at));
            }
        }
    }

    fn check_accuracy(&self) -> Checked {
        for (Column { name, .. }, ([wrong, right], false_at)) in self.layout.unread_accuracy.iter().zip(&self.marks) {
            if *wrong.min(right) > 0 && false_at.len() > ((wrong + right) / 100).max(1) {
                let cause = format!(
                    "column {name} contradicts the category and the response on {} trials; if it is the feedback that \
                     was given, pass it to --feedback-correct, or else pass --correct none",
                    false_at.len()
                );
                return Err(Fault::at(false_at[0], cause));
            }
        }
        Ok(())
    }
}

/// Whether a cell of `line` meets its column's condition, or with none, says yes.
fn meets(cell: &str, line: &Line, Column { name, condition, .. }: &Column) -> Checked<bool> {
    let needed = if condition.is_some() { "a number" } else { "1 or 0 (or true or false)" };
    let holds = condition.as_ref().map_or_else(|| flag(cell), |condition| condition.holds(cell));
    holds.ok_or_else(|| line.fault(format!("column {name} needs {needed}, not {}", found(cell))))
}
