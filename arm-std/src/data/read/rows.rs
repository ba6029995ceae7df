//! One pass over the table, which gathers each subject's rows.

use std::collections::{BTreeMap, HashMap};

use super::coding::Coding;
use super::columns::{Column, Flag, Layout};
use super::condition::Condition;
use super::group::{Group, Row};
use super::labels::{Labels, decoded};
use super::messages::{Checked, Fault, quoted};
use super::numbers::{Numbers, check_marks, flag, is_missing, may_be_missing, spreadsheet_error};
use super::options::ReadOptions;
use super::sessions::bids_subject;
use super::stimuli::Notation;
use super::table::Line;
use crate::data::input::Input;
use crate::data::limits;

/// The labels of all files, so that a subject's sessions can be joined.
pub struct Vocabulary {
    pub coding: Coding,
    pub blocks: Labels,
    /// Those of each of [`ReadOptions::kept`].
    pub kept: Vec<Labels>,
    /// For each flag with a condition on labels, whether any row has had one of them.
    pub labels_met: BTreeMap<&'static str, bool>,
}

impl Vocabulary {
    pub fn new(options: &ReadOptions) -> Checked<Self> {
        let labels = || Labels::new(Numbers::new("", options.decimal));
        let kept = options.kept().map(|_| labels()).collect();
        Ok(Self { coding: Coding::new(options)?, blocks: labels(), kept, labels_met: BTreeMap::new() })
    }
}

/// The rows so far, and the readers of their columns.
pub struct Rows<'a> {
    layout: &'a Layout,
    /// The file's name, without its extension.
    stem: &'a str,
    notation: Notation<'a>,
    vocabulary: &'a mut Vocabulary,
    /// What the user's codes for a missing value meet.
    codes: Option<Condition>,
    keeps_all: bool,
    groups: Vec<Group>,
    positions: HashMap<String, usize>,
    /// The group of the last row, which is most often that of the next.
    current: usize,
    stimulus: Vec<Numbers>,
    rt: Numbers,
    deadline: Numbers,
    trial: Numbers,
    /// For each of [`Layout::unread_accuracy`]: how often it says wrong and right, and the rows on which that is false.
    marks: Vec<([usize; 2], Vec<usize>)>,
}

