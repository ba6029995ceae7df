//! The learners that models can have.

pub mod alcove;
pub mod arm;
mod benchmark;
mod scores;

use std::sync::Arc;

use arm_core::Variant;
pub use benchmark::Benchmark;

use crate::model::LearnerFamily;

/// Every learner that can be named. ARM's variants take `options`.
pub(crate) fn built_in(options: &arm::ArmOptions) -> Vec<Arc<dyn LearnerFamily>> {
    let variants = Variant::all().map(|variant| Arc::new(arm::Arm { variant, options: options.clone() }) as _);
    let others: Vec<Arc<dyn LearnerFamily>> =
        vec![Arc::new(alcove::Alcove), Arc::new(Benchmark::Guessing), Arc::new(Benchmark::Fixed)];
    variants.chain(others).collect()
}
