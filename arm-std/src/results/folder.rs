//! A folder of results, whose files appear only once all are written.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use super::claim::Unseen;
use super::journal::{JOURNAL, Journal, holds_work};
use super::run::{FORMAT, RECORD, Run};
use super::staging::{Staging, contents, is_result_name, recorded};
use crate::text::counted;
use crate::{Error, Result};

const DEFAULT_NAME: &str = "arm-results";

/// `arm-results`, `arm-results-2`, ...
pub(super) fn default_path(number: usize) -> PathBuf {
    if number == 1 { DEFAULT_NAME.into() } else { format!("{DEFAULT_NAME}-{number}").into() }
}

/// Those of the [`default_path`]s that exist, in order.
pub(super) fn numbered_folders() -> Vec<PathBuf> {
    let number = |name: &PathBuf| match name.to_str()?.strip_prefix(DEFAULT_NAME)? {
        "" => Some(1),
        ending => ending.strip_prefix('-')?.parse().ok(),
    };
    let names = contents(Path::new(".")).unwrap_or_default();
    BTreeSet::from_iter(names.iter().filter_map(number))
        .into_iter()
        .map(default_path)
        .filter(|it| it.exists())
        .collect()
}

/// Where results are to go. Each field is the flag of the same name in the `arm` command.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    /// The folder. Without it, the first unused of `arm-results`, `arm-results-2`, ...
    pub out: Option<PathBuf>,
    /// Replace earlier results in `out`, or else in `arm-results`.
    pub overwrite: bool,
    /// Go on with the interrupted run in `out`, or else in whichever of `arm-results`, `arm-results-2`, ... holds it.
    pub resume: bool,
}

/// What is told the things that a user should know.
#[derive(Clone)]
pub(super) struct Notes(Arc<dyn Fn(&str) + Send + Sync>);

impl Notes {
    pub fn say(&self, line: String) {
        self.0(&line);
    }
}

impl fmt::Debug for Notes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Notes")
    }
}

/// A result folder being written. Dropped before [`Folder::finish`], it leaves earlier results as they were.
#[derive(Debug)]
pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) destination: Destination,
    journal: Mutex<Option<Journal>>,
    written: Mutex<BTreeSet<String>>,
    pub(super) notes: Notes,
    // Dropped in this order: the folder is empty only once the staging is gone.
    pub(super) staging: Staging,
    _made: Made,
}

impl Folder {
    /// Claims `path`, or else the first unused of `arm-results`, `arm-results-2`, ... A folder that holds files is
    /// refused unless `overwrite`, and so is one that cannot be written or that another run is writing.
    pub fn create(path: Option<&Path>, overwrite: bool) -> Result<Self> {
        Self::open(&Destination { out: path.map(Path::to_owned), overwrite, resume: false }, |_| ())
    }

    /// As [`Folder::create`]. `note` is told, now or later, what a user should know, such as that a file was renamed.
    pub fn open(destination: &Destination, note: impl Fn(&str) + Send + Sync + 'static) -> Result<Self> {
        let (notes, reuse) = (Notes(Arc::new(note)), destination.overwrite || destination.resume);
        // Which run this is shows only once its files are read, and `begin` then checks the guess.
        let guesses = if destination.resume && destination.out.is_none() { numbered_folders() } else { vec![] };
        for path in guesses.iter().filter(|path| path.join(JOURNAL).exists()) {
            if let Ok(Some(mut folder)) = Self::claim(path, Unseen::Leave, &notes) {
                folder.destination = destination.clone();
                return Ok(folder);
            }
        }
        let Some(path) = destination.out.as_deref().or(reuse.then_some(Path::new(DEFAULT_NAME))) else {
            return Self::fresh(&notes);
        };
        let refuse = |why: &str| Error::Invalid(format!("{} {why}", path.display()));
        let occupied = || match holds_work(path) {
            true => refuse("holds an unfinished run; pass --resume to go on with it, or --overwrite to start afresh"),
            false => refuse("is not empty; choose another folder, or pass --overwrite to replace earlier results"),
        };
        if !reuse && holds_files(path) {
            return Err(occupied());
        }
        let mut folder = Self::claim(path, Unseen::Watch(&|line| notes.say(line)), &notes)?
            .ok_or_else(|| refuse("is being written by another run; choose another folder"))?;
        folder.destination = destination.clone();
        // Another run may have finished, or a killed one been undone, since the first look.
        if !reuse && (holds_files(path) || holds_work(path)) { Err(occupied()) } else { Ok(folder) }
    }

