//! Results as typed tables, each under the name of its file.

mod bounds;
mod fits;
mod groups;
mod held_out;
mod posteriors;
mod recovery;
mod scores;
mod trajectories;

pub use bounds::{bound_models, bounds};
pub use fits::{checks, contributions, extensions, fits, mechanisms, variants};
pub use groups::{cells, correlations, estimates, evidence, group, group_checks, group_draws, group_recovery, power};
pub use held_out::{held_out, held_out_variants};
pub use posteriors::{criteria, draws, loo, pointwise, posterior};
pub use recovery::{confusion, recovery};
pub use scores::{predictions, scores};
pub use trajectories::{attention, cooling, curves, learners, regions, structures, trajectories};
