//! The families of bounds, and how they nest.

use std::fmt;

/// A family of bounds. They are ordered from the simplest, which wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoundModel {
    /// P(A) = 1/2.
    Guessing,
    /// A fitted P(A).
    BiasedGuessing,
    /// The best linear bound for the categories, with only the noise fitted: the paper's OC.
    Optimal,
    /// A criterion on this dimension, counted from 0.
    Unidimensional(usize),
    /// Any line or plane: the paper's GLC.
    Linear,
    /// One response in a corner of two dimensions, and the other elsewhere.
    Conjunctive,
    /// Any quadratic: the paper's GQC.
    Quadratic,
}

impl BoundModel {
    /// The models for stimuli of this many dimensions, in order. Only two dimensions have a conjunctive one.
    pub fn all(dimensions: usize) -> Vec<Self> {
        let mut all = vec![Self::Guessing, Self::BiasedGuessing, Self::Optimal];
        all.extend((0..dimensions).map(Self::Unidimensional).chain([Self::Linear]));
        all.extend((dimensions == 2).then_some(Self::Conjunctive).into_iter().chain([Self::Quadratic]));
        all
    }

    /// Whether `other` is a special case, or a limit, of this model.
    pub fn contains(self, other: Self) -> bool {
        match (self, other) {
            (_, Self::Conjunctive) | (Self::Optimal, Self::BiasedGuessing) => false,
            (Self::Unidimensional(_), Self::Optimal | Self::Unidimensional(_)) => false,
            (Self::Conjunctive, Self::Optimal | Self::Linear) => false,
            _ => other < self,
        }
    }
}

impl fmt::Display for BoundModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Guessing => "guessing".into(),
            Self::BiasedGuessing => "biased_guessing".into(),
            Self::Optimal => "optimal".into(),
            Self::Unidimensional(dimension) => format!("unidimensional_{}", dimension + 1),
            Self::Linear => "linear".into(),
            Self::Conjunctive => "conjunctive".into(),
            Self::Quadratic => "quadratic".into(),
        })
    }
}
