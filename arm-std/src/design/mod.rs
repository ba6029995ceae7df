//! Experiment designs: where stimuli and feedback come from.

mod classic;
mod distribution;
mod file;
mod named;
mod stimuli;

mod recipe;

use distribution::Distribution;
use recipe::{Block, Item};
pub use recipe::{CONDITION, Design, PROBLEM};
