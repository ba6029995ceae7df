//! Learning trajectories (Ell & Ashby, 2004): the path that a decision bound takes from trial to trial.
//!
//! A [`Task`] is run by a [`Mover`], which gives a [`Path`]. [`Task::tracking`] makes a mover of any learner.
//!
//! ```
//! use arm_std::trajectory::{Criterion, Structure, Task};
//!
//! let task = Task::paper(Structure::CS1, 180.0, 1)?;
//! let path = task.run(&mut task.optimal()?, Some(Criterion::PAPER), &mut arm_std::rng(1))?;
//! assert!(task.error(path.places()[path.len() - 1]) < task.error(task.start()));
//! # Ok::<(), arm_std::Error>(())
//! ```

mod augmented;
mod controls;
pub mod curves;
mod movers;
mod observed;
mod optimal;
mod path;
mod run;
mod space;
mod structures;
mod task;

pub use augmented::{Augmented, Jumps};
pub use controls::{Descent, Jumper};
pub use observed::{BOUND_COLUMNS, check_for_bound};
pub use optimal::Optimal;
pub use path::{Criterion, Move, Path};
pub use run::Mover;
pub use space::Space;
pub use structures::{INITIAL_SLOPES, Structure};
pub use task::{Item, Task};
