//! The learners that models can have.

pub mod alcove;
pub mod arm;
mod benchmark;
mod delta;
mod gcm;
mod linked;
mod prototype;
mod scores;
mod specificity;
mod sustain;

use std::sync::Arc;

use arm_core::Variant;
pub use benchmark::Benchmark;
pub use delta::Delta;
pub use gcm::Gcm;
pub use prototype::Prototype;
pub use sustain::Sustain;

use crate::model::LearnerFamily;

/// Every learner that can be named. ARM's variants take `options`.
pub(crate) fn built_in(options: &arm::ArmOptions) -> Vec<Arc<dyn LearnerFamily>> {
    let variants = Variant::all().map(|variant| Arc::new(arm::Arm { variant, options: options.clone() }) as _);
    let others: Vec<Arc<dyn LearnerFamily>> = vec![
        Arc::new(alcove::Alcove),
        Arc::new(Gcm { beside: options.clone() }),
        Arc::new(Prototype),
        Arc::new(Delta),
        Arc::new(Sustain),
        Arc::new(Benchmark::Guessing),
        Arc::new(Benchmark::Fixed),
    ];
    variants.chain(others).collect()
}
