//! Numbers, flags and missing values, as different countries and programs write them.

use super::messages::{Checked, Fault, found};
use super::options::Decimal;

/// Whether a cell says that it has no value, in a way that no label would.
pub fn is_missing(cell: &str) -> bool {
    cell.is_empty() || cell == "NA" || is_any(cell, &["nan", "n/a", "#n/a", "<na>", "null", "[]"])
}

/// Whether a cell says that it has no value, unless it is a label.
pub fn may_be_missing(cell: &str) -> bool {
    is_missing(cell) || is_any(cell, &["na", "none", "."])
}

/// What stands for a workbook's formula that has no stored value.
pub const UNCOMPUTED: &str = "#FORMULA!";

/// The cause and the cure, if a spreadsheet failed to give a cell its value.
pub fn spreadsheet_error(cell: &str) -> Option<&'static str> {
    (cell.starts_with('#') && cell.ends_with(['!', '?'])).then_some(match cell {
        UNCOMPUTED => "is a formula with no stored value; open the workbook in a spreadsheet program and save it",
        _ => "is a spreadsheet's error; correct the cell, or name it with --missing",
    })
}

fn is_any(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_number(cell: &str) -> bool {
    parse(cell).is_some()
}

pub fn parse(cell: &str) -> Option<f64> {
    let respelled = || cell.replace(',', ".").replace('\u{2212}', "-").parse();
    cell.parse().or_else(|_| respelled()).ok().filter(|value: &f64| value.is_finite())
}

/// A yes or a no.
pub fn flag(cell: &str) -> Option<bool> {
    let cell = cell.trim_end_matches(['!', '.']);
    match parse(cell) {
        Some(1.0) => Some(true),
        Some(0.0) => Some(false),
        _ if is_any(cell, &["true", "t", "yes", "y", "correct", "right"]) => Some(true),
        _ => is_any(cell, &["false", "f", "no", "n", "incorrect", "wrong", "error"]).then_some(false),
    }
}

/// Whether `cell` is a whole number with `mark` between its thousands.
fn is_grouped(cell: &str, mark: char) -> bool {
    let mut groups = cell.trim_start_matches(['-', '+', '\u{2212}']).split(mark);
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0') && digits(first))
        && groups.all(|group| group.len() == 3 && digits(group))
}

/// What a column shows of how it uses a point or a comma.
#[derive(Clone, Default)]
enum Usage {
    #[default]
    Absent,
    /// Always as in this cell, such as 1,234, which may be a fraction or thousands.
    Doubtful(usize, String),
    Decimal,
}

/// The reader of one column's numbers.
#[derive(Clone, Default)]
pub struct Numbers {
    pub column: String,
    decimal: Option<Decimal>,
    point: Usage,
    comma: Usage,
    /// Whether there is a whole number in the hundreds, next to which 1,234 looks like thousands.
    hundreds: bool,
    /// Whether there is a number such as 011.
    pub has_leading_zero: bool,
}

impl Numbers {
    pub fn new(column: &str, decimal: Option<Decimal>) -> Self {
        Self { column: column.to_owned(), decimal, ..Self::default() }
    }

    /// The finite number in a cell of the row at byte `at`.
    pub fn read(&mut self, cell: &str, at: usize) -> Option<f64> {
        self.has_leading_zero |= matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if let Some(decimal) = self.decimal {
            let (mark, grouping) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
            let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
            let sound = !fraction.contains(grouping) && (!whole.contains(grouping) || is_grouped(whole, grouping));
            return parse(&cell.replace(grouping, "")).filter(|_| sound);
        }
        let value = parse(cell)?;
        let (usage, mark) = match cell.bytes().find(|byte| matches!(byte, b'.' | b',')) {
            Some(b'.') => (&mut self.point, '.'),
            Some(_) => (&mut self.comma, ','),
            None => {
                self.hundreds |= value.abs() >= 100.0;
                return Some(value);
            }
        };
        match usage {
            Usage::Decimal => {}
            _ if !is_grouped(cell, mark) => *usage = Usage::Decimal,
            Usage::Absent => *usage = Usage::Doubtful(at, cell.to_owned()),
            Usage::Doubtful(..) => {}
        }
        Some(value)
    }

    /// As [`Numbers::read`], for a cell that must hold a number.
    pub fn require(&mut self, cell: &str, at: usize) -> Checked<f64> {
        self.read(cell, at).ok_or_else(|| {
            let cure = match is_number(&cell.replace(['.', ','], "")) {
                true => "say which mark is the decimal one with --decimal point or --decimal comma",
                false => "correct the cell, or choose another column",
            };
            Fault::at(at, format!("column {} needs a number, not {}; {cure}", self.column, found(cell)))
        })
    }

    /// As [`Numbers::require`], for a cell that may be missing.
    pub fn optional(&mut self, cell: &str, at: usize) -> Checked<Option<f64>> {
        if may_be_missing(cell) { Ok(None) } else { self.require(cell, at).map(Some) }
    }
}

/// Points and commas have been read as decimal marks. Refuses a file in which one of them may group thousands.
pub fn check_marks(columns: &[&Numbers], semicolons: bool) -> Checked {
    let points = columns.iter().any(|column| matches!(column.point, Usage::Decimal));
    let commas = columns.iter().any(|column| matches!(column.comma, Usage::Decimal));
    for column in columns {
        let point_is_decimal = !commas && (points || !(semicolons && column.hundreds));
        let comma_is_decimal = !points && (commas || semicolons && !column.hundreds);
        for usage in [(&column.point, point_is_decimal), (&column.comma, comma_is_decimal)] {
            if let (Usage::Doubtful(at, cell), false) = usage {
                let cure = "pass --decimal point or --decimal comma";
                let cause = format!("`{cell}` in column {} may be a fraction or thousands; {cure}", column.column);
                return Err(Fault::at(*at, cause));
            }
        }
    }
    Ok(())
}
