//! The sheet of an `.xlsx` workbook that holds the trials, as text.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::messages::{Notes, quoted};
use super::options::ReadOptions;
use super::roles::roles_named;
use super::table::Table;
use crate::data::limits;
use crate::text::listed;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheet that was asked for, or else the only one with a table of trials: a line a row, with tabs between cells.
pub fn sheet_text(bytes: &[u8], options: &ReadOptions, notes: &mut Notes) -> Result<String, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let all = listed(names.iter().map(|name| quoted(name)));
    if let Some(wanted) = &options.sheet {
        let name = names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
        return text(&mut workbook, name.ok_or(format!("there is no sheet {}, only {all}", quoted(wanted)))?);
    }
    let mut sheets =
        names.iter().map(|name| Ok((name, text(&mut workbook, name)?))).collect::<Result<Vec<_>, String>>()?;
    sheets.retain(|(_, text)| !text.is_empty());
    if sheets.len() > 1 {
        let has_header = |table: Table| roles_named(table.first.cells(), &options.columns) > 1;
        sheets.retain(|(_, text)| Table::find(text, b"\t", &options.columns).is_ok_and(has_header));
        let [(name, _)] = sheets[..] else {
            return Err(format!("there are several sheets ({all}); choose one with --sheet"));
        };
        notes.add(format!("read the sheet {}; choose another with --sheet", quoted(name)));
    }
    Ok(sheets.pop().map(|(_, text)| text).unwrap_or_default())
}

fn unreadable(error: calamine::XlsxError) -> String {
    format!("this cannot be read as an .xlsx workbook ({error}); save it again, as .xlsx or CSV")
}

fn text(workbook: &mut Workbook, sheet: &str) -> Result<String, String> {
    let mut cells = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(String::new()),
        cells => cells.map_err(unreadable)?,
    };
    let (mut text, mut last) = (String::new(), None);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let value = match cell.get_value() {
            DataRef::Empty => continue,
            // A spreadsheet makes dates of numbers such as 1.5, and the day's number must not pass for the original.
            DataRef::DateTime(date) => format!("date {date}"),
            value => calamine::Data::from(value.clone()).to_string(),
        };
        let (row, column) = cell.get_position();
        if last >= Some((row, column)) {
            return Err("the workbook's cells are out of order; save it again".into());
        }
        let (last_row, last_column) = last.replace((row, column)).unwrap_or_default();
        let (rows, columns) =
            ((row - last_row) as usize, (column - if row == last_row { last_column } else { 0 }) as usize);
        limits::check(text.len() + rows + columns, limits::FILE_BYTES, "bytes in the sheet")?;
        text.extend(std::iter::repeat_n('\n', rows).chain(std::iter::repeat_n('\t', columns)));
        text.extend(["\"", &value.replace('"', "\"\"").replace(['\n', '\r'], " "), "\""]);
    }
    Ok(text)
}
