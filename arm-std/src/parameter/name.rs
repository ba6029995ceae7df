//! A parameter's identity.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use crate::text::serialised_as_text;
use crate::{Error, Result};

/// A parameter's name, in its parts: `specificity_2`, `threshold_speed_response_A` or `learning_rate.log_trial`.
///
/// A name that a user gives may leave out the dimension, level or response, and then stands for all of them. A
/// coefficient always needs its term.
#[derive(Clone, Debug)]
pub struct Name {
    text: String,
    /// Where each part ends: the stem, and what the dimension, level, response and term add to it.
    ends: [usize; 5],
}

const STEM: usize = 0;
const DIMENSION: usize = 1;
const LEVEL: usize = 2;
const RESPONSE: usize = 3;
const TERM: usize = 4;

impl Name {
    /// The name `text`, whose final `_1`, `_2`, ... is a dimension.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let mut ends = [text.len(); 5];
        ends[STEM] = text.rfind('_').filter(|&at| text[at + 1..].parse::<usize>().is_ok()).unwrap_or(text.len());
        Self { text, ends }
    }

    /// This parameter at one level of a factor.
    pub fn at_level(&self, level: &str) -> Self {
        self.with_part(LEVEL, &format!("_{}", word(level)))
    }

    /// This parameter for one response.
    pub fn for_response(&self, label: &str) -> Self {
        self.with_part(RESPONSE, &format!("_response_{}", word(label)))
    }

    /// The coefficient of one term in this parameter's effect.
    pub fn coefficient(&self, term: &str) -> Self {
        self.with_part(TERM, &format!(".{}", word(term)))
    }

    /// The parameter whose coefficient this is, and the term; or else this name, and none.
    pub fn divided(&self) -> (Self, Option<&str>) {
        (self.with_part(TERM, ""), self.part(TERM).strip_prefix('.'))
    }

    fn part(&self, part: usize) -> &str {
        &self.text[if part == STEM { 0 } else { self.ends[part - 1] }..self.ends[part]]
    }

    fn with_part(&self, changed: usize, new: &str) -> Self {
        let mut text = String::new();
        let ends = std::array::from_fn(|part| {
            text.push_str(if part == changed { new } else { self.part(part) });
            text.len()
        });
        Self { text, ends }
    }

    /// The name without any dimension, level, response or term.
    pub fn stem(&self) -> &str {
        self.part(STEM)
    }

    /// The whole name.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// If the name `given` stands for this parameter, how closely: a level counts for more than a dimension, and
    /// that for more than a response.
    pub fn closeness(&self, given: &str) -> Option<usize> {
        let middle = given.strip_prefix(self.stem())?.strip_suffix(self.part(TERM))?;
        // In `specificity_2_1`, the name `specificity_1` is that of another dimension, and not of this level.
        let is_numbered = middle.strip_prefix('_').is_some_and(|rest| rest.parse::<usize>().is_ok());
        let could_be_dimension = is_numbered && !self.part(DIMENSION).is_empty();
        (0..8).rev().filter(|kept| !could_be_dimension || kept & 2 > 0).find(|kept| {
            let mut parts = [(DIMENSION, 2), (LEVEL, 4), (RESPONSE, 1)].into_iter().filter(|(_, bit)| kept & bit > 0);
            parts.try_fold(middle, |rest, (part, _)| rest.strip_prefix(self.part(part))) == Some("")
        })
    }

    /// Whether the name `given` stands for this parameter.
    pub fn answers_to(&self, given: &str) -> bool {
        self.closeness(given).is_some()
    }

    /// Refuses any of the names `given` that stands for none of the `known` parameters.
    pub fn check_known<'a>(given: impl IntoIterator<Item = &'a str>, known: &[Self]) -> Result<()> {
        given.into_iter().find(|given| !known.iter().any(|name| name.answers_to(given))).map_or(Ok(()), |name| {
            let known = BTreeSet::from_iter(known.iter().map(Self::to_string));
            Err(Error::UnknownParameter { name: name.into(), known: Vec::from_iter(known) })
        })
    }

    /// Of things `given` by name, the one that stands most closely for this parameter.
    pub fn pick<T>(&self, given: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Option<T> {
        let matching = given.into_iter().filter_map(|(name, item)| Some((self.closeness(name.as_ref())?, item)));
        matching.max_by_key(|(closeness, _)| *closeness).map(|(_, item)| item)
    }
}

/// A user's text as part of a name, which has to fit in `name=value,name=value`.
fn word(text: &str) -> String {
    text.replace(|letter: char| letter.is_whitespace() || ",=".contains(letter), "_")
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl<S: Into<String>> From<S> for Name {
    fn from(text: S) -> Self {
        Self::new(text)
    }
}

/// Names are equal, and in order, as their texts are.
impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Name {}

impl FromStr for Name {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::new(text))
    }
}

serialised_as_text!(Name);