impl<'a> Rows<'a> {
    pub fn new(
        layout: &'a Layout,
        stem: &'a str,
        notation: Notation<'a>,
        vocabulary: &'a mut Vocabulary,
        options: &ReadOptions,
    ) -> Self {
        let numbers = |column: Option<&Column>| Numbers::new(column.map_or("", |column| &column.name), options.decimal);
        vocabulary.coding.turn_to(layout);
        vocabulary
            .kept
            .iter_mut()
            .zip(&layout.kept)
            .for_each(|(labels, column)| labels.turn_to(numbers(column.as_ref())));
        Self {
            layout,
            stem,
            notation,
            vocabulary,
            codes: (!options.missing.is_empty())
                .then(|| Condition::among(options.missing.iter().map(String::as_str), true)),
            keeps_all: options.keep_all,
            groups: vec![],
            positions: HashMap::new(),
            current: 0,
            stimulus: layout.stimulus.iter().map(Some).map(numbers).collect(),
            rt: numbers(layout.rt.as_ref()),
            deadline: numbers(layout.deadline.as_ref()),
            trial: numbers(layout.trial.as_ref()),
            marks: vec![Default::default(); layout.unread_accuracy.len()],
        }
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
            Some((column, why)) => Err(Fault::at(line.at, format!("{} in column {} {why}", quoted(cell), column.name))),
            None => Ok(cell),
        }
    }

    /// Whether a row meets every condition of `--where`. A missing value is neither above nor below a number.
    pub fn is_wanted(&self, line: &Line) -> Checked<bool> {
        for (column, condition) in &self.layout.wanted {
            let cell = self.cell(line, Some(column))?;
            let holds = match condition {
                // A code can be named as itself, or as an empty cell.
                Condition::Among(_, wanted) => {
                    [cell, line.cell(column.index)].iter().any(|cell| condition.holds(cell) == Some(*wanted)) == *wanted
                }
                Condition::Beyond(..) => !may_be_missing(cell) && meets(cell, line, column, Some(condition))?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a row has a stimulus or a category.
    pub fn is_trial(&self, line: &Line) -> bool {
        let has = |column: &Option<Column>| !may_be_missing(self.uncoded(line, column.as_ref()));
        let is_stimulus = |column: &Column| {
            let (cell, answered) = (line.cell(column.index), has(&self.layout.response));
            spreadsheet_error(cell).is_some()
                || self.notation.recognises(cell, answered)
                    && (answered || !self.uncoded(line, Some(column)).is_empty())
        };
        has(&self.layout.category) || self.layout.stimulus.iter().any(is_stimulus)
    }

    pub fn push(&mut self, line: &Line) -> Checked {
        let (layout, at) = (self.layout, line.at);
        let mut stimulus = Vec::with_capacity(layout.stimulus.len());
        for (index, column) in layout.stimulus.iter().enumerate() {
            let cell = self.cell(line, Some(column))?;
            self.notation.read(cell, at, column, &mut self.stimulus[index], &mut stimulus)?;
        }
        if let Some(first) = self.groups.first().filter(|group| group.dimensions != stimulus.len()) {
            let (found, name, expected) = (stimulus.len(), &layout.stimulus[0].name, first.dimensions);
            let cure = "if a spreadsheet dropped leading zeros, save the column as text";
            return Err(Fault::at(
                at,
                format!("the digits in column {name} number {found} here and {expected} above; {cure}"),
            ));
        }
        self.turn_to_subject(line, stimulus.len())?;
        let row = self.row(line)?;
        for (name, flag) in [("feedback-shown", &layout.feedback_shown), ("feedback-correct", &layout.feedback_correct)]
        {
            if let Some(Flag { column, condition: Some(condition @ Condition::Among(_, wanted)) }) = flag {
                let is_met = condition.holds(self.uncoded(line, Some(column))) == Some(*wanted);
                *self.vocabulary.labels_met.entry(name).or_default() |= is_met;
            }
        }

        if row.category.is_some() && row.feedback_shown && self.vocabulary.coding.is_choice(row.answer()) {
            for (column, (said, false_at)) in layout.unread_accuracy.iter().zip(&mut self.marks) {
                let Some(right) = flag(line.cell(column.index)) else { continue };
                said[usize::from(right)] += 1;
                false_at.extend((right == row.is_error()).then_some(at));
            }
        }
        let tidy = |cell| if is_missing(cell) { "" } else { cell };
        for (index, column) in layout.blocks.iter().enumerate() {
            let cell = tidy(self.cell(line, Some(column))?);
            self.groups[self.current].blocks[index].push(self.vocabulary.blocks.read(cell, at)?);
        }
        for (index, column) in layout.kept.iter().enumerate() {
            let cell = tidy(self.cell(line, column.as_ref())?);
            self.groups[self.current].kept[index].push(self.vocabulary.kept[index].read(cell, at)?);
        }
        let group = &mut self.groups[self.current];
        group.stimuli.extend(stimulus);
        group.rows.push(row);
        group.input.push(|position| line.cell(layout.shown[position].0));
        limits::check(group.rows.len(), limits::TRIALS, "trials of one subject").map_err(|cause| Fault::at(at, cause))
    }

    fn row(&mut self, line: &Line) -> Checked<Row> {
        let (layout, at) = (self.layout, line.at);
        let [category, response, rt, deadline, trial] =
            [&layout.category, &layout.response, &layout.rt, &layout.deadline, &layout.trial]
                .map(|column| self.cell(line, column.as_ref()));
        let (category, rt) = (self.vocabulary.coding.category(category?, at)?, rt?);
        let read = |flag: &Option<Flag>, is_needed: bool| -> Checked<Option<bool>> {
            let Some(Flag { column, condition }) = flag else { return Ok(None) };
            let cell = self.cell(line, Some(column))?;
            (is_needed || !may_be_missing(cell)).then(|| meets(cell, line, column, condition.as_ref())).transpose()
        };
        let (correct, told_right) = (read(&layout.correct, false)?, read(&layout.feedback_correct, false)?);
        // Where there is nothing to show, the flag may be left empty.
        let shown = read(&layout.feedback_shown, category.is_some() || correct.is_some())?;
        let deadline = self.deadline.optional(deadline?, at)?;
        if deadline.is_some_and(|deadline| deadline <= 0.0) {
            let cause = format!("column {} needs a time above 0; leave it empty for no deadline", self.deadline.column);
            return Err(Fault::at(at, cause));
        }
        // A code in place of a time says that no response came, as a time of 0 does.
        let is_coded = layout.rt.as_ref().is_some_and(|column| line.cell(column.index) != rt);
        Ok(Row {
            at,
            category,
            response: self.vocabulary.coding.response(response?, at)?,
            correct,
            feedback_shown: shown != Some(false) && (told_right.is_some() || layout.feedback_correct.is_none()),
            told_right,
            rt: if is_coded { Some(0.0) } else { self.rt.optional(rt, at)? },
            deadline,
            trial: self.trial.read(trial?, at),
        })
    }

    fn turn_to_subject(&mut self, line: &Line, dimensions: usize) -> Checked {
        let name = match (&self.layout.subject, self.cell(line, self.layout.subject.as_ref())?) {
            (None, _) => bids_subject(self.stem).unwrap_or(self.stem),
            // `NA` and `Nan` may be people.
            (Some(column), cell) if cell.is_empty() || is_missing(cell) && !cell.chars().all(char::is_alphabetic) => {
                let found = if cell.is_empty() { "empty".into() } else { quoted(cell) };
                let cause = format!("column {} is {found}; name the subject on every trial's row", column.name);
                return Err(Fault::at(line.at, cause));
            }
            (_, cell) => decoded(cell, line.at)?,
        };
        if self.groups.get(self.current).is_some_and(|group| group.name == name) {
            return Ok(());
        }
        self.current = self.positions.get(name).copied().unwrap_or(self.groups.len());
        if self.current == self.groups.len() {
            limits::check(self.current + 1, limits::SUBJECTS, "subjects").map_err(|cause| Fault::at(line.at, cause))?;
            self.positions.insert(name.to_owned(), self.current);
            let shown = self.layout.shown.iter();
            let shown = shown.map(|(index, name, has_role)| (name.clone(), (!has_role).then(|| line.cell(*index))));
            self.groups.push(Group {
                input: Input::new(shown, self.keeps_all),
                name: name.to_owned(),
                is_identified: self.layout.subject.is_some() || bids_subject(self.stem).is_some(),
                dimensions,
                blocks: vec![vec![]; self.layout.blocks.len()],
                kept: vec![vec![]; self.layout.kept.len()],
                has_kept: self.layout.kept.iter().map(Option::is_some).collect(),
                ..Group::default()
            });
        }
        Ok(())
    }

    /// The subjects' rows, unless numbers could have been read another way or a column of accuracy contradicts them.
    pub fn finish(mut self, semicolons: bool) -> Checked<Vec<Group>> {
        let kept = self.vocabulary.kept.iter().map(|labels| &labels.numbers);
        let columns = self.stimulus.iter().chain([&self.rt, &self.deadline, &self.trial]).chain(kept);
        check_marks(&columns.collect::<Vec<_>>(), semicolons)?;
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
        // Where every time is a code, none was recorded.
        let untimed =
            |group: &&mut Group| self.codes.is_some() && group.rows.iter().all(|row| row.rt.is_none_or(|rt| rt == 0.0));
        self.groups.iter_mut().filter(untimed).flat_map(|group| &mut group.rows).for_each(|row| row.rt = None);
        Ok(self.groups)
    }
}

/// Whether a cell of `line` meets a condition, or with none, says yes.
fn meets(cell: &str, line: &Line, column: &Column, condition: Option<&Condition>) -> Checked<bool> {
    condition.map_or_else(|| flag(cell), |condition| condition.holds(cell)).ok_or_else(|| {
        let found = if cell.is_empty() { "an empty cell".into() } else { quoted(cell) };
        let needed = if condition.is_some() { "a number" } else { "1 or 0 (or true or false)" };
        Fault::at(line.at, format!("column {} needs {needed}, not {found}", column.name))
    })
}
