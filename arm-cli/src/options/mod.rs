//! The groups of flags that commands share.

mod design;
mod extensions;
mod held_out;
mod input;
mod model;
mod output;
mod search;
mod variant;

pub use design::DesignArgs;
pub use held_out::HeldOutArgs;
pub use input::{InputArgs, describe, describe_choices};
pub use model::ModelArgs;
pub use output::OutputArgs;
pub use search::SearchArgs;
pub use variant::ModelName;
