//! The learners of Ell & Ashby (2004), behind the same [`Learner`](crate::Learner) trait as ARM.
//!
//! All but ALCOVE know two categories, A (0) and B (1), and give the evidence `[h, 0]`, where the discriminant h is
//! positive for A. They learn from their own errors, so a trial should carry their response; where it has none, they
//! take the side that h was on.

mod alcove;
mod linear;
mod probit;
mod rule_based;
mod two_way;

pub use alcove::{Alcove, AlcoveRates};
pub use linear::{DeltaRule, Discriminant, Perceptron};
pub use probit::Probit;
pub use rule_based::RuleBased;

pub use two_way::{checked_stimulus, was_wrong, write_discriminant};
