//! What the core refuses, and why.

use crate::Real;

/// A refused parameter, trial or piece of storage. A learner that returns one is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is outside its domain.
    #[error("{name} must be {expected}")]
    Invalid {
        /// What the value is.
        name: &'static str,
        /// Its domain, in words.
        expected: &'static str,
    },
    /// A slice has the wrong length.
    #[error("{name} needs length {expected}, not {found}")]
    Length {
        /// What the slice holds.
        name: &'static str,
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// Feedback or a response names a category that does not exist.
    #[error("there is no category {category}: the {categories} categories count from 0")]
    Category {
        /// The category named.
        category: usize,
        /// How many there are.
        categories: usize,
    },
    /// An instance learner has no room for a trial's traces.
    #[error("the trace store is full")]
    StoreFull,
}

impl Error {
    /// Refuses the value `name` unless `holds`.
    #[inline]
    pub fn require(holds: bool, name: &'static str, expected: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Invalid { name, expected }) }
    }

    /// Refuses a slice of the wrong length.
    #[inline]
    pub fn require_length(name: &'static str, expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Length { name, expected, found }) }
    }

    /// Refuses a slice of the wrong length, or one that holds an infinity or a NaN.
    #[inline]
    pub fn require_finite<T: Real>(name: &'static str, length: usize, values: &[T]) -> Result<(), Self> {
        Self::require_length(name, length, values.len())?;
        Self::require(values.iter().all(|value| value.is_finite()), name, "finite")
    }

    /// Refuses a category that does not exist.
    #[inline]
    pub fn require_category(category: Option<usize>, categories: usize) -> Result<(), Self> {
        match category {
            Some(category) if category >= categories => Err(Self::Category { category, categories }),
            _ => Ok(()),
        }
    }
}
