//! Finding the table in a text: its separator, its header and its rows.

use std::cmp::Reverse;

use csv::StringRecord;

use super::messages::{Checked, Fault, is_line_end, quoted};
use super::numbers::{is_number, may_be_missing};
use super::options::Columns;
use super::roles::roles_named;
use crate::data::limits;
use crate::text::counted;

/// A comma may be a decimal mark, and a space may be padding, so they come last.
const SEPARATORS: &[u8] = b"\t;, ";

/// The header is looked for in this many rows.
const SAMPLED_ROWS: usize = 200;

/// A row of the table.
#[derive(Clone)]
pub struct Line {
    record: StringRecord,
    /// The byte at which it begins.
    pub at: usize,
}

impl Line {
    /// A cell, without its padding; empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.record.get(column).unwrap_or_default().trim();
        // Quotes that follow padding are still there.
        let cell = between(cell, '"', '"').map_or(cell, str::trim);
        // PsychoPy saves a key and its time as lists: `['left']` and `[0.694]`.
        let item = between(cell, '[', ']').filter(|item| !item.contains(','));
        item.and_then(|item| between(item, '\'', '\'').or(is_number(item).then_some(item))).unwrap_or(cell)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.record.len()).map(|column| self.cell(column))
    }

    fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    fn numbers(&self) -> usize {
        self.cells().filter(|cell| is_number(cell)).count()
    }

    /// Takes each run of spaces as one separator, and drops the mark that makes a header a comment.
    fn closed_up(self) -> Self {
        let cells = self.record.iter().filter(|cell| !cell.is_empty());
        Self { record: cells.skip_while(|cell| matches!(*cell, "#" | "%")).collect(), ..self }
    }

    /// Refuses the row.
    pub fn fault(&self, cause: String) -> Fault {
        Fault::at(self.at, cause)
    }
}

fn between(text: &str, opening: char, closing: char) -> Option<&str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

/// The rows from byte `start` on that are not blank.
fn lines(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Line> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    // Nothing can go wrong in reading rows of any width from text in memory.
    let records = builder.from_reader(&text.as_bytes()[start..]).into_records().map_while(Result::ok);
    let line =
        move |record: StringRecord| Line { at: start + record.position().map_or(0, |it| it.byte() as usize), record };
    records.map(line).filter(|line| line.cells().any(|cell| !cell.is_empty()))
}

/// The first rows of a text, as one separator splits them.
struct Sample {
    separator: u8,
    lines: Vec<Line>,
}

impl Sample {
    fn new(text: &str, start: usize, separator: u8) -> Self {
        let lines = lines(&text[..text.floor_char_boundary(start + 2 * limits::LINE_BYTES)], start, separator);
        let lines = lines.take(SAMPLED_ROWS).map(|line| if separator == b' ' { line.closed_up() } else { line });
        Self { separator, lines: lines.collect() }
    }

    /// The first of the rows that name the most roles, if any names two.
    fn header(&self, columns: &Columns) -> Option<usize> {
        let named = self.lines.iter().map(|line| roles_named(line.cells(), columns)).enumerate();
        named.filter(|&(_, roles)| roles >= 2).min_by_key(|&(_, roles)| Reverse(roles)).map(|(index, _)| index)
    }

    /// Failing a known header, where the table begins: at the first row that is as wide as most, or has numbers
    /// wherever those do.
    fn beginning(&self) -> Option<usize> {
        let mut lines = Vec::from_iter(&self.lines);
        lines.sort_by_key(|line| line.record.len());
        let usual = *lines.get(lines.len() / 2).filter(|usual| usual.record.len() > 1)?;
        let is_like = |(cell, usual): (&str, &str)| is_number(cell) || may_be_missing(cell) || !is_number(usual);
        self.lines.iter().position(|line| {
            line.numbers() > 1 && line.cells().zip(usual.cells()).all(is_like)
                || line.record.len() >= usual.record.len() && line.filled() > 1
        })
    }
}

/// The table in a text.
pub struct Table<'a> {
    text: &'a str,
    pub separator: u8,
    /// The header, or else the first row.
    pub first: Line,
    pub has_header: bool,
    /// How many rows come before it.
    pub titles: usize,
    /// Whether each cell's column is certain, however many a row has.
    is_workbook: bool,
}

