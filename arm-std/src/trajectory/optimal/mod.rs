//! The optimal learner, which remembers every stimulus.
//!
//! Its expected errors have many local minima. A grid over all lines finds the basins that could hold the lowest,
//! Newton's method finds their floors, and a barrier method then slides toward the last bound.

mod grid;
mod learner;

pub use learner::Optimal;
