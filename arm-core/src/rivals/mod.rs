//! ARM's rivals, behind the same [`Learner`](crate::Learner) trait: ALCOVE, SUSTAIN, prototypes, a linear network, and the
//! learners of Ell & Ashby (2004).
//!
//! Those last know two categories, A (0) and B (1), and give the evidence `[h, 0]`, where the discriminant h is
//! positive for A. They learn from their own errors, so a trial should carry their response; where it has none, they
//! take the side that h was on.

mod alcove;
mod delta;
mod linear;
mod link;
mod probit;
mod prototypes;
mod rule_based;
mod sustain;
mod two_way;

pub use alcove::{Alcove, AlcoveRates};
pub use delta::LinearNetwork;
pub use linear::{DeltaRule, Discriminant, Perceptron};
pub use link::{Linked, link};
pub use probit::Probit;
pub use prototypes::{Prototypes, absorb};
pub use rule_based::RuleBased;
pub use sustain::{Sustain, SustainRates, Winner};

pub use two_way::{checked_stimulus, was_wrong, write_discriminant};
