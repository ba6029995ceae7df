//! `run.json`, the record of a run.

use serde::{Deserialize, Serialize};

use crate::data::Source;
use crate::vector::VectorLevel;

/// The version of the result files' layout.
pub const FORMAT: u32 = 2;

pub(super) const RECORD: &str = "run.json";

/// `run.json`: all that is needed to repeat a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of the files' layout.
    pub format: u32,
    /// The version of the software.
    pub version: String,
    /// The [vector level](VectorLevel::name), which can move a fit. Earlier versions did not record it.
    #[serde(default)]
    pub vectors: Option<String>,
    /// The command, such as `fit`.
    pub command: String,
    /// The seed.
    pub seed: u64,
    /// The description of the analysis, and beside it what was `skipped` and any `caveats`.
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
        let vectors = Some(VectorLevel::best().name().to_owned());
        Self { format: FORMAT, version, vectors, command, seed, settings, inputs: inputs.to_vec(), files: vec![] }
    }
}
