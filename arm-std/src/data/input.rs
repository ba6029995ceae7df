//! The columns of a subject's files, as the user wrote them, for results to show.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// One column of a subject's rows.
#[derive(Clone, Debug, Default, PartialEq)]
struct InputColumn {
    name: Arc<str>,
    /// Its value, while that has been the same on every row.
    constant: Option<String>,
    cells: Vec<String>,
}

/// The columns of a subject's rows. Unless their cells are kept, only those that are constant take any room.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Input {
    columns: Vec<InputColumn>,
    keeps_cells: bool,
}

impl Input {
    /// With no rows yet. Each column has its name and, if it may count as constant, its first cell.
    pub fn new<'a>(columns: impl Iterator<Item = (Arc<str>, Option<&'a str>)>, keeps_cells: bool) -> Self {
        let column = |(name, first): (_, Option<&str>)| {
            let constant = first.filter(|cell| !cell.is_empty()).map(String::from);
            InputColumn { name, constant, cells: vec![] }
        };
        Self { columns: columns.map(column).collect(), keeps_cells }
    }

    /// Adds a row, given its cell in the column at each position.
    pub fn push<'a>(&mut self, cell: impl Fn(usize) -> &'a str) {
        for (position, column) in self.columns.iter_mut().enumerate() {
            column.constant.take_if(|value| value != cell(position));
            if self.keeps_cells {
                column.cells.push(cell(position).into());
            }
        }
    }

    /// Adds the rows of a later file. Columns are matched by name, and those of one name in turn.
    pub fn append(&mut self, later: Self) {
        let mut positions = HashMap::<_, VecDeque<_>>::new();
        let mut constants = Vec::from_iter(self.columns.iter_mut().map(|column| column.constant.take()));
        for (position, column) in self.columns.iter().enumerate() {
            positions.entry(column.name.clone()).or_default().push_back(position);
        }
        let (before, after) = (self.kept_rows(), self.kept_rows() + later.kept_rows());
        for InputColumn { name, constant, cells } in later.columns {
            match positions.get_mut(&name).and_then(VecDeque::pop_front) {
                Some(position) => {
                    self.columns[position].constant =
                        constant.filter(|it| constants[position].take().as_ref() == Some(it));
                    self.columns[position].cells.extend(cells);
                }
                None => {
                    let cells = [vec![String::new(); before], cells].concat();
                    self.columns.push(InputColumn { name, constant: None, cells });
                }
            }
        }
        self.columns.iter_mut().for_each(|column| column.cells.resize(after, String::new()));
    }

    /// Puts so many empty rows first. What was constant stays so.
    pub fn precede(&mut self, rows: usize) {
        for column in self.columns.iter_mut().filter(|_| self.keeps_cells) {
            column.cells.splice(..0, vec![String::new(); rows]);
        }
    }

    fn kept_rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn reorder(&mut self, positions: &[usize]) {
        for InputColumn { cells, .. } in self.columns.iter_mut().filter(|column| !column.cells.is_empty()) {
            *cells = positions.iter().map(|&row| std::mem::take(&mut cells[row])).collect();
        }
    }

    /// Drops the columns that have nothing to show.
    pub fn trimmed(mut self) -> Self {
        self.columns.retain(|column| self.keeps_cells || column.constant.is_some());
        self.columns.shrink_to_fit();
        self
    }

    pub fn columns(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.columns.iter().filter(|_| self.keeps_cells).map(|column| (&*column.name, &*column.cells))
    }

    pub fn constants(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter().filter_map(|column| Some((&*column.name, column.constant.as_deref()?)))
    }
}
