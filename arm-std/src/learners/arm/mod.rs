//! The Adaptive Representation Model (Turner, 2019) as a learner: its variants, their settings, and a plain and a
//! vector form.

mod even;
mod family;
mod kernel;
mod knowledge;
mod lessons;
mod options;
mod parameters;
mod plain;
mod power;
mod setup;
mod strengths;
mod traces;
mod vectorised;

pub use family::Arm;
pub use options::{ArmOptions, Background, Placement};
pub use plain::ArmLearner;
