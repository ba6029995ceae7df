//! Parameter and model recovery: simulate subjects, fit them, and see what comes back.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::recovery::{Study, Trials};
//! use arm_std::{Arm, Design};
//!
//! let (design, arms) = (Design::named("mean-shift")?, [Variant::IBM1, Variant::SGP].map(Arm::new));
//! let study = Study { subjects: 3, ..Study::new(Trials::Design(&design), &arms) };
//! let recovery = study.run(&[&arms[0], &arms[1]], &Settings::default(), || ())?;
//! assert_eq!(recovery.confusion(), [[3, 0], [0, 3]]);
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod results;
mod study;
mod truth;

pub use results::{Cohort, Recovered, Recovery, Simulated};
pub use study::{Study, Trials};
pub use truth::human_like;
