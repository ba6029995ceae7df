//! Effects: parameters that vary from trial to trial, by a formula in R's notation.

mod formula;
mod outcome;
mod pooled;
mod predictors;
mod variable;

pub use formula::Effect;
pub use outcome::repeats_outcome;
pub(crate) use pooled::{Pooled, Shift};
pub(crate) use predictors::Predictors;
