//! Fast likelihoods, fitting and model comparison for the Adaptive Representation Model (ARM).
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::{Settings, fit};
//! use arm_std::{Arm, Design};
//!
//! let (model, mut rng) = (Arm::new(Variant::SGP), arm_std::rng(1));
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let subject = model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)?;
//!
//! let fits = fit(&subject, &[&Arm::new(Variant::ICM2), &model], &Settings::default())?;
//! assert!(fits[1].bic() < fits[0].bic());
//! # Ok::<(), arm_fit::Error>(())
//! ```

pub mod alcove;
mod arm;
pub mod bounds;
pub mod compare;
mod curvature;
mod draws;
mod estimates;
mod fitting;
pub mod likelihood;
mod moments;
pub mod posterior;
pub mod predict;
pub mod recovery;
pub mod search;
mod settings;
pub mod statistics;
pub mod tables;
pub mod trajectories;
mod vector;

pub use alcove::Alcove;
pub use arm_std::{Error, Result};
pub use compare::Comparison;
pub use curvature::set_standard_errors;
pub use draws::draw_races;
pub use estimates::{Estimate, Fit, Limit, in_usual_order};
pub use fitting::{check_settings, fit, fit_subjects};
pub use likelihood::{Custom, Extended, Model, Range, Surface};
pub use settings::{Method, Settings};
pub use vector::VectorLevel;
pub use {arm_core, arm_std};

#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/library.md"))]
struct Manual;
