//! The record of an input file.

use std::collections::HashSet;
use std::hash::Hash;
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

/// The first way in which the files of `now` differ from the `earlier` ones, where files with one `key` are the same.
pub fn changed_files<'a, K: Eq + Hash>(
    earlier: &'a [Source],
    now: &'a [Source],
    key: fn(&'a Source) -> K,
) -> Option<String> {
    let first_not_in = |files: &'a [Source], others: &'a [Source]| {
        let others = HashSet::<_>::from_iter(others.iter().map(key));
        files.iter().find(|file| !others.contains(&key(file)))
    };
    match (first_not_in(now, earlier), first_not_in(earlier, now)) {
        (Some(new), _) => Some(format!("{} is new or has changed", new.name)),
        (_, Some(gone)) => Some(format!("{} is missing", gone.name)),
        _ => earlier.iter().map(key).ne(now.iter().map(key)).then(|| "the files are in another order".into()),
    }
}

/// A file's or folder's own name. Results are shared, so they do not say where it was.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
