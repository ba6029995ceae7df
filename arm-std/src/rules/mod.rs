//! The decision rules that models can have.

mod draws;
mod luce;
mod race;
mod race_lanes;
mod softmax;

use std::sync::Arc;

pub use draws::draw_races;
pub use luce::LuceChoice;
pub use race::WaldRace;
pub use softmax::SoftmaxChoice;

use crate::model::RuleFamily;

/// Every rule that can be named.
pub(crate) fn built_in() -> Vec<Arc<dyn RuleFamily>> {
    vec![Arc::new(WaldRace::default()), Arc::new(LuceChoice), Arc::new(SoftmaxChoice)]
}
