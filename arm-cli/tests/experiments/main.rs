//! Experiments with conditions, resets, circles and right-or-wrong feedback, as a user runs them. All trials here are
//! simulated.

mod design;
mod files;
#[path = "../lab/mod.rs"]
mod lab;
