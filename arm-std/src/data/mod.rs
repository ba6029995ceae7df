//! Subjects' trials, and the files that hold them.

mod read;
mod subject;
mod write;

pub use read::{Data, Deadline, ReadOptions, Source};
pub use subject::{Record, Subject};
pub use write::write_trials;
