//! How sure an estimate is: from the curvature where the likelihood is bell-shaped, and elsewhere from its mass.

mod curvature;
mod errors;
mod log_sum;
mod mass;
mod mixture;
mod plateaus;

pub(crate) use curvature::Neighbourhood;
pub(crate) use errors::Uncertainty;
pub use errors::set_standard_errors;
pub(crate) use log_sum::LogSum;
pub(crate) use mixture::Mixture;
