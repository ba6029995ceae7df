//! CSV that reads back exactly and is safe to open in a spreadsheet.

use std::io::{self, Write};

/// The shortest text that reads back as exactly this number; empty for `None`.
pub fn number(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        None => String::new(),
        Some(value) if value != 0.0 && !(1e-5..1e16).contains(&value.abs()) => format!("{value:e}"),
        Some(value) => value.to_string(),
    }
}

/// A user's text, behind a `'` if a spreadsheet would take it for a formula.
pub fn text(cell: &str) -> String {
    let formula = cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']);
    if formula && !cell.parse().is_ok_and(f64::is_finite) { format!("'{cell}") } else { cell.to_owned() }
}

/// The text that [`text`] made this cell from.
pub fn plain(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| text(rest) == cell).unwrap_or(cell)
}

/// A CSV table being written. Unlike `csv`'s own, its errors keep their kind, so a closed pipe can be told.
pub struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    /// Starts a table with its header.
    pub fn new(out: W, header: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<Self> {
        let mut table = Self(csv::Writer::from_writer(out));
        table.row(header).map(|()| table)
    }

    /// Adds a row, whose cells have been through [`number`] or [`text`].
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        self.0.write_record(cells).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })
    }

    /// Writes out what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
