//! One pass over the table, which gathers each subject's rows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::bids;
use super::coding::Coding;
use super::columns::{Column, Layout};
use super::condition::Condition;
use super::group::{Group, Row};
use super::labels::{Labels, decoded, spelling};
use super::messages::{Checked, Fault, Notes, found, quoted};
use super::numbers::{Numbers, check_marks, flag, is_missing, may_be_missing, parse, spreadsheet_error};
use super::options::ReadOptions;
use super::signs::{Time, check_stimuli, check_totals};
use super::stimuli::Notation;
use super::table::{Line, Table};
use crate::data::input::Input;
use crate::data::limits::{self, Tally};

/// What all files share: their labels, so that a subject's sessions can be joined, and the room that they take.
pub struct Shared {
    pub coding: Coding,
    pub blocks: Labels,
    /// Those of each of [`ReadOptions::kept`].
    pub kept: Vec<Labels>,
    /// The [`spelling`] of each of the user's codes for a missing value.
    pub codes: Vec<String>,
    /// Each label in a condition, by the condition's flag and place: whether it stands alone, and whether a row has it.
    pub named: BTreeMap<(&'static str, usize, String), (bool, bool)>,
    /// The subjects of the trials that `--where` leaves out.
    pub unwanted: BTreeSet<String>,
    pub times: Vec<Time>,
    pub tally: Tally,
}

impl Shared {
    pub fn new(options: &ReadOptions) -> Checked<Self> {
        let labels = || Labels::new(Numbers::new("", options.decimal));
        let (kept, (named, unwanted, times, tally)) = (options.kept().map(|_| labels()).collect(), Default::default());
        let codes = options.missing.iter().map(|code| spelling(code.trim())).filter(|it| !it.is_empty()).collect();
        Ok(Self { coding: Coding::new(options)?, blocks: labels(), kept, codes, named, unwanted, times, tally })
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
    groups: Vec<Group>,
    positions: HashMap<String, usize>,
    stimulus: Vec<Numbers>,
    /// Those of the rt, the deadline and the trial.
    numbers: [Numbers; 3],
    /// For each of [`Layout::unread_accuracy`]: how often it says wrong, right and -1, and the rows where that is false.
    marks: Vec<[(usize, Vec<usize>); 3]>,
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
        let stimulus = layout.stimulus.iter().map(Some).map(reader).collect();
        let numbers = [&layout.rt, &layout.deadline, &layout.trial].map(|column| reader(column.as_ref()));
        let (marks, (groups, positions)) = (vec![Default::default(); layout.unread_accuracy.len()], Default::default());
        Self { layout, options, stem, notation, shared, groups, positions, stimulus, numbers, marks }
    }

    /// Each subject's rows in `table`, unless numbers could be read another way or a column of accuracy contradicts them.
    pub fn read(mut self, table: &Table, notes: &mut Notes) -> Checked<Vec<Group>> {
        let (mut unwanted, mut others, mut last) = (0, 0, [None, None]);
        for line in table.lines() {
            let line = line?;
            self.watch_conditions(&line);
            if !self.layout.wanted.iter().try_fold(true, |all, it| Checked::Ok(all && self.meets(&line, it)?))? {
                unwanted += 1;
                let name = self.name(&line).ok().filter(|_| self.is_trial(&line)).map(String::from);
                self.shared.unwanted.extend(name);
            } else if !self.is_trial(&line) {
                others += 1;
            } else {
                table.check_width(&line)?;
                self.push(&line).map_err(|fault| line.fault(fault.cause))?;
                self.count_codes(&line, notes);
                last = [last[1].take(), Some(line)];
            }
        }
        check_totals(&self.groups, &self.numbers[2].column, &last)?;
        notes.count(table.titles, "row", "skipped {} above the table");
        notes.count(unwanted, "row", "left out {} by --where");
        if unwanted == 0 && !self.layout.wanted.is_empty() {
            notes.add("every row meets --where, so none is left out");
        }
        notes.count(others, "row", "skipped {} with no stimulus and no category");

        let columns = self.stimulus.iter().chain(&self.numbers).chain(self.shared.kept.iter().map(|it| &it.numbers));
        check_marks(&Vec::from_iter(columns), table.separator == b';')?;
        self.check_accuracy()?;
        for (at, column) in self.stimulus.iter().enumerate().filter(|_| matches!(self.notation, Notation::Number)) {
            let cells = self.groups.iter().flat_map(|it| it.rows.iter().zip(it.stimuli.chunks(it.dimensions)));
            check_stimuli(cells.map(|(row, stimulus)| (row.at, stimulus[at])), column, self.options)?;
        }
        // Where every time is a code, none was recorded.
        let untimed = |group: &&mut Group| group.rows.iter().all(|row| row.rt.is_none_or(|rt| rt == 0.0));
        let groups = self.groups.iter_mut().filter(|_| !self.shared.codes.is_empty());
        groups.filter(untimed).flat_map(|group| &mut group.rows).for_each(|row| row.rt = None);
        Ok(self.groups)
    }

