//! Which model explains a subject, and a group (Eq. 12 to 14).

mod common;
mod comparison;
mod contributions;
mod criteria;
mod held_out;
mod mechanisms;
mod rank_test;
mod selection;
mod support;
mod t_test;
mod verdict;

pub use comparison::{Comparison, Group, Lead, probabilities, winner};
pub use contributions::Exchange;
pub use criteria::{aic, bic};
pub use held_out::{HeldOut, HeldOutComparison, HeldOutGroup, folds, hold_out, predict_held_out};
pub use mechanisms::Contrast;
pub(crate) use mechanisms::caveats;
pub use rank_test::RankTest;
pub use selection::Selection;
pub use t_test::TTest;
pub use verdict::{Check, Verdict};
