//! Results as CSV.

mod extensions;
mod fits;
mod held_out;
mod posteriors;
mod recovery;
mod scores;
mod stored;

pub use extensions::write_extensions;
pub use fits::{write_fits, write_mechanisms, write_variants};
pub use held_out::{write_held_out, write_held_out_variants};
pub use posteriors::{write_criteria, write_draws, write_loo, write_marginals, write_pointwise};
pub use recovery::{write_confusion, write_recovery};
pub use scores::{Scores, write_scores};
pub use stored::{StoredFit, read_fits};
