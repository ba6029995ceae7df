//! What can go wrong with data, models and files.

use std::io;
use std::path::PathBuf;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refused input or a failed write.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The core refused a value.
    #[error(transparent)]
    Core(#[from] arm_core::Error),
    /// A setting or value that cannot be used, in words.
    #[error("{0}")]
    Invalid(String),
    /// An input file cannot be read or understood.
    #[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Input {
        /// The file's name.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<u64>,
        /// What is wrong.
        cause: String,
    },
    /// A result cannot be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}
