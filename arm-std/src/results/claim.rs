//! The sole right to change a folder, won without file locks, which on many clusters are local to a node or absent.
//!
//! A claim is a hidden folder that holds one file, named after its owner. It is made under another name and renamed
//! into place, which fails while another is there. No two owners have one name, so whoever removes a dead owner's file
//! cannot remove a later claim by mistake. An owner keeps touching its file, for those who cannot see its process.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use super::process;

const CLAIM: &str = ".arm-claim";

/// How often an owner touches its file.
const BEAT: Duration = Duration::from_secs(2);

/// An owner that cannot be seen is taken for dead after so long without a touch.
const SILENCE: Duration = Duration::from_secs(60);

/// Whether `name` is that of a claim, or of one in the making.
pub fn is_claim(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(CLAIM))
}

/// What to do about an owner whose process cannot be seen, as on another machine.
#[derive(Clone, Copy)]
pub enum Unseen<'a> {
    /// Leave the folder to it.
    Leave,
    /// Watch it until it shows life or has been silent too long, and say so to this.
    Watch(&'a dyn Fn(String)),
}

/// A claim that was won. It is given up when dropped.
#[derive(Debug)]
pub struct Claim {
    file: PathBuf,
    heartbeat: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Claim {
    /// Claims `folder`; `None` if another run has it.
    pub fn new(folder: &Path, unseen: Unseen<'_>) -> io::Result<Option<Self>> {
        let random = RandomState::new().hash_one((std::process::id(), SystemTime::now()));
        let owner = format!("{}-{random:016x}", process::own_name().unwrap_or_default());
        let draft = folder.join(format!("{CLAIM}-{owner}"));
        match fs::create_dir(&draft) {
            // A run that failed has just removed its folder.
            Err(error) if error.kind() == ErrorKind::NotFound && !folder.exists() => return Ok(None),
            made => made?,
        }
        let mut claim = Self { file: draft.join(&owner), heartbeat: None };
        File::create_new(&claim.file)?;
        let place = folder.join(CLAIM);
        if !claim.move_to(&place, &owner, unseen)? {
            return Ok(None);
        }
        claim.file = place.join(&owner);

        let ((stop, stopped), file) = (mpsc::channel(), claim.file.clone());
        let beat = move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                _ = touch(&file);
            }
        };
        claim.heartbeat = Some((stop, thread::Builder::new().spawn(beat)?));
        remove_dead_drafts(folder);
        Ok(Some(claim))
    }

    /// Fails if another run has taken this one for dead.
    pub fn check(&self) -> io::Result<()> {
        match File::open(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(io::Error::other("this run's folder was removed, or another run has taken it over"))
            }
            opened => opened.map(drop),
        }
    }

    fn move_to(&self, place: &Path, owner: &str, unseen: Unseen<'_>) -> io::Result<bool> {
        let mut failures = 0;
        loop {
            touch(&self.file)?;
            let Err(error) = fs::rename(self.file.parent().unwrap_or(place), place) else { return Ok(true) };
            let Some(other) = place.read_dir().ok().and_then(|mut names| names.next()).transpose()? else {
                // Either its owner has just left, or nothing can be renamed here.
                failures += 1;
                if failures > 100 {
                    return Err(error);
                }
                _ = fs::remove_dir(place);
                continue;
            };
            // A network file system can report a failure for a move that it made.
            if other.file_name() == owner {
                return Ok(true);
            }
            let cleared = match (process::is_running(&other.file_name().to_string_lossy()), unseen) {
                (Some(true), _) | (None, Unseen::Leave) => return Ok(false),
                (Some(false), _) => fs::remove_file(other.path()).map(|()| true),
                (None, Unseen::Watch(say)) => self.outwait(&other.path(), say),
            };
            match cleared {
                Ok(false) => return Ok(false),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    /// Removes the file `other` once it has been untouched too long; false if it is touched first.
    fn outwait(&self, other: &Path, say: &dyn Fn(String)) -> io::Result<bool> {
        let (last, limit) = (touched(other)?, SILENCE.as_secs());
        let mut announcement = Some(format!(
            "A run that may be on another machine has claimed the folder. Waiting up to {limit} s for a sign of life."
        ));
        loop {
            // Both times are by the file system's clock, since those of two machines may differ.
            touch(&self.file)?;
            let silence = touched(&self.file)?.duration_since(last).unwrap_or_default();
            if touched(other)? != last {
                return Ok(false);
            } else if silence > SILENCE {
                fs::remove_file(other)?;
                say(format!("Took the folder from a run that gave no sign of life for {} s.", silence.as_secs()));
                return Ok(true);
            }
            announcement.take().into_iter().for_each(say);
            thread::sleep(BEAT / 10);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.heartbeat.take() {
            drop(stop);
            _ = thread.join();
        }
        _ = fs::remove_file(&self.file);
        // This fails if another run's claim is already in its place.
        _ = self.file.parent().map(fs::remove_dir);
    }
}

/// Writing over the one byte leaves the time to the file system, and needs no more space.
fn touch(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.write_all(b".")
}

/// Opening the file makes a network file system look again.
fn touched(file: &Path) -> io::Result<SystemTime> {
    File::open(file)?.metadata()?.modified()
}

fn remove_dead_drafts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_prefix(CLAIM)?.strip_prefix('-'));
        if owner.and_then(process::is_running) == Some(false) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
