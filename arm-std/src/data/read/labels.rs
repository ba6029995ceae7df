//! Labels, which are the same whatever their case, and whichever way a number is written.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::messages::{Checked, Fault, quoted};
use super::numbers::{Numbers, parse};
use crate::data::limits;
use crate::results::{number, plain};

/// A label's place in its [`Labels`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

pub struct Label {
    /// Its first spelling, or the shortest form of its number.
    pub text: String,
    pub number: Option<f64>,
    key: String,
}

impl Label {
    /// Numbers by size, then text by the alphabet.
    pub fn rank(&self) -> (f64, &str) {
        (self.number.unwrap_or(f64::INFINITY), &self.key)
    }

    /// As a program that takes every cell for text would sort: `block10` before `block2`.
    pub fn alphabetically(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }

    /// With the numbers within text by their size: `block2` before `block10`.
    pub fn naturally(&self, other: &Self) -> Ordering {
        let by_size = self.rank().0.total_cmp(&other.rank().0);
        by_size.then_with(|| self.pieces().cmp(other.pieces())).then_with(|| self.alphabetically(other))
    }

    /// Whether two labels differ in nothing but their numbers.
    fn counts_with(&self, other: &Self) -> bool {
        self.number.and(other.number).is_some() || self.pieces().map(Result::err).eq(other.pieces().map(Result::err))
    }

    /// Its whole numbers, and the text between them.
    fn pieces(&self) -> impl Iterator<Item = Result<u64, &[u8]>> {
        let pieces = self.key.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        pieces.map(|piece| std::str::from_utf8(piece).ok().and_then(|text| text.parse().ok()).ok_or(piece))
    }
}

/// The distinct labels in some columns.
pub struct Labels {
    pub numbers: Numbers,
    labels: Vec<Label>,
    spellings: HashMap<String, Id>,
    keys: HashMap<String, Id>,
}

impl Labels {
    pub fn new(numbers: Numbers) -> Self {
        Self { numbers, labels: vec![], spellings: HashMap::new(), keys: HashMap::new() }
    }

    /// Goes on to another file, which may write its `numbers` another way.
    pub fn turn_to(&mut self, numbers: Numbers) {
        self.numbers = numbers;
        self.spellings.clear();
    }

    /// Whether the labels of `cells` differ in nothing but their numbers.
    pub fn are_counted(&self, cells: &[Id]) -> bool {
        cells.windows(2).all(|pair| pair[0] == pair[1] || self[pair[0]].counts_with(&self[pair[1]]))
    }

    /// The label in a cell of the row at byte `at`.
    pub fn read(&mut self, cell: &str, at: usize) -> Checked<Id> {
        if let Some(&id) = self.spellings.get(cell) {
            return Ok(id);
        }
        limits::check(self.labels.len() + 1, limits::LABELS, "different values in one column")?;
        // Adding 0 turns -0 into 0.
        let value = self.numbers.read(cell, at).map(|value| value + 0.0);
        let text = if let Some(value) = value { number(value) } else { decoded(cell, at)?.to_owned() };
        let id = *self.keys.entry(text.to_lowercase()).or_insert_with_key(|key| {
            self.labels.push(Label { text, number: value, key: key.clone() });
            Id(self.labels.len() as u32 - 1)
        });
        self.spellings.insert(cell.to_owned(), id);
        Ok(id)
    }

    /// Numbers by size, then text by the alphabet: an order that depends on nothing but the two labels.
    pub fn compare(&self, a: Id, b: Id) -> Ordering {
        self[a].rank().partial_cmp(&self[b].rank()).unwrap_or(Ordering::Equal)
    }
}

impl Index<Id> for Labels {
    type Output = Label;

    fn index(&self, id: Id) -> &Label {
        &self.labels[id.0 as usize]
    }
}

impl IndexMut<Id> for Labels {
    fn index_mut(&mut self, id: Id) -> &mut Label {
        &mut self.labels[id.0 as usize]
    }
}

/// The text of a name or label. One that lost letters in decoding is refused, since two such may look alike.
pub fn decoded(cell: &str, at: usize) -> Checked<&str> {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Fault::at(at, format!("{} is not in the UTF-8 encoding; save the file as UTF-8", quoted(cell))));
    }
    Ok(plain(cell))
}

/// What all spellings of a label share.
pub fn spelling(cell: &str) -> String {
    // Long strings of digits are names: as numbers they would be rounded.
    parse(cell)
        .filter(|value| value.abs() < 1e15)
        .map_or_else(|| plain(cell).to_lowercase(), |value| number(value + 0.0))
}
