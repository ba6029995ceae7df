//! A folder of results, whose files appear only once all are written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::data::Source;
use crate::{Error, Result};

/// The version of the result files' layout.
pub const FORMAT: u32 = 1;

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
}

impl Run {
    /// The record of a run by this version.
    pub fn new(command: &str, seed: u64, settings: serde_json::Value, inputs: &[Source]) -> Self {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: FORMAT, version, command: command.to_owned(), seed, settings, inputs: inputs.to_vec() }
    }

    /// Reads the record in a result folder.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("run.json");
        let fail = |cause| Error::Input { file: path.display().to_string(), line: None, cause };
        let bytes = fs::read(&path).map_err(|error| fail(error.to_string()))?;
        let run: Self = serde_json::from_slice(&bytes).map_err(|error| fail(error.to_string()))?;
        if run.format > FORMAT {
            return Err(fail(format!("format {} needs a later version of this software", run.format)));
        }
        Ok(run)
    }
}

/// A result folder being written. Dropped before [`Folder::finish`], it leaves earlier results as they were.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    staging: TempDir,
}

impl Folder {
    /// Claims `path`, or else the first unused of `arm-results`, `arm-results-2`, ... A folder that holds files is
    /// refused unless `overwrite`.
    pub fn create(path: Option<&Path>, overwrite: bool) -> Result<Self> {
        let mut fresh = (2..).map(|number| PathBuf::from(format!("arm-results-{number}")));
        let path = match path {
            Some(path) => path.to_owned(),
            None if overwrite || !Path::new("arm-results").exists() => "arm-results".into(),
            None => fresh.find(|path| !path.exists()).unwrap_or_default(),
        };
        if !overwrite && path.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            let shown = path.display();
            return Err(Error::Invalid(format!("{shown} is not empty; choose another folder, or pass --overwrite")));
        }
        let staging = fs::create_dir_all(&path).and_then(|()| TempDir::with_prefix_in(".unfinished-", &path));
        Ok(Self { staging: staging.map_err(|source| Error::Write { path: path.clone(), source })?, path })
    }

    /// Writes one file. Its name may begin with a subfolder, as in `figures/fit.svg`.
    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.staging.path().join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path)).and_then(|file| {
                let mut out = BufWriter::new(file);
                content(&mut out).and_then(|()| out.flush())
            });
        written.map_err(|source| Error::Write { path: self.path.join(name), source })
    }

    /// Adds `run.json`, puts every file in its place and returns the folder's path.
    pub fn finish(self, run: &Run) -> Result<PathBuf> {
        self.write("run.json", |out| writeln!(out, "{}", serde_json::to_string_pretty(run)?))?;
        let moved = self.staging.path().read_dir().and_then(|mut entries| {
            entries.try_for_each(|entry| {
                entry.and_then(|entry| fs::rename(entry.path(), self.path.join(entry.file_name())))
            })
        });
        moved.map_err(|source| Error::Write { path: self.path.clone(), source })?;
        Ok(self.path)
    }
}
