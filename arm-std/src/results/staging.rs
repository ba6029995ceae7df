//! Replacing one run's files by another's, in steps that can be undone wherever they stop.
//!
//! New files are written to `new`, in a hidden folder inside the result folder. Then the earlier files move out to
//! `earlier`, `run.json` first, and the new ones move in, `run.json` last. So the folder never holds files of two runs,
//! and it holds a `run.json` only when it is whole. While `new/run.json` exists, the moves are to be undone.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

use super::claim::{Claim, Unseen, is_claim};
use super::journal::JOURNAL;
use super::run::{RECORD, Run};

const WORK: &str = ".arm-unfinished";
/// What a killed run of version 0.1.0 left.
const LOCK: &str = ".arm-lock";

/// Whether `name` is one of those that a run leaves if it is killed.
fn is_reserved(name: &OsStr) -> bool {
    name == WORK || name == LOCK || name == JOURNAL || is_claim(name)
}

/// Whether `name` is a path inside a result folder that a result may have.
pub fn is_result_name(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(part) if !is_reserved(part));
    !name.is_empty() && Path::new(name).components().all(is_plain) && Path::new(name) != Path::new(RECORD)
}

/// The names in `folder`, but for those that a run leaves if it is killed.
pub fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = folder.read_dir()?.map(|entry| Ok(entry?.file_name().into())).collect::<io::Result<Vec<PathBuf>>>()?;
    Ok(names.into_iter().filter(|name| !is_reserved(name.as_os_str())).collect())
}

/// The files of the run whose record is in `folder`, the record first; none if there is no such record.
pub fn recorded(folder: &Path) -> Vec<String> {
    let bytes = fs::read(folder.join(RECORD)).unwrap_or_default();
    let Ok(run) = Run::deserialize(&mut serde_json::Deserializer::from_slice(&bytes)) else { return vec![] };
    [RECORD.to_owned()].into_iter().chain(run.files.into_iter().filter(|name| is_result_name(name))).collect()
}

/// The sole right to change a result folder, and the changes under way.
#[derive(Debug)]
pub struct Staging {
    folder: PathBuf,
    claim: Claim,
}

impl Staging {
    /// Claims `folder` and clears up after any killed run; `None` if a live run has it.
    pub fn claim(folder: &Path, unseen: Unseen<'_>) -> io::Result<Option<Self>> {
        let Some(claim) = Claim::new(folder, unseen)? else { return Ok(None) };
        let staging = Self { folder: folder.to_owned(), claim };
        _ = fs::remove_file(folder.join(LOCK));
        staging.clear()?;
        fs::create_dir_all(staging.new_files()).map(|()| Some(staging))
    }

    /// Undoes the moves of a run that was killed in the midst of them, if `folder` can be changed.
    pub fn repair(folder: &Path) {
        if folder.join(WORK).join("new").join(RECORD).exists() {
            _ = Self::claim(folder, Unseen::Watch(&drop));
        }
    }

    /// Fails if the folder is no longer this run's to change.
    pub fn check(&self) -> io::Result<()> {
        self.claim.check()
    }

    pub fn new_files(&self) -> PathBuf {
        self.folder.join(WORK).join("new")
    }

    fn earlier_files(&self) -> PathBuf {
        self.folder.join(WORK).join("earlier")
    }

    /// Replaces the earlier run's files by the new ones. `renamed` is told of each file of the user's that makes way.
    pub fn commit(&self, renamed: &dyn Fn(&Path, &Path)) -> io::Result<()> {
        self.check()?;
        let earlier = recorded(&self.folder);
        for name in recorded(&self.new_files()) {
            self.make_way(Path::new(&name), &earlier, renamed)?;
        }
        self.moves().iter().try_for_each(|(from, to)| relocate(from, to))?;
        self.prune(&earlier);
        Ok(())
    }

    fn moves(&self) -> Vec<(PathBuf, PathBuf)> {
        let (folder, new, earlier) = (&self.folder, self.new_files(), self.earlier_files());
        let out = recorded(folder).into_iter().map(|name| (folder.join(&name), earlier.join(name)));
        let into = recorded(&new).into_iter().rev().map(|name| (new.join(&name), folder.join(name)));
        out.filter(|(from, _)| from.is_file()).chain(into).collect()
    }

