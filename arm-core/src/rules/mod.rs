//! How evidence becomes a response: the Wald race and its extensions, Luce's rule, softmax and lapses.

mod accumulator;
mod choice;
mod density;
mod elapsed;
mod extended;
mod lapses;
mod luce;
mod normalisation;
mod race;
mod rule;
mod runner;
mod softmax;
mod wald;

pub use accumulator::Accumulator;
pub use choice::log_choice_probability;
pub use density::Density;
pub use elapsed::Elapsed;
pub use extended::ExtendedRace;
pub use lapses::{Lapses, check_lapse, lapse_probability, with_lapses};
pub use luce::Luce;
pub use normalisation::Normalisation;
pub use race::{Race, first_to_finish};
pub use rule::DecisionRule;
use rule::{check_evidence, uniform};
pub use runner::{Runner, race_density};
pub use softmax::{Softmax, log_softmax};
pub use wald::{Wald, draw_variates, finishing_time};
