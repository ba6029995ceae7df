//! Conditions on a column, such as `phase=study|test` and `block>2`.

use std::cmp::Ordering;

use super::labels::spelling;
use super::numbers::{is_missing, may_be_missing, parse};

/// What a cell must be.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// One of these labels, or with `false` none of them.
    Among(Vec<String>, bool),
    /// On this side of this number.
    Beyond(f64, Ordering),
}

impl Condition {
    pub const FORMS: &str = "COLUMN=A|B, COLUMN!=A|B, COLUMN<N or COLUMN>N";

    pub fn among<'a>(labels: impl Iterator<Item = &'a str>, wanted: bool) -> Self {
        Self::Among(labels.map(|label| spelling(label.trim())).collect(), wanted)
    }

    /// The column and the condition in `COLUMN=A|B`, `COLUMN!=A|B`, `COLUMN<N` or `COLUMN>N`.
    pub fn parse(text: &str) -> Option<(&str, Self)> {
        let (column, rest) = text.split_at(text.find(['=', '<', '>'])?);
        let labels = || rest[1..].trim_start_matches('=').split('|');
        Some(match (&rest[..1], column.strip_suffix('!')) {
            ("=", Some(column)) => (column, Self::among(labels(), false)),
            ("=", None) => (column, Self::among(labels(), true)),
            ("<", _) => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Less)),
            _ => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Greater)),
        })
    }

    /// Whether `cell` meets it; `None` if it needs a number and has none. Labels match as they do everywhere: in any
    /// case, and however a number is written. An empty label matches any missing cell.
    pub fn holds(&self, cell: &str) -> Option<bool> {
        match self {
            Self::Among(labels, wanted) => Some(
                (labels.contains(&spelling(cell)) || is_missing(cell) && labels.contains(&String::new())) == *wanted,
            ),
            Self::Beyond(limit, side) => Some(parse(cell)?.partial_cmp(limit) == Some(*side)),
        }
    }

    /// As [`Condition::holds`], but a missing value is neither above nor below a number.
    pub fn selects(&self, cell: &str) -> Option<bool> {
        self.holds(cell).or(may_be_missing(cell).then_some(false))
    }
}
