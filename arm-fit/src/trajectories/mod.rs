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

mod cooling;
mod difficulty;
mod learners;
mod path_tests;
mod region;
mod replication;
mod violation;

pub use crate::compare::{RankTest, TTest};
pub use cooling::{Cooling, Steps};
pub use difficulty::{Difficulty, Learning};
pub(crate) use learners::check_values;
pub use learners::{Known, Simulator, family, simulate};
pub use path_tests::{Case, PathGroup, PathTests, Plan, Trajectory};
pub use region::{Region, Span};
pub use replication::{PAPER_STEP_SIZES, Replication, case_name};
pub use violation::{PAPER_LIMITS, Test};
