//! Typed tables, whose rows are worked out as they are read.

use std::io::{self, Write};

use super::{Cell, IntoCell, Kind, text};
use crate::Result;

/// A named table with typed columns, and an iterator over its rows. Millions of rows take no more memory than one.
///
/// ```
/// use arm_std::results::Table;
///
/// let mut table = Table::of("squares", 1..=2_usize);
/// table.column("n", |&n| n).column("is_even", |n| n % 2 == 0);
/// let mut csv = vec![];
/// Table::from(table).write_csv(&mut csv)?;
/// assert_eq!(csv, b"n,is_even\n1,FALSE\n2,TRUE\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Table<'a> {
    /// The name of its file, without `.csv`.
    pub name: &'static str,
    /// Each column's name and kind.
    pub columns: Vec<(String, Kind)>,
    rows: Box<dyn Iterator<Item = Result<Vec<Cell<'a>>>> + 'a>,
}

type Getter<'a, R> = Box<dyn Fn(&R) -> Cell<'a> + 'a>;

/// A [`Table`] that is being given its columns. Each row is made from one `R`.
pub struct TableBuilder<'a, R> {
    name: &'static str,
    columns: Vec<((String, Kind), Getter<'a, R>)>,
    items: Box<dyn Iterator<Item = Result<R>> + 'a>,
}

impl<'a> Table<'a> {
    /// Starts a table with a row for each of `items`.
    pub fn of<R: 'a>(name: &'static str, items: impl IntoIterator<Item = R, IntoIter: 'a>) -> TableBuilder<'a, R> {
        Self::of_fallible(name, items.into_iter().map(Ok))
    }

    /// As [`Table::of`], where working out an item can fail.
    pub fn of_fallible<R>(name: &'static str, items: impl Iterator<Item = Result<R>> + 'a) -> TableBuilder<'a, R> {
        TableBuilder { name, columns: vec![], items: Box::new(items) }
    }

    /// Writes the table as CSV. Errors keep their kind, so a closed pipe can be told.
    pub fn write_csv(self, out: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let kept = |error: csv::Error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        };
        writer.write_record(self.columns.iter().map(|(name, _)| text(name))).map_err(kept)?;
        for row in self {
            writer.write_record(row.map_err(io::Error::other)?.iter().map(Cell::to_csv)).map_err(kept)?;
        }
        writer.flush()
    }
}

impl<'a> Iterator for Table<'a> {
    type Item = Result<Vec<Cell<'a>>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rows.next()
    }
}

impl<'a, R> TableBuilder<'a, R> {
    /// Adds a column, whose kind is that of the values that `get` gives.
    pub fn column<T: IntoCell<'a>>(&mut self, name: impl Into<String>, get: impl Fn(&R) -> T + 'a) -> &mut Self {
        self.columns.push(((name.into(), T::KIND), Box::new(move |item| get(item).into_cell())));
        self
    }

    /// Whether there is a column of this name already, in any case.
    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|((own, _), _)| own.eq_ignore_ascii_case(name))
    }
}

impl<'a, R: 'a> From<TableBuilder<'a, R>> for Table<'a> {
    fn from(TableBuilder { name, columns, items }: TableBuilder<'a, R>) -> Self {
        let (columns, getters): (_, Vec<_>) = columns.into_iter().unzip();
        let rows = items.map(move |item| item.map(|item| getters.iter().map(|get| get(&item)).collect()));
        Self { name, columns, rows: Box::new(rows) }
    }
}
