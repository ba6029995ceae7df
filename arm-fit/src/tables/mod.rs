//! Results as CSV.

mod fits;
mod scores;
mod stored;

pub use fits::{write_fits, write_mechanisms, write_variants};
pub use scores::{Scores, write_scores};
pub use stored::{StoredFit, read_fits};