    fn is_coded(&self, line: &Line, column: &Column) -> bool {
        let (codes, cell) = (&self.shared.codes, || line.cell(column.index));
        !codes.is_empty() && codes.contains(&spelling(cell())) && !(column.is_flag && flag(cell()).is_some())
    }

    fn count_codes(&self, line: &Line, notes: &mut Notes) {
        let columns = self.layout.roles().into_iter().flat_map(|role| role.1).chain(self.layout.kept.iter().flatten());
        let coded = columns.filter(|it| self.is_coded(line, it)).map(|it| (&it.name, spelling(line.cell(it.index))));
        for (name, code) in BTreeSet::from_iter(coded) {
            notes.count(1, "cell", format!("took {{}} of {} in column {name} for missing", quoted(&code)));
        }
    }

    /// A cell, which is empty if it holds a code for a missing value.
    fn uncoded<'l>(&self, line: &'l Line, column: Option<&Column>) -> &'l str {
        column.filter(|column| !self.is_coded(line, column)).map_or("", |column| line.cell(column.index))
    }

    /// As [`Rows::uncoded`], for a cell whose value is needed.
    fn cell<'l>(&self, line: &'l Line, column: Option<&Column>) -> Checked<&'l str> {
        let cell = self.uncoded(line, column);
        match column.zip(spreadsheet_error(cell)) {
            Some((column, why)) => Err(line.fault(format!("{} in column {} {why}", quoted(cell), column.name))),
            None => Ok(cell),
        }
    }

    /// Whether a row meets a column's condition, or with none, says yes in it.
    fn meets(&self, line: &Line, column @ Column { index, name, condition, .. }: &Column) -> Checked<bool> {
        let (cell, written) = (self.cell(line, Some(column))?, line.cell(*index));
        let (holds, needed) = match condition {
            Some(condition) => (condition.holds(written, cell != written), "a number"),
            None => (flag(cell), "1 or 0 (or true or false, or for feedback a condition such as COLUMN=1)"),
        };
        holds.ok_or_else(|| line.fault(format!("column {name} needs {needed}, not {}", found(written))))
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
        self.watch_accuracy(line, &row);

        let stored = layout.kept.iter().map(Option::as_ref).chain(layout.blocks.iter().map(Some));
        for (index, column) in stored.enumerate() {
            let cell = self.cell(line, column)?;
            let labels = self.shared.kept.get_mut(index).unwrap_or(&mut self.shared.blocks);
            self.groups[subject].cells[index].push(labels.read(if is_missing(cell) { "" } else { cell }, at)?);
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
            column.as_ref().filter(|_| is_needed || !may_be_missing(cell)).map(|it| self.meets(line, it)).transpose()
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

    /// An entity of the file's name, if that is read as BIDS.
    fn bids(&self, key: &str) -> Option<&'a str> {
        bids::entity(self.stem, key).filter(|_| !self.options.whole_file_names)
    }

    /// The name of a row's subject.
    fn name<'l>(&'l self, line: &'l Line) -> Checked<&'l str> {
        let Some(column) = &self.layout.subject else { return Ok(self.bids("sub-").unwrap_or(self.stem)) };
        let cell = self.cell(line, Some(column))?;
        // `NA` and `Nan` may be people.
        if cell.is_empty() || is_missing(cell) && !cell.chars().all(char::is_alphabetic) {
            let found = if cell.is_empty() { "empty".into() } else { quoted(cell) };
            return Err(format!("column {} is {found}; name the subject on every trial's row", column.name).into());
        }
        decoded(cell, line.at)
    }

    /// The place of a row's subject among the groups.
    fn subject(&mut self, line: &Line, dimensions: usize) -> Checked<usize> {
        let (layout, name) = (self.layout, self.name(line)?);
        if let Some(&position) = self.positions.get(name) {
            return Ok(position);
        }
        let name = name.to_owned();
        limits::check(self.groups.len() + 1, limits::SUBJECTS, "subjects")?;
        self.shared.tally.add_subject(layout.shown.len())?;
        self.positions.insert(name.clone(), self.groups.len());
        let shown = layout.shown.iter().map(|(at, name, has_role)| (name.clone(), (!has_role).then(|| line.cell(*at))));
        self.groups.push(Group {
            name,
            is_identified: layout.subject.is_some() || self.bids("sub-").is_some(),
            task: self.bids("task-").map(String::from),
            dimensions,
            cells: vec![vec![]; layout.kept.len() + layout.blocks.len()],
            session_columns: layout.sessions,
            has_kept: layout.kept.iter().map(Option::is_some).collect(),
            input: Input::new(shown, self.options.keep_all),
            ..Group::default()
        });
        Ok(self.groups.len() - 1)
    }

    /// Marks the labels in conditions that a row has.
    fn watch_conditions(&mut self, line: &Line) {
        let Layout { feedback_shown: shown, feedback_correct: told, wanted, .. } = self.layout;
        let flags = ["feedback-shown", "feedback-correct", "where"];
        for (flag, columns) in flags.into_iter().zip([shown.as_slice(), told.as_slice(), wanted]) {
            for (place, Column { index, condition, .. }) in columns.iter().enumerate() {
                let Some(Condition::Among(labels, _)) = condition else { continue };
                for label in labels.iter().filter(|label| !label.is_empty()) {
                    let (_, met) =
                        self.shared.named.entry((flag, place, label.clone())).or_insert((labels.len() == 1, false));
                    *met = *met || *label == spelling(line.cell(*index));
                }
            }
        }
    }

    /// Counts what a row says in the columns that may hold accuracy.
    fn watch_accuracy(&mut self, line: &Line, row: &Row) {
        if row.category.is_some() && row.feedback_shown && self.shared.coding.is_choice(row.answer()) {
            for (cell, marks) in self.layout.unread_accuracy.iter().map(|it| line.cell(it.index)).zip(&mut self.marks) {
                let is_negative = || (parse(cell) == Some(-1.0)).then_some(2);
                let Some(said) = flag(cell).map(usize::from).or_else(is_negative) else { continue };
                marks[said].0 += 1;
                marks[said].1.extend(((said == 1) == row.is_error()).then_some(line.at));
            }
        }
    }

    fn check_accuracy(&self) -> Checked {
        for (Column { name, .. }, [wrong, right, negative]) in self.layout.unread_accuracy.iter().zip(&self.marks) {
            // Beside 0 and 1, -1 is a code for something else.
            let wrong = if wrong.0 > 0 { wrong } else { negative };
            let false_at = [&wrong.1[..], &right.1].concat();
            if wrong.0.min(right.0) > 0 && false_at.len() > ((wrong.0 + right.0) / 100).max(1) {
                let cause = format!(
                    "column {name} contradicts the category and the response on {} trials; if it is the feedback that \
                     was given, pass it to --feedback-correct, or else pass --correct none",
                    false_at.len()
                );
                return Err(Fault { at: false_at.into_iter().min(), cause });
            }
        }
        Ok(())
    }
}
