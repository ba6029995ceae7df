//! The Adaptive Representation Model (ARM) of category learning (Turner, 2019), with no `std` and no allocator.
//!
//! On each trial a [`Learner`] gives evidence for every category, a [`DecisionRule`] turns the evidence into a
//! response, and the learner learns from the feedback. State lives in storage that the caller owns. Equation
//! numbers are the paper's.
//!
//! ```
//! use arm_core::{Axis, Grid, Outcome, Race, Rates, Similarity, Strengths, Trial, score_trial};
//!
//! let kernel = Similarity::gaussian([0.01_f32])?;
//! let rates = Rates::new(0.95, 0.8)?.with_error_weight(0.4)?;
//! let grid = Grid::new([Axis::new(0.0, 100.0, 100)?])?;
//! let mut learner = Strengths::new(kernel, rates, grid, 2, [0.0; 400])?.with_baseline(0.5)?;
//! let race = Race::new(1.2, 0.2)?;
//!
//! let trial = Trial { stimulus: &[42.0], feedback: Some(0), outcome: Outcome::Response { choice: 0, time: 0.7 } };
//! let first = score_trial(&mut learner, &race, &trial, &mut [0.0; 2])?;
//! let second = score_trial(&mut learner, &race, &trial, &mut [0.0; 2])?;
//! assert!(second > first);
//! # Ok::<(), arm_core::Error>(())
//! ```
//!
//! The `serde` feature reads and writes variants, parameters, outcomes and the parts that an ARM model is made of.
//! Reading checks a value just as its constructor does.
#![no_std]

mod bank;
pub mod bound;
mod domain;
mod erfcx;
mod erfcx_fit;
mod error;
pub mod learners;
mod parameter;
pub mod rivals;
pub mod rules;
mod scalar;
#[cfg(feature = "serde")]
mod serialization;
mod step;
mod target;
mod trial;
mod variant;

pub use bank::{Bank, Candidate, choices, timed_outcomes};
pub use domain::Domain;
pub use error::Error;
pub use learners::{
    Axis, Circular, Decay, Grid, Instances, Kernel, Learner, Listed, Points, Rates, Rehearsal, Ring, Shape, Similarity,
    Store, Strengths, Trace, WhenFull,
};
pub use parameter::Parameter;
pub use rules::{DecisionRule, Diffusion, ExtendedRace, Lapses, Lba, LeakyCompetition, Luce, Race, Softmax, Wald};
pub use scalar::{Real, Scalar};
pub use step::{score_trial, simulate_trial};
pub use target::Target;
pub use trial::{Outcome, Trial};
pub use variant::{DecayLaw, RepresentationKind, Variant};