    /// Renames anything of the user's that stands where the result `name`, or a folder above it, must go.
    fn make_way(&self, name: &Path, earlier: &[String], renamed: &dyn Fn(&Path, &Path)) -> io::Result<()> {
        for part in name.ancestors().filter(|part| !part.as_os_str().is_empty()) {
            let path = self.folder.join(part);
            let is_result = path.is_file() && earlier.iter().any(|name| part == Path::new(name));
            if exists(&path) && !is_result && (part == name || !path.is_dir()) {
                let mut kept = path.with_added_extension("kept");
                while exists(&kept) {
                    kept.add_extension("kept");
                }
                fs::rename(&path, &kept)?;
                renamed(&path, &kept);
            }
        }
        Ok(())
    }

    /// Undoes any unfinished moves and removes the hidden folder. It may itself be stopped and begun again.
    fn clear(&self) -> io::Result<()> {
        self.check()?;
        let (new, earlier) = (self.new_files(), self.earlier_files());
        let unfinished = recorded(&new);
        if !unfinished.is_empty() {
            for name in unfinished.iter().filter(|name| !exists(&new.join(name)) && exists(&self.folder.join(name))) {
                relocate(&self.folder.join(name), &new.join(name))?;
            }
            self.prune(&unfinished);
            for name in recorded(&earlier).iter().rev().filter(|name| exists(&earlier.join(name))) {
                relocate(&earlier.join(name), &self.folder.join(name))?;
            }
            fs::remove_file(new.join(RECORD))?;
        }
        let work = self.folder.join(WORK);
        if exists(&work) { fs::remove_dir_all(work) } else { Ok(()) }
    }

    /// Removes the subfolders of these files, where they are now empty.
    fn prune(&self, names: &[String]) {
        let parents = names.iter().flat_map(|name| Path::new(name).ancestors().skip(1));
        parents.filter(|part| !part.as_os_str().is_empty()).for_each(|part| _ = fs::remove_dir(self.folder.join(part)));
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // What cannot be cleared now is cleared by the next run.
        _ = self.clear();
    }
}

/// Unlike [`Path::exists`], true of a broken link.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn relocate(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    const EARLIER: [&str; 3] = ["fits.csv", "figures/a.svg", "variants.csv"];
    const NEW: [&str; 3] = ["fits.csv", "figures/b.svg", "draws.csv"];

    /// Writes a run whose files all hold its command's name.
    fn write_run(folder: &Path, command: &str, names: &[&str]) {
        fs::create_dir_all(folder.join("figures")).unwrap();
        names.iter().for_each(|name| fs::write(folder.join(name), command).unwrap());
        let files = names.iter().map(|&name| name.to_owned()).collect();
        let run = Run { files, ..Run::new(command, 1, serde_json::Value::Null, &[]) };
        fs::write(folder.join(RECORD), serde_json::to_vec(&run).unwrap()).unwrap();
    }

    #[test]
    fn a_run_killed_after_any_move_leaves_no_mix_and_is_undone() {
        for made in 0..=8 {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path();
            write_run(path, "earlier", &EARLIER);
            let staging = Staging::claim(path, Unseen::Leave).unwrap().unwrap();
            write_run(&staging.new_files(), "new", &NEW);
            let moves = staging.moves();
            assert_eq!(moves.len(), 8);
            moves[..made].iter().for_each(|(from, to)| relocate(from, to).unwrap());
            // As when killed: the claim is void, and nothing is cleared.
            fs::remove_dir_all(path.join(".arm-claim")).unwrap();
            std::mem::forget(staging);

            let held = || {
                Vec::from_iter(
                    EARLIER.iter().chain(&NEW[1..]).filter_map(|name| fs::read_to_string(path.join(name)).ok()),
                )
            };
            assert!(held().windows(2).all(|pair| pair[0] == pair[1]), "a mix after {made} moves");
            let expected = if made == 8 { "new" } else { "earlier" };
            assert_eq!(Run::read(path).unwrap().command, expected);
            assert_eq!(held(), [expected; 3], "after {made} moves");
        }
    }
}
