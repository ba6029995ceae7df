//! Subjects' trials, and the files that hold them.

pub mod limits;
mod read;
mod subject;
mod summary;
mod write;

pub use read::{Columns, Data, Deadline, Decimal, ReadOptions, ResponseMap, Source, TimeUnit};
pub use subject::{Record, Subject};
pub use summary::{counted, describe, describe_choices, listed};
pub use write::write_trials;
