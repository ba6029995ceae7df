//! Posteriors by differential evolution MCMC, run until they converge.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::posterior::{Sampling, sample};
//! use arm_std::{Arm, Design};
//!
//! let (model, mut rng) = (Arm::new(Variant::ICM2), arm_std::rng(1));
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let subject = model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)?;
//!
//! let sampling = Sampling { priors: "non_decision=normal:0.2:0.1".parse()?, ..Sampling::default() };
//! let posterior = sample(&subject, &model, &Settings::default(), &sampling)?;
//! for marginal in &posterior.marginals {
//!     println!("{}: {:?}", marginal.name, marginal.quantiles([0.05, 0.95]));
//! }
//! println!("PSIS-LOO: {}", posterior.prediction.loo().elpd);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bridge;
mod chains;
mod cross_validation;
mod diagnostics;
mod evidence;
mod marginal;
mod pareto;
mod priors;
mod proposal;
mod sample;
mod sampling;

pub use arm_std::parameter::Prior;
pub use bridge::MarginalLikelihood;
pub(crate) use chains::halve;
pub use chains::{Converged, run_chains};
pub use cross_validation::{CrossValidation, Elpd, Predictor, TrialPrediction};
pub use diagnostics::{Diagnostics, R_HAT_LIMIT};
pub use marginal::Marginal;
pub use priors::Priors;
pub use sample::{Posterior, sample};
pub use sampling::Sampling;
