//! From cells to a stimulus: numbers, the digits of features, or the name of an item in a table.

use std::collections::HashMap;

use super::labels::spelling;
use super::messages::{Checked, Fault, Notes, quoted};
use super::numbers::{Numbers, check_marks, is_number};
use super::options::ReadOptions;
use super::table::Table;
use crate::data::limits;
use crate::text::listed;

/// Each item's coordinates.
pub struct Items(HashMap<String, Vec<f64>>);

impl Items {
    /// From a table with a row an item: its name, then its coordinates.
    pub fn new(table: &Table, options: &ReadOptions, notes: &mut Notes) -> Checked<Self> {
        let width = table.first.cells().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        limits::check(width, limits::DIMENSIONS, "stimulus dimensions")?;
        let mut columns = Vec::from_iter((1..=width).map(|index| Numbers::new(&table.name(index), options.decimal)));
        let mut items = HashMap::new();
        for line in table.lines() {
            let line = &line?;
            table.check_width(line)?;
            let cells = columns.iter_mut().zip(1..).map(|(numbers, index)| numbers.require(line.cell(index), line.at));
            let name = line.cell(0);
            if name.is_empty() || items.insert(spelling(name), cells.collect::<Checked<_>>()?).is_some() {
                return Err(line.fault(format!("each item needs a name of its own, not {}", quoted(name))));
            }
            limits::check(items.len(), limits::ITEMS, "items")?;
        }
        if width == 0 || items.is_empty() {
            return Err("--stimuli needs a row for each item: its name, then its coordinates".into());
        }
        notes.add(format!("read the items' coordinates from column {}", listed(columns.iter().map(|it| &it.column))));
        check_marks(&Vec::from_iter(&columns), table.separator == b';').map(|()| Self(items))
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
                refuse("is not an item in the --stimuli table; add it, or leave such rows out with --where")
            })?),
            Self::Features => {
                // A folder or an extension, such as mp3, may have digits of its own.
                let file = cell.rsplit(['/', '\\']).next().unwrap_or(cell);
                let stem =
                    file.rsplit_once('.').filter(|it| it.1.starts_with(char::is_alphabetic)).map_or(file, |it| it.0);
                stimulus.extend(stem.chars().filter_map(|letter| letter.to_digit(10)).map(f64::from));
                if !(1..=limits::DIMENSIONS).contains(&stimulus.len()) {
                    return Err(refuse(&format!("needs from 1 to {} digits, one a feature", limits::DIMENSIONS)));
                }
            }
        }
        Ok(())
    }
}
