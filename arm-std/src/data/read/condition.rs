//! Conditions on a column, such as `phase=study|test` and `block>2`.

use std::cmp::Ordering;

use super::numbers::parse;

/// What a cell must be.
#[derive(Clone)]
pub enum Condition {
    /// One of these labels, or with `false` none of them.
    Among(Vec<String>, bool),
    /// On this side of this number.
    Beyond(f64, Ordering),
}

impl Condition {
    /// The column and the condition in `COLUMN=A|B`, `COLUMN!=A|B`, `COLUMN<N` or `COLUMN>N`.
    pub fn parse(text: &str) -> Option<(&str, Self)> {
        let (column, rest) = text.split_at(text.find(['=', '<', '>'])?);
        let labels = || rest[1..].trim_start_matches('=').split('|').map(|it| it.trim().to_lowercase()).collect();
        Some(match (&rest[..1], column.strip_suffix('!')) {
            ("=", Some(column)) => (column, Self::Among(labels(), false)),
            ("=", None) => (column, Self::Among(labels(), true)),
            ("<", _) => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Less)),
            _ => (column, Self::Beyond(parse(rest[1..].trim())?, Ordering::Greater)),
        })
    }

    /// Whether `cell` meets it; `None` if it needs a number and has none. Labels match as they do everywhere: in any
    /// case, and however a number is written.
    pub fn holds(&self, cell: &str) -> Option<bool> {
        let number = parse(cell);
        match self {
            Self::Among(labels, wanted) => {
                let is_same = |label: &String| number.map_or(*label == cell.to_lowercase(), |_| parse(label) == number);
                Some(labels.iter().any(is_same) == *wanted)
            }
            Self::Beyond(limit, side) => Some(number?.partial_cmp(limit) == Some(*side)),
        }
    }
}
