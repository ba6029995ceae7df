//! The host's side of a response box: the box's logic on an in-memory serial port, and a simulated experiment.

mod experiment;
mod link;
mod memory;

pub use experiment::{DEADLINE, Planned, TASK, exact, recipe, simulated_trials};
pub use link::{Link, cell};
pub use memory::{Cable, in_memory};
