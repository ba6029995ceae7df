//! `run.json`, the record of a run.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::staging::Staging;
use crate::data::Source;
use crate::{Error, Result};

/// The version of the result files' layout.
pub const FORMAT: u32 = 1;

pub(super) const RECORD: &str = "run.json";

/// `run.json`: all that is needed to repeat a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of the files' layout.
    pub format: u32,
    /// The version of the software.
    pub version: String,
    /// The command, such as `fit`.
    pub command: String,
    /// The seed.
    pub seed: u64,
    /// Every other setting.
    pub settings: serde_json::Value,
    /// The files read.
    pub inputs: Vec<Source>,
    /// The other files written, which [`Folder::finish`](super::Folder::finish) lists. Only these are ever replaced.
    #[serde(default)]
    pub files: Vec<String>,
}

impl Run {
    /// The record of a run by this version.
    pub fn new(command: &str, seed: u64, settings: serde_json::Value, inputs: &[Source]) -> Self {
        let (version, command) = (env!("CARGO_PKG_VERSION").to_owned(), command.to_owned());
        Self { format: FORMAT, version, command, seed, settings, inputs: inputs.to_vec(), files: vec![] }
    }

    /// Reads the record in a result folder, after putting back any results that a killed run had begun to replace.
    pub fn read(folder: &Path) -> Result<Self> {
        Staging::repair(folder);
        let path = folder.join(RECORD);
        let fail = |cause| Error::Input { file: path.display().to_string(), line: None, cause };
        let bytes = fs::read(&path).map_err(|error| fail(format!("{error}; is this a folder of results?")))?;
        let record: serde_json::Value = serde_json::from_slice(&bytes).map_err(|error| fail(error.to_string()))?;
        match record["format"].as_u64() {
            Some(format) if format > FORMAT.into() => {
                Err(fail(format!("format {format} needs a later version of this software")))
            }
            _ => Self::deserialize(record).map_err(|error| fail(error.to_string())),
        }
    }
}
