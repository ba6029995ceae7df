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

pub mod analysis;
pub mod bounds;
mod carried;
mod checks;
pub mod compare;
mod estimates;
mod fitting;
pub mod group;
mod maximum;
pub mod posterior;
pub mod predict;
pub mod recovery;
pub mod search;
mod settings;
mod stand_in;
mod stored;
mod surface;
pub mod tables;
pub mod trajectories;
mod uncertainty;

pub use analysis::Analysis;
pub use arm_std::learners::alcove::{self, Alcove};
pub use arm_std::rules::draw_races;
pub use arm_std::{Composition, Custom, CustomRule, Error, Extended, Model, Range, Result, VectorLevel};
pub use checks::{as_models, check_settings, comparable};
pub use compare::Comparison;
pub use estimates::{Estimate, Fit, Limit, parameter_names};
pub use fitting::{fit, fit_subjects};
pub use settings::{Method, Settings};
pub use stored::{StoredFit, read_fits};
pub use surface::Surface;
pub use uncertainty::set_standard_errors;
pub use {arm_core, arm_std};

#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/library.md"))]
struct Manual;
