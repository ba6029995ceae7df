//! The record of an input file.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::text::hex;

/// An input file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its name, without its folder.
    pub name: String,
    /// The SHA-256 of its bytes, in hexadecimal.
    pub sha256: String,
}

impl Source {
    /// The record of the file at `path`, which holds `bytes`.
    pub fn new(path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        Self { name: name_of(path.as_ref()), sha256: hex(&Sha256::digest(bytes)) }
    }
}

/// A file's or folder's own name. Results are shared, so they do not say where it was.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
