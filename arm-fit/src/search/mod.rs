//! Finding the maximum of a likelihood. A search sees only an [`Objective`].

mod attention;
mod climb;
mod evolution;
mod explore;
mod objective;
mod quadratic;
mod rugged;

pub use climb::climb;
pub(crate) use climb::climb_along;
pub use evolution::evolve;
pub use explore::explore;
pub(crate) use objective::is_within_limits;

pub use objective::{Objective, Peak};
use objective::{moved_to, rank};
