//! Finding the maximum of a likelihood. A search sees only an [`Objective`].

mod climb;
mod evolution;
mod explore;
mod objective;
mod quadratic;
mod rugged;

pub use climb::climb;
pub use evolution::evolve;
pub use explore::explore;

pub use objective::{Objective, Peak};
use objective::{moved_to, rank};
