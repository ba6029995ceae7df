//! The decision rules that models can have.

mod diffusion;
mod draws;
mod lba;
mod leaky;
mod luce;
mod parameters;
mod race;
mod race_lanes;
mod softmax;

use std::sync::Arc;

pub use diffusion::DriftDiffusion;
pub use draws::draw_races;
pub use lba::BallisticRace;
pub use leaky::LeakyRace;
pub use luce::LuceChoice;
pub use race::WaldRace;
pub use softmax::SoftmaxChoice;

use crate::model::RuleFamily;

/// Every rule that can be named.
pub(crate) fn built_in() -> Vec<Arc<dyn RuleFamily>> {
    vec![
        Arc::new(WaldRace::default()),
        Arc::new(WaldRace::FEED_FORWARD),
        Arc::new(BallisticRace),
        Arc::new(DriftDiffusion),
        Arc::new(LeakyRace),
        Arc::new(LuceChoice),
        Arc::new(SoftmaxChoice),
    ]
}
