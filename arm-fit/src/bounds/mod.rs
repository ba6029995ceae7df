//! Decision-bound models, fitted to choices by maximum likelihood: `P(A) = Φ(h(x) / σ)`, where A is the first label.
//!
//! ```
//! use arm_core::Outcome;
//! use arm_fit::bounds::{BoundModel, Choices};
//! use arm_std::{Record, Subject};
//!
//! let mut subject = Subject::new("s1", ["A", "B"], 1)?;
//! for (stimulus, choice) in [(1.0, 0), (2.0, 0), (3.0, 1), (4.0, 0), (5.0, 1), (6.0, 1)] {
//!     subject.push(&[stimulus], Record::new(usize::from(stimulus > 3.5), Outcome::Choice(choice)))?;
//! }
//! let fit = Choices::new(&subject, &[0, 1, 2, 3, 4, 5], None)?.fit(BoundModel::Linear);
//! assert!((fit.form.criterion(0).unwrap() - 3.5).abs() < 1e-9);
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod blocks;
mod choices;
mod conjunctive;
mod form;
mod newton;
mod probit;
mod tables;

use std::fmt;

pub use blocks::{Block, BlockFits, Blocking, Standing, standings};
pub use choices::Choices;
pub use form::{Form, Polynomial};
pub use tables::{write_bounds, write_standings};

use crate::compare::{aic, bic};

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

/// One model's fit to one block.
#[derive(Clone, Debug, PartialEq)]
pub struct BoundFit {
    /// The model.
    pub model: BoundModel,
    /// The number of responses.
    pub trials: usize,
    /// The number of parameters that the stimuli can support.
    pub parameters: usize,
    /// The greatest log-likelihood.
    pub log_likelihood: f64,
    /// The share of responses that were the more probable one; an even chance counts as half.
    pub accounted: f64,
    /// The bound and its noise.
    pub form: Form,
    /// Whether the likelihood rises without end, as when a bound separates the responses. The log-likelihood is then
    /// its limit, and the bound is one of many that fit as well.
    pub separable: bool,
    /// Whether the search reached a maximum, or that limit.
    pub converged: bool,
}

impl BoundFit {
    /// Akaike's information criterion.
    pub fn aic(&self) -> f64 {
        aic(self.log_likelihood, self.parameters)
    }

    /// The Bayesian information criterion.
    pub fn bic(&self) -> f64 {
        bic(self.log_likelihood, self.parameters, self.trials)
    }
}