impl<'a> Table<'a> {
    /// The table in `text` from byte `start` on.
    pub fn find(text: &'a str, start: usize, is_workbook: bool, columns: &Columns) -> Checked<Self> {
        check_text(text, start)?;
        let separators = if is_workbook { b"\t" } else { SEPARATORS };
        let samples = Vec::from_iter(separators.iter().map(|&it| Sample::new(text, start, it)));
        let known = samples.iter().find_map(|sample| Some((sample, sample.header(columns)?)));
        let Some((sample, titles)) = known.or_else(|| samples.iter().find_map(|it| Some((it, it.beginning()?)))) else {
            return Err("there is no table: separate the columns by commas, tabs, semicolons or spaces".into());
        };
        let first = sample.lines[titles].clone();
        let is_trial = |line: &&Line| line.record.len() == first.record.len() && 2 * line.numbers() > first.filled();
        if let Some(line) = sample.lines[..titles].iter().find(is_trial) {
            return Err(line.fault("this seems to be a trial above the header; move the header up".into()));
        }
        let has_header = known.is_some() || first.numbers() == 0;
        Ok(Self { text, separator: sample.separator, has_header, first, titles, is_workbook })
    }

    /// Adds to a fault where a table with no header was taken to begin, since that may be its cause.
    pub fn with_titles(&self, fault: Fault) -> Fault {
        let titles = match self.titles {
            count if self.has_header || count == 0 => return fault,
            1 => "line 1 was".into(),
            count => format!("lines 1 to {count} were"),
        };
        Fault { cause: format!("{} ({titles} taken for a title, and skipped)", fault.cause), ..fault }
    }

    /// Each row below the header that is neither blank nor the header again.
    pub fn lines(&self) -> impl Iterator<Item = Checked<Line>> {
        // As many cells as the header has, some of them empty, come of single spaces round a missing value.
        let is_padded = |line: &Line| self.separator == b' ' && line.record.len() != self.first.record.len();
        // Files that were joined end to end bring their headers along.
        let same = |(cell, name): (&str, &str)| cell.trim_start_matches('\u{feff}').eq_ignore_ascii_case(name);
        let all = lines(self.text, self.first.at, self.separator).skip(usize::from(self.has_header));
        all.map(move |line| if is_padded(&line) { line.closed_up() } else { line })
            .filter(move |line| !(self.has_header && line.cells().zip(self.first.cells()).all(same)))
            .map(|line| self.check_quotes(&line).map(|()| line))
    }

    /// A column's name between backticks, or else its number.
    pub fn name(&self, column: usize) -> String {
        let name = self.first.cell(column);
        if self.has_header && !name.is_empty() { quoted(name) } else { (column + 1).to_string() }
    }

    /// Refuses a row whose cells may not be under their own columns.
    pub fn check_width(&self, line: &Line) -> Checked {
        let (found, expected) = (line.record.len(), self.first.record.len());
        let surplus = if found < expected { self.first.cells().skip(found) } else { line.cells().skip(expected) };
        if self.is_workbook || found == expected || { surplus }.all(str::is_empty) {
            return Ok(());
        }
        let cure = if found < expected {
            "write NA for a missing value, or remove a row that was cut short"
        } else {
            "quote any cell that holds the separator (a decimal comma, say), and name every column (row names too)"
        };
        let first = if self.has_header { "header" } else { "first row" };
        Err(line.fault(format!("the row has {} and the {first} has {expected}; {cure}", counted(found, "cell"))))
    }

    /// A cell may run over several lines, but one that holds whole rows has swallowed them.
    fn check_quotes(&self, line: &Line) -> Checked {
        let is_row = |part: &str| {
            let cells = || part.split(char::from(self.separator));
            cells().count() >= self.first.filled() && cells().filter(|cell| is_number(cell.trim())).count() > 1
        };
        if !line.record.as_slice().as_bytes().iter().any(is_line_end) {
            return Ok(());
        }
        let column = line.record.iter().position(|cell| cell.split(['\n', '\r']).skip(1).any(is_row));
        let cause = |column| format!("a quote in column {} takes in the rows below; close or remove it", column + 1);
        column.map_or(Ok(()), |column| Err(line.fault(cause(column))))
    }
}

fn check_text(text: &str, mut start: usize) -> Checked {
    if text[start..].bytes().take(1000).any(|byte| byte == 0) {
        return Err("this is not text in UTF-8, or UTF-16 with a byte-order mark; save it as CSV or .xlsx".into());
    }
    while let Some(window) = text.as_bytes().get(start..=start + limits::LINE_BYTES) {
        let length = window.iter().rposition(is_line_end).unwrap_or(window.len());
        limits::check(length, limits::LINE_BYTES, "bytes in the line").map_err(|cause| Fault::at(start, cause))?;
        start += length + 1;
    }
    Ok(())
}
