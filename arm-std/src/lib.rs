//! Trial data, models, experiment designs and simulation for the Adaptive Representation Model (ARM).
//!
//! ```
//! use arm_core::Variant;
//! use arm_std::{Arm, Design};
//!
//! let mut rng = arm_std::rng(1);
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let model = Arm::new(Variant::SGP);
//! let subject = model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)?;
//! assert_eq!(subject.scored(), 500);
//! # Ok::<(), arm_std::Error>(())
//! ```

pub mod data;
pub mod design;
mod effect;
mod error;
pub mod group;
pub mod learners;
pub mod matrix;
pub mod model;
pub mod newton;
pub mod parameter;
mod random;
pub mod results;
pub mod rules;
pub mod statistics;
pub mod text;
pub mod trajectory;
pub mod vector;

pub use data::{Anchoring, Data, Deadline, Feedback, ReadOptions, Record, Stretch, Subject};
pub use design::Design;
pub use effect::{Effect, repeats_outcome};
pub use error::{Error, Result};
pub use learners::arm::{Arm, ArmLearner, ArmOptions, Background, Placement};
pub use model::{Composition, Custom, CustomRule, Extended, Extensions, Model, simulate};
pub use parameter::{Range, Values};
pub use random::{DEFAULT_SEED, Generator, rng, stream};
pub use vector::VectorLevel;
