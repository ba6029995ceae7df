//! The groups of flags that commands share.

mod input;
mod model;
mod output;
mod search;
mod variant;

pub use input::{InputArgs, describe};
pub use model::ModelArgs;
pub use output::OutputArgs;
pub use search::SearchArgs;
pub use variant::ModelName;
