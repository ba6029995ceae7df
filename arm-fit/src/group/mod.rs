//! Hierarchical posteriors.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::group::sample_group;
//! use arm_fit::posterior::Sampling;
//! use arm_fit::{Model, Settings};
//! use arm_std::group::{GroupModel, GroupPriors, Pooling};
//! use arm_std::{Arm, Design};
//!
//! let (model, settings, mut rng) = (Arm::new(Variant::ICM2), Settings::default(), arm_std::rng(1));
//! let mut subjects = vec![];
//! for name in ["a", "b", "c"] {
//!     let unanswered = Design::named("mean-shift")?.subject(name, &mut rng)?;
//!     subjects.push(model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)?);
//! }
//! let (pooling, priors) = (Pooling::default(), GroupPriors::default());
//! let group = GroupModel::new(&model.composition(), &subjects, &settings.constraints(), &pooling, &priors)?;
//! let posterior = sample_group(&group, &settings, &Sampling::of_groups(), &[], &mut ())?;
//! assert!(posterior.marginal("threshold.sd").is_some_and(|sd| sd.mean() < 0.3));
//! # Ok::<(), arm_fit::Error>(())
//! ```
//!
//! Each step of a chain draws the population given its subjects (`gibbs`), moves all at once (`leap`), and then moves each
//! subject alone (`member`). [`run_group`] needs only a [`Likelihood`] for each subject, so any model can be sampled.

mod bell;
mod chains;
mod checks;
mod draw;
mod ellipse;
mod evidence;
mod gibbs;
mod landscape;
mod leap;
mod likelihood;
mod member;
mod planning;
mod plans;
mod polynomial;
mod posterior;
mod run;
mod sketch;
mod slide;
mod start;
mod step;
mod subject;
mod unconstrained;

pub use chains::Chains;
pub use checks::GroupCheck;
pub use draw::{Draw, Standing};
pub use likelihood::Likelihood;
pub use planning::{Power, Recovered, recover_group};
pub use posterior::{GREATEST_BAYES_FACTOR, GroupPosterior, bayes_factor, sample_group};
pub use run::{Checkpoint, GroupDraws, run_group};
