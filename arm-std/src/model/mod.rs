//! A model is a learner, joined to a decision rule, with parameters that effects may vary from trial to trial.
//!
//! A [`LearnerFamily`] and a [`RuleFamily`] make a [`Composition`]. On one subject's trials that is a [`SubjectModel`],
//! which has a [`Range`](crate::Range) for each parameter and turns values for them into a [`Schedule`].

mod catalogue;
mod composition;
mod course;
mod custom;
mod evidence;
mod expansion;
mod extensions;
mod learner;
mod product;
mod rule;
mod scoring;
mod simulate;
mod subject_model;

pub use catalogue::Catalogue;
pub use composition::{Composition, Extended, Model};
pub use course::{Course, Schedule};
pub use custom::{Custom, CustomRule};
pub use evidence::Evidence;
pub use expansion::AppliedEffect;
pub use extensions::Extensions;
pub use learner::{LearnerFamily, LearnerProfile, Memory, VectorLearner};
pub use rule::{AnyRule, EvidenceScale, RACE, RuleContext, RuleFamily, RuleProfile};
pub use scoring::{Responses, Scorer, TrialLanes, VectorRule};
pub use simulate::simulate;
pub use subject_model::{Constraints, SubjectModel};
