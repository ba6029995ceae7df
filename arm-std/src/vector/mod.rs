//! Vector arithmetic, chosen at run time for the CPU. Only this module names the vector library.
//!
//! Everything between [`on_vectors`] and the arithmetic must be `#[inline(always)]`, closures included, or it is
//! compiled without the CPU's vector instructions and runs many times slower.

mod column;
mod lanes;
mod level;
mod sums;

pub use column::{Column, MAX_WIDTH, NEGLIGIBLE, REGISTER, Vector, column, zeros};
pub use level::VectorLevel;
pub use sums::{dot, sum, sum_in};
#[doc(hidden)]
pub use {fearless_simd::dispatch, lanes::lanes};

pub use crate::on_vectors;

#[cfg(test)]
mod tests;
