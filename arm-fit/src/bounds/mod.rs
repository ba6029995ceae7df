//! Decision-bound models, fitted to choices by maximum likelihood: `P(A) = Φ(h(x) / σ)`, where A is the first label,
//! but for a share of lapses.
//!
//! ```
//! use arm_core::Outcome;
//! use arm_fit::bounds::{BoundModel, Choices};
//! use arm_std::{Record, Subject};
//!
//! let mut subject = Subject::new("s1", ["A", "B"], 1)?;
//! for (stimulus, choice) in [(1.0, 0), (2.0, 0), (3.0, 1), (4.0, 0), (5.0, 1), (6.0, 1)] {
//!     subject.push(&[stimulus], Record::new(usize::from(stimulus > 3.5), Outcome::Choice(choice)))?;
//! }
//! let fit = Choices::new(&subject, &[0, 1, 2, 3, 4, 5], None)?.fit(BoundModel::Linear);
//! assert!((fit.form.criterion(0).unwrap() - 3.5).abs() < 1e-9);
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod blocks;
mod choices;
mod climb;
mod conjunctive;
mod fit;
mod form;
mod lapses;
mod model;
mod probit;

pub use blocks::{Block, BlockFits, Blocking, Standing, standings};
pub use choices::Choices;
pub use fit::BoundFit;
pub use form::{Form, Polynomial};
pub use model::BoundModel;
