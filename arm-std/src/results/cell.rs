//! The cells of tables, and how they are written so as to read back exactly and be safe in a spreadsheet.

use std::borrow::Cow;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Names and labels.
    Text,
    /// Real numbers.
    Number,
    /// Whole numbers.
    Integer,
    /// Truth values.
    Truth,
}

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// The column does not apply.
    Empty,
    /// A name or label.
    Text(Cow<'a, str>),
    /// A real number.
    Number(f64),
    /// A whole number.
    Integer(i64),
    /// A truth value.
    Truth(bool),
}

impl Cell<'_> {
    /// The cell in a CSV file. Truth values are spelt as R and pandas both read them.
    pub fn to_csv(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(cell) => text(cell),
            Self::Number(value) => number(*value),
            Self::Integer(value) => value.to_string(),
            Self::Truth(holds) => if *holds { "TRUE" } else { "FALSE" }.into(),
        }
    }
}

/// A type that a column can hold.
pub trait IntoCell<'a> {
    /// The kind of such a column.
    const KIND: Kind;

    /// The value as a cell.
    fn into_cell(self) -> Cell<'a>;
}

macro_rules! cells {
    ($($type:ty => $kind:ident($convert:expr)),+ $(,)?) => {$(
        impl<'a> IntoCell<'a> for $type {
            const KIND: Kind = Kind::$kind;

            fn into_cell(self) -> Cell<'a> {
                Cell::$kind($convert(self))
            }
        }
    )+};
}

cells! {
    &'a str => Text(Cow::from),
    &'a String => Text(Cow::from),
    String => Text(Cow::from),
    f64 => Number(f64::from),
    usize => Integer(|count| count as i64),
    i32 => Integer(i64::from),
    bool => Truth(bool::from),
}

impl<'a, T: IntoCell<'a>> IntoCell<'a> for Option<T> {
    const KIND: Kind = T::KIND;

    fn into_cell(self) -> Cell<'a> {
        self.map_or(Cell::Empty, T::into_cell)
    }
}

/// The shortest text that reads back as exactly this number.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-5..1e16).contains(&value.abs()) { format!("{value:e}") } else { value.to_string() }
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
