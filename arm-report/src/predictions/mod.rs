//! Observed against predicted behaviour.

mod measures;
mod section;
mod times;

pub use section::add;
