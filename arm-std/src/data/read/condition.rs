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

    /// The column and the condition in `COLUMN=A|B`, `COLUMN!=A|B`, `COLUMN<N` or `COLUMN>N`.
    pub fn parse(text: &str) -> Option<(&str, Self)> {
        let (column, rest) = text.split_at(text.find(['=', '<', '>'])?);
        let labels = || rest[1..].trim_start_matches('=').split('|').map(|label| spelling(label.trim())).collect();
        Some(match (&rest[..1], column.strip_suffix('!')) {
            ("=", Some(column)) => (column, Self::Among(labels(), false)),
            ("=", None) => (column, Self::Among(labels(), true)),
            ("<", _) => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Less)),
            _ => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Greater)),
        })
    }

    /// Whether `cell` meets it; `None` if it needs a number and has text. Labels match as they do everywhere. A cell
    /// that is missing, or `is_coded` as such, matches an empty label too, and is neither above nor below a number.
    pub fn holds(&self, cell: &str, is_coded: bool) -> Option<bool> {
        let matches =
            |label: &String| if label.is_empty() { is_coded || is_missing(cell) } else { *label == spelling(cell) };
        match self {
            Self::Among(labels, wanted) => Some(labels.iter().any(matches) == *wanted),
            Self::Beyond(..) if is_coded || may_be_missing(cell) => Some(false),
            Self::Beyond(limit, side) => Some(parse(cell)?.partial_cmp(limit) == Some(*side)),
        }
    }
}
