//! ARM with owned storage, set up from a subject's trials and named values.

mod arm;
mod extensions;
mod layout;
mod learner;
mod options;
mod setup;
mod values;

pub use arm::Arm;
pub use extensions::Extensions;
pub use layout::{Condition, RaceLayout, RaceValues};
pub use learner::{ArmLearner, Traces};
pub use options::{Anchoring, ArmOptions, Background, Placement};
pub use setup::{Distinct, OwnedPoints, Setup};
pub use values::Values;
