//! Trial data, owned models, experiment designs and simulation for the Adaptive Representation Model (ARM).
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
mod error;
pub mod model;
pub mod newton;
mod random;
pub mod results;
mod simulate;
pub mod trajectory;

pub use data::{Data, Deadline, ReadOptions, Record, Subject};
pub use design::Design;
pub use error::{Error, Result};
pub use model::{Anchoring, Arm, ArmLearner, ArmOptions, Background, Extensions, Placement, Setup, Values};
pub use random::{DEFAULT_SEED, Generator, rng, stream};
pub use simulate::simulate;
