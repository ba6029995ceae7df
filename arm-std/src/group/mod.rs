//! A model of a whole group, whose subjects' parameters are drawn from one population.
//!
//! On its link scale, each subject's vector of parameters is multivariate normal. Its mean is linear in the terms that
//! are constant within the subject. A term that varies within subjects adds a coefficient to the vector.
//!
//! A [`GroupModel`] joins a model's parameters to such a [`Hierarchy`], which is only the statistics.

mod cells;
mod common;
mod hierarchy;
mod model;
mod parameters;
mod pooling;
mod population;
mod quantities;

pub use cells::Cell;
pub use common::Common;
pub use hierarchy::{AVERAGE, Coefficient, Coordinate, FREEDOM, Hierarchy, INTERCEPT, SD};
pub use model::{GroupModel, Placing};
pub use pooling::{Covariance, GroupPrior, GroupPriors, Pooling};
pub use population::{Population, standard_normal};
pub use quantities::{Measure, Quantity};
