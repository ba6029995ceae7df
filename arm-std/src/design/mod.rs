//! Experiment designs: where stimuli and feedback come from.

mod distribution;
mod file;
mod named;
mod stimuli;

mod recipe;

use distribution::Distribution;
use recipe::Block;
pub use recipe::{CONDITION, Design, PROBLEM};
