//! Keeping a run's work in its folder as it ends, and going on from there.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folder::{Folder, default_path, holds_files, numbered_folders};
use super::journal::{self, JOURNAL, Journal};
use super::run::{RECORD, Run};
use crate::data::changed_files;
use crate::text::counted;
use crate::{Error, Result};

impl Folder {
    /// Whether the folder was opened to go on with an interrupted run.
    pub fn resumes(&self) -> bool {
        self.destination.resume
    }

    /// Begins to keep the work of `run`. A folder that is to be resumed is refused if it is of another run, or has finished.
    /// If no folder was named and `run` belongs in another, the error is [`Error::Elsewhere`].
    pub fn begin(&self, run: &Run) -> Result<()> {
        let refuse = |cause: String| {
            let path = self.path.display();
            let cure = format!("repeat it as it was, or discard it with --out {path} --overwrite in place of --resume");
            Error::Invalid(format!("cannot resume the run in {path}: {cause}; {cure}, or choose another folder"))
        };
        let fail = |source| self.failure(source);
        self.staging.check().map_err(fail)?;
        if self.resumes() {
            if let Some(home) = self.destination.out.is_none().then(|| home_of(run)).filter(|home| *home != self.path) {
                return Err(Error::Elsewhere(home));
            }
            if let Some(header) = journal::header(&self.path).map_err(fail)? {
                let earlier = serde_json::from_str(&header).map_err(|_| refuse("another version began it".into()))?;
                difference(&earlier, run).map_or(Ok(()), |cause| Err(refuse(cause)))?;
                let journal = Journal::resume(&self.path).map_err(fail)?;
                self.notes.say(format!("Resuming, with {} kept.", counted(journal.count, "finished result")));
                *self.journal() = Some(journal);
                return Ok(());
            }
            let cause = match self.path.join(RECORD).exists().then(|| Run::read(&self.path)) {
                Some(Ok(earlier)) => match difference(&earlier, run) {
                    None if earlier.files.iter().all(|name| self.path.join(name).exists()) => {
                        return Err(Error::Finished(self.path.clone()));
                    }
                    None => "it finished, and some of its files are gone".into(),
                    Some(cause) => format!("it finished, and {cause}"),
                },
                _ => "the folder holds other files, and no interrupted run".into(),
            };
            if !self.destination.overwrite && holds_files(&self.path) {
                return Err(refuse(cause));
            }
            self.notes.say("There is nothing to resume, so the run starts from the beginning.".into());
        }
        let header = serde_json::to_string(run).map_err(|error| fail(error.into()))?;
        *self.journal() = Some(Journal::create(&self.path, &header).map_err(fail)?);
        Ok(())
    }

    /// Whether the interrupted run kept anything under `key` that has not been recalled yet.
    pub fn has_kept(&self, key: &str) -> bool {
        self.journal().as_ref().is_some_and(|journal| journal.earlier.contains_key(&escaped(key)))
    }

    /// Takes what the interrupted run kept under `key`. It fails once work can no longer be kept.
    pub fn recall(&self, key: &str) -> Result<Option<String>> {
        let mut journal = self.journal();
        let Some(journal) = journal.as_mut() else { return Ok(None) };
        let checked = journal.check().and_then(|()| self.staging.check());
        checked.map(|()| journal.earlier.remove(&escaped(key))).map_err(|source| self.failure(source))
    }

    /// Keeps one line of text under `key`, from [`Folder::begin`] until [`Folder::finish`] succeeds.
    pub fn keep(&self, key: &str, line: &str) -> Result<()> {
        let add = |journal: &mut Journal| self.staging.check().and_then(|()| journal.add(&escaped(key), line));
        self.journal().as_mut().map_or(Ok(()), add).map_err(|source| self.failure(source))
    }

    /// Drops what was kept, because the run would fail again if it were resumed. An earlier run's work stays.
    pub fn abandon(&self) {
        if self.journal().take_if(|journal| !journal.resumed).is_some() {
            self.remove_journal();
        }
    }

    fn failure(&self, source: io::Error) -> Error {
        Error::Write { path: self.path.join(JOURNAL), source }
    }
}

/// Of the folders that runs take by default, that in which `run` was interrupted, or else finished. Failing those, one
/// with an interrupted run of the same data is the likeliest to be meant, and then the first.
fn home_of(run: &Run) -> PathBuf {
    let interrupted = |path: &Path| serde_json::from_str::<Run>(&journal::header(path).ok()??).ok();
    let is_same = |earlier: Run| difference(&earlier, run).is_none();
    let find = |test: &dyn Fn(&Path) -> bool| numbered_folders().into_iter().find(|path| test(path));
    find(&|path| interrupted(path).is_some_and(is_same))
        .or_else(|| find(&|path| Run::read(path).is_ok_and(is_same)))
        .or_else(|| find(&|path| interrupted(path).is_some_and(|earlier| earlier.inputs == run.inputs)))
        .unwrap_or_else(|| default_path(1))
}

fn escaped(key: &str) -> String {
    Value::from(key).to_string()
}

/// The first thing that could make the results of `now` differ from those of `earlier`.
fn difference(earlier: &Run, now: &Run) -> Option<String> {
    if earlier.version != now.version {
        Some(format!("it was run by version {}, and this is {}", earlier.version, now.version))
    } else if earlier.command != now.command {
        Some(format!("it was a run of `arm {}`", earlier.command))
    } else if let Some(change) = changed_files(&earlier.inputs, &now.inputs, |file| (&file.name, &file.sha256)) {
        Some(format!("the data differ ({change})"))
    } else if earlier.vectors != now.vectors {
        let [was, is] = [earlier, now].map(|run| run.vectors.as_deref().unwrap_or("unknown"));
        Some(format!("its vector level was {was} and is now {is} (ARM_VECTORS chooses among those that the CPU has)"))
    } else {
        changed_setting("", &earlier.settings, &now.settings)
    }
}

/// At the top, only the names in `now` count, since a finished run's record has its caveats beside its settings.
fn changed_setting(name: &str, earlier: &Value, now: &Value) -> Option<String> {
    let inner = now.as_object().filter(|_| earlier.is_object());
    let changed = inner.and_then(|it| it.iter().find_map(|(name, now)| changed_setting(name, &earlier[name], now)));
    let shown = |value: &Value| if value.is_null() { "not given".into() } else { value.to_string() };
    changed.or_else(|| {
        (!name.is_empty() && earlier != now)
            .then(|| format!("the setting {} was {} and is now {}", name.replace('_', "-"), shown(earlier), shown(now)))
    })
}
