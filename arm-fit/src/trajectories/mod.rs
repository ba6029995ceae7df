//! The tests of Ell & Ashby (2004): does a path stay where a learner's paths go, and do its steps cool?
//!
//! ```
//! use arm_fit::trajectories::{Known, Test, simulate};
//! use arm_std::trajectory::{Criterion, Structure, Task};
//!
//! let (task, stop) = (Task::paper(Structure::CS3, 180.0, 1)?, Some(Criterion::PAPER));
//! let test = Test::new(&task, &Known::Adaptive, stop, Criterion::PAPER, 200, 1)?;
//! let jumps = simulate(&task, &Known::Jumper, stop, 1, 1, "example")?;
//! assert!(test.violated_by(&jumps[0]));
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod analysis;
mod cooling;
mod learners;
mod region;
mod statistics;
mod study;
mod tables;
mod violation;

pub use analysis::{Analysis, Case, Group, Plan, Trajectory};
pub use cooling::{Cooling, Steps};
pub use learners::{Known, Simulator, simulate};
pub use region::{Region, Span};
pub use statistics::{TTest, mean};
pub use study::{PAPER_STEP_SIZES, Study, case_name};
pub use tables::{write_cooling, write_curves, write_learners, write_regions, write_trajectories};
pub use violation::{PAPER_LIMITS, Test};
