//! The sheet of an `.xlsx` workbook that holds the trials, as text.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::messages::{Notes, quoted};
use super::numbers::UNCOMPUTED;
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
        sheets.retain(|(_, text)| Table::find(text, 0, true, &options.columns).is_ok_and(has_header));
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
    let merged = workbook.merge_cells_by_sheet_name(sheet);
    let mut cells = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(String::new()),
        cells => cells.map_err(unreadable)?,
    };
    let last_rows: HashMap<_, _> = merged.map_err(unreadable)?.iter().map(|area| (area.start, area.end.0)).collect();
    let mut text = Text::default();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let value = match cell.value {
            DataRef::Empty if cell.formula.is_some() => UNCOMPUTED.into(),
            DataRef::Empty => continue,
            // A spreadsheet makes dates of numbers such as 1.5, and the day's number must not pass for the original.
            DataRef::DateTime(date) => format!("date {date}"),
            value => calamine::Data::from(value).to_string(),
        };
        text.due.entry(cell.pos).or_insert((value, last_rows.get(&cell.pos).copied().unwrap_or(0)));
        text.write_to(cell.pos)?;
    }
    text.write_to((text.last.unwrap_or_default().0, u32::MAX)).map(|()| text.written)
}

/// A sheet's text so far. A merged cell is written in each row that it spans, as the sheet shows it.
#[derive(Default)]
struct Text {
    written: String,
    last: Option<(u32, u32)>,
    /// By row and column, the values yet to be written and the last row of each.
    due: BTreeMap<(u32, u32), (String, u32)>,
}

impl Text {
    fn write_to(&mut self, end: (u32, u32)) -> Result<(), String> {
        while let Some(entry) = self.due.first_entry().filter(|entry| *entry.key() <= end) {
            let ((row, column), (value, until)) = entry.remove_entry();
            if self.last >= Some((row, column)) {
                return Err("the workbook's cells are out of order; save it again".into());
            }
            let (last_row, last_column) = self.last.replace((row, column)).unwrap_or_default();
            let (rows, columns) =
                ((row - last_row) as usize, (column - if row == last_row { last_column } else { 0 }) as usize);
            limits::check(self.written.len() + rows + columns, limits::FILE_BYTES, "bytes in the sheet")?;
            self.written.extend(std::iter::repeat_n('\n', rows).chain(std::iter::repeat_n('\t', columns)));
            self.written.extend(["\"", &value.replace('"', "\"\"").replace(['\n', '\r'], " "), "\""]);
            if row < until {
                self.due.insert((row + 1, column), (value, until));
            }
        }
        Ok(())
    }
}
