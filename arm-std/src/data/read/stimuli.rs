//! From cells to a stimulus: numbers, the digits of features, or the name of an item in a table.

use std::collections::{HashMap, HashSet};

use super::labels::spelling;
use super::messages::{Checked, Fault, Notes, quoted};
use super::numbers::{Numbers, check_marks, is_number, may_be_missing};
use super::options::ReadOptions;
use super::roles::{key, suggests_answer};
use super::signs::check_stimuli;
use super::table::Table;
use crate::data::limits;
use crate::text::listed;

/// Each item's coordinates.
pub struct Items(HashMap<String, Vec<f64>>);

impl Items {
    /// From a table with a row an item: its name, then its coordinates. An item that lacks one, or has one of the user's
    /// `codes` for it, is left out.
    pub fn new(mut table: Table, codes: &[String], options: &ReadOptions, notes: &mut Notes) -> Checked<Self> {
        // pandas numbers the columns, and leaves the first without a name.
        table.has_header |= table.first.cell(0).is_empty();
        let width = table.first.cells().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        let indices = Vec::from_iter((1..=width).filter(|&index| !suggests_answer(&key(table.first.cell(index)))));
        limits::check(indices.len(), limits::DIMENSIONS, "stimulus dimensions")?;
        let mut columns = Vec::from_iter(indices.iter().map(|&it| Numbers::new(&table.name(it), options.decimal)));
        let (mut names, mut items) = (HashSet::new(), vec![]);
        for line in table.lines() {
            let line = &line?;
            table.check_width(line)?;
            let (name, cells) = (line.cell(0), indices.iter().map(|&index| line.cell(index)));
            if name.is_empty() || !names.insert(spelling(name)) {
                return Err(line.fault(format!("each item needs a name of its own, not {}", quoted(name))));
            } else if !cells.clone().any(|cell| may_be_missing(cell) || codes.contains(&spelling(cell))) {
                let point = columns.iter_mut().zip(cells).map(|(numbers, cell)| numbers.require(cell, line.at));
                items.push((spelling(name), point.collect::<Checked<Vec<_>>>()?, line.at));
            }
            limits::check(names.len(), limits::ITEMS, "items")?;
        }
        if indices.is_empty() || items.is_empty() {
            return Err(
                "--stimuli needs a row for each item: its name, then its coordinates, none of them missing".into()
            );
        }
        notes.add(format!("read the items' coordinates from column {}", listed(columns.iter().map(|it| &it.column))));
        check_marks(&Vec::from_iter(&columns), table.separator == b';')?;
        for (dimension, column) in columns.iter().enumerate() {
            check_stimuli(items.iter().map(|item| (item.2, item.1[dimension])), column, options)?;
        }
        Ok(Self(items.into_iter().map(|(name, point, _)| (name, point)).collect()))
    }
}

/// How a cell of a stimulus column is read.
#[derive(Clone, Copy)]
pub enum Notation<'a> {
    Number,
    Features,
    Item(&'a Items),
}

impl Notation<'_> {
    /// Whether a cell holds a stimulus. Words are taken for instructions, unless the row is `answered` and they may be
    /// a mistyped stimulus.
    pub fn recognises(self, cell: &str, answered: bool) -> bool {
        match self {
            Self::Item(items) => answered && !cell.is_empty() || items.0.contains_key(&spelling(cell)),
            _ => is_number(cell) || answered && cell.bytes().any(|byte| byte.is_ascii_digit()),
        }
    }

    /// Adds the coordinates in a cell of the row at byte `at` to `stimulus`.
    pub fn read(self, cell: &str, at: usize, numbers: &mut Numbers, stimulus: &mut Vec<f64>) -> Checked {
        let refuse = |why: &str| Fault::at(at, format!("{} in column {} {why}", quoted(cell), numbers.column));
        match self {
            _ if cell.is_empty() => {
                let (name, bare) = (&numbers.column, numbers.column.trim_matches('`'));
                let cure = format!("fill it in, or leave such rows out with --where '{bare}!='");
                let cause = format!("column {name} needs a stimulus, not an empty cell or a missing one; {cure}");
                return Err(Fault::at(at, cause));
            }
            Self::Number => stimulus.push(numbers.require(cell, at).map_err(|fault| {
                Fault::at(at, fault.cause + " (--stimuli reads names of items, and --features strings of digits)")
            })?),
            Self::Item(items) => stimulus.extend(items.0.get(&spelling(cell)).ok_or_else(|| {
                refuse("is not an item in --stimuli, or lacks a coordinate; add it, or leave it out with --where")
            })?),
            Self::Features => {
                // A folder or an extension, such as mp3, may have digits of its own.
                let file = cell.rsplit(['/', '\\']).next().unwrap_or(cell);
                let stem =
                    file.rsplit_once('.').filter(|it| it.1.starts_with(char::is_alphabetic)).map_or(file, |it| it.0);
                // So may the name, as in `set2_011`.
                let mut strings = stem.split(|letter: char| !letter.is_ascii_digit()).filter(|it| it.len() > 1);
                let digits = strings.next().unwrap_or(stem).chars().filter_map(|letter| letter.to_digit(10));
                stimulus.extend(digits.map(f64::from));
                if strings.next().is_some() {
                    return Err(refuse("has several strings of digits; give each item's features with --stimuli"));
                } else if !(1..=limits::DIMENSIONS).contains(&stimulus.len()) {
                    return Err(refuse(&format!("needs from 1 to {} digits, one a feature", limits::DIMENSIONS)));
                }
            }
        }
        Ok(())
    }
}
