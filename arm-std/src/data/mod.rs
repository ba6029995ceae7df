//! Subjects' trials, and the files that hold them.

mod anchoring;
mod input;
pub mod limits;
mod read;
mod record;
mod selection;
mod source;
mod stretch;
mod subject;
mod summary;
mod teaching;
mod training;
mod units;
mod write;

pub use anchoring::Anchoring;
pub use read::{Columns, Data, Deadline, Decimal, ReadOptions, ResponseMap, Sign, TimeUnit};
pub use record::{Feedback, Record};
pub use selection::Selection;
pub use source::{Source, changed_files, name_of};
pub use stretch::Stretch;
pub use subject::Subject;
pub use summary::{describe, describe_choices};
pub use units::Unit;
pub use write::{trial_table, write_trials};
