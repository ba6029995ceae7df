//! The reports of hierarchical models.

mod conclusion;
mod posterior;
mod studies;

pub use posterior::document;
pub use studies::of_studies;