    fn fresh(notes: &Notes) -> Result<Self> {
        let mut number = 0;
        loop {
            number += 1;
            let path = default_path(number);
            let is_empty = || contents(&path).is_ok_and(|names| names.is_empty()) && !holds_work(&path);
            let is_unused = || path.symlink_metadata().is_err() || is_empty();
            if is_unused()
                && let Some(folder) = Self::claim(&path, Unseen::Leave, notes)?
                && is_unused()
            {
                return Ok(folder);
            }
        }
    }

    fn claim(path: &Path, unseen: Unseen<'_>, notes: &Notes) -> Result<Option<Self>> {
        let missing = path.ancestors().take_while(|part| !part.as_os_str().is_empty() && !part.exists());
        let missing = missing.map(Path::to_owned).collect();
        let staging = fs::create_dir_all(path).and_then(|()| Staging::claim(path, unseen)).transpose();
        // If another run has the folder, it is not this one's to remove.
        let Some(staging) = staging else { return Ok(None) };
        let made = Made(missing);
        let staging = staging.map_err(|source| Error::Write { path: path.to_owned(), source })?;
        let (path, notes, (destination, journal, written)) = (path.to_owned(), notes.clone(), Default::default());
        Ok(Some(Self { path, destination, journal, written, notes, staging, _made: made }))
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the folder holds besides results. It is kept; anything with a new result's name gains the ending `.kept`.
    pub fn other_files(&self) -> Vec<PathBuf> {
        let results = recorded(&self.path);
        let mut names = contents(&self.path).unwrap_or_default();
        names.retain(|name| !results.iter().any(|result| Path::new(result).starts_with(name)));
        names.sort();
        names
    }

    /// Writes one file. Its name may begin with a subfolder, as in `figures/fit.svg`.
    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if !is_result_name(name) {
            return Err(Error::Invalid(format!("a result file cannot be called `{name}`")));
        }
        self.stage(name, content)?;
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        Ok(())
    }

    fn stage(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.staging.new_files().join(name);
        let write = || {
            self.staging.check()?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut out = BufWriter::new(File::create(&path)?);
            content(&mut out)?;
            // Some file systems report a full disk only now.
            out.into_inner()?.sync_data()
        };
        write().map_err(|source| Error::Write { path: self.path.join(name), source })
    }

    /// Adds `run.json`, puts the files in place of the earlier run's and returns the folder's path.
    pub fn finish(self, run: &Run) -> Result<PathBuf> {
        let files = self.written.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect();
        let run = Run { files, ..run.clone() };
        self.stage(RECORD, |out| writeln!(out, "{}", serde_json::to_string_pretty(&run)?))?;
        let renamed = |from: &Path, to: &Path| {
            self.notes.say(format!("Your {} had a result's name, and is now {}.", from.display(), to.display()));
        };
        self.staging.commit(&renamed).map_err(|source| Error::Write { path: self.path.clone(), source })?;
        self.journal().take();
        self.remove_journal();
        Ok(self.path.clone())
    }

    pub(super) fn journal(&self) -> MutexGuard<'_, Option<Journal>> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn remove_journal(&self) {
        _ = self.staging.check().and_then(|()| fs::remove_file(self.path.join(JOURNAL)));
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let count = self.journal().take().map(|journal| journal.count);
        match count {
            Some(0) => self.remove_journal(),
            Some(count) if self.staging.check().is_ok() => self.notes.say(format!(
                "Kept {}. To go on, repeat the command with --resume --out {}",
                counted(count, "finished result"),
                self.path.display()
            )),
            _ => {}
        }
    }
}

pub(super) fn holds_files(path: &Path) -> bool {
    contents(path).is_ok_and(|names| !names.is_empty())
}

/// The folders made for a run, innermost first. They are removed again if it leaves them empty.
#[derive(Debug)]
struct Made(Vec<PathBuf>);

impl Drop for Made {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| _ = fs::remove_dir(path));
    }
}

impl Run {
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
