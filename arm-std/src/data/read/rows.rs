//! One pass over the table, which gathers each subject's rows.

use std::collections::HashMap;

use super::coding::Coding;
use super::columns::{Column, Flag, Layout};
use super::group::{Group, Row};
use super::labels::{Labels, decoded};
use super::messages::{Checked, Fault, quoted};
use super::numbers::{Numbers, check_marks, flag, is_missing, is_number, may_be_missing};
use super::options::ReadOptions;
use super::table::Line;
use crate::data::limits;

/// The rows so far, and the readers of their columns.
pub struct Rows<'a> {
    layout: &'a Layout,
    /// The subject of a file with no subject column.
    sole_subject: &'a str,
    pub groups: Vec<Group>,
    positions: HashMap<String, usize>,
    /// The group of the last row, which is most often that of the next.
    current: usize,
    pub coding: Coding,
    pub blocks: Vec<Labels>,
    pub kept: Vec<Labels>,
    stimulus: Vec<Numbers>,
    rt: Numbers,
    deadline: Numbers,
    trial: Numbers,
}

impl<'a> Rows<'a> {
    pub fn new(layout: &'a Layout, sole_subject: &'a str, options: &ReadOptions) -> Checked<Self> {
        let numbers = |column: Option<&Column>| Numbers::new(column.map_or("", |column| &column.name), options.decimal);
        Ok(Self {
            layout,
            sole_subject,
            groups: vec![],
            positions: HashMap::new(),
            current: 0,
            coding: Coding::new(layout, options)?,
            blocks: layout.blocks.iter().map(|column| Labels::new(numbers(Some(column)))).collect(),
            kept: layout.kept.iter().map(|(_, column)| Labels::new(numbers(Some(column)))).collect(),
            stimulus: layout.stimulus.iter().map(Some).map(numbers).collect(),
            rt: numbers(layout.rt.as_ref()),
            deadline: numbers(layout.deadline.as_ref()),
            trial: numbers(layout.trial.as_ref()),
        })
    }

    /// Whether a row has a stimulus or a category. Words in place of a stimulus are taken for instructions, unless
    /// they have a digit and a response: that may be a mistyped trial.
    pub fn is_trial(&self, line: &Line) -> bool {
        let has = |column: &Option<Column>| !may_be_missing(cell(line, column));
        let is_stimulus = |column: &Column| {
            let cell = line.cell(column.index);
            is_number(cell) || has(&self.layout.response) && cell.bytes().any(|byte| byte.is_ascii_digit())
        };
        has(&self.layout.category) || self.layout.stimulus.iter().any(is_stimulus)
    }

    pub fn push(&mut self, line: &Line) -> Checked {
        let (layout, at) = (self.layout, line.at);
        self.turn_to_subject(line)?;
        let group = &mut self.groups[self.current];
        for (column, numbers) in layout.stimulus.iter().zip(&mut self.stimulus) {
            group.stimuli.push(numbers.require(line.cell(column.index), at)?);
        }
        let category = self.coding.category(cell(line, &layout.category), at)?;
        let [correct, shown, told_right] =
            [&layout.correct, &layout.feedback_shown, &layout.feedback_correct].map(|flag| {
                flag.as_ref()
                    .filter(|flag| !may_be_missing(line.cell(flag.column.index)))
                    .map(|flag| yes_or_no(line, flag))
                    .transpose()
            });
        let (correct, told_right) = (correct?, told_right?);
        let feedback_shown = match (shown?, &layout.feedback_shown) {
            (Some(shown), _) => shown,
            // Where there is nothing to show, the flag may be left empty.
            (None, Some(flag)) if category.is_some() || correct.is_some() => yes_or_no(line, flag)?,
            (None, _) => true,
        };
        let deadline = self.deadline.optional(cell(line, &layout.deadline), at)?;
        if deadline.is_some_and(|deadline| deadline <= 0.0) {
            let cause = format!("column {} needs a time above 0; leave it empty for no deadline", self.deadline.column);
            return Err(Fault::at(at, cause));
        }
        group.rows.push(Row {
            at,
            category,
            response: self.coding.response(cell(line, &layout.response), at)?,
            correct,
            feedback_shown,
            told_right,
            rt: self.rt.optional(cell(line, &layout.rt), at)?,
            deadline,
            trial: self.trial.read(cell(line, &layout.trial), at),
        });
        let columns = layout.blocks.iter().chain(layout.kept.iter().map(|(_, column)| column));
        let stores = self.blocks.iter_mut().zip(&mut group.blocks).chain(self.kept.iter_mut().zip(&mut group.kept));
        for (column, (labels, cells)) in columns.zip(stores) {
            cells.push(labels.read(Some(line.cell(column.index)).filter(|cell| !is_missing(cell)).unwrap_or(""), at)?);
        }
        limits::check(group.rows.len(), limits::TRIALS, "trials of one subject").map_err(|cause| Fault::at(at, cause))
    }

    fn turn_to_subject(&mut self, line: &Line) -> Checked {
        let name = match &self.layout.subject {
            None => self.sole_subject,
            Some(column) if line.cell(column.index).is_empty() => {
                let cause = format!("column {} is empty; name the subject on every trial's row", column.name);
                return Err(Fault::at(line.at, cause));
            }
            Some(column) => decoded(line.cell(column.index), line.at)?,
        };
        if self.groups.get(self.current).is_some_and(|group| group.name == name) {
            return Ok(());
        }
        self.current = self.positions.get(name).copied().unwrap_or(self.groups.len());
        if self.current == self.groups.len() {
            limits::check(self.current + 1, limits::SUBJECTS, "subjects").map_err(|cause| Fault::at(line.at, cause))?;
            self.positions.insert(name.to_owned(), self.current);
            let (blocks, kept) = (vec![vec![]; self.blocks.len()], vec![vec![]; self.kept.len()]);
            self.groups.push(Group { name: name.to_owned(), rows: vec![], stimuli: vec![], blocks, kept });
        }
        Ok(())
    }

    /// Refuses numbers that could have been read another way.
    pub fn check_numbers(&self, semicolons: bool) -> Checked {
        let kept = self.kept.iter().map(|labels| &labels.numbers);
        let columns = self.stimulus.iter().chain([&self.rt, &self.deadline, &self.trial]).chain(kept);
        check_marks(&columns.collect::<Vec<_>>(), semicolons)
    }
}

fn cell<'a>(line: &'a Line, column: &Option<Column>) -> &'a str {
    column.as_ref().map_or("", |column| line.cell(column.index))
}

fn yes_or_no(line: &Line, Flag { column, condition }: &Flag) -> Checked<bool> {
    let cell = line.cell(column.index);
    condition.as_ref().map_or_else(|| flag(cell), |condition| condition.holds(cell)).ok_or_else(|| {
        let found = if cell.is_empty() { "an empty cell".into() } else { quoted(cell) };
        let needed = if condition.is_some() { "a number" } else { "1 or 0 (or true or false)" };
        Fault::at(line.at, format!("column {} needs {needed}, not {found}", column.name))
    })
}
