//! A folder in which to run `arm` as a user would.
#![allow(dead_code, reason = "each test target uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Lab(pub tempfile::TempDir);

impl Lab {
    /// With `trials.csv` in it.
    pub fn new(trials: impl AsRef<[u8]>) -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.write("trials.csv", trials);
        lab
    }

    /// With a copy of a [`fixture`], or of each file in it.
    pub fn with(name: &str) -> Self {
        let (lab, source) = (Self(tempfile::tempdir().unwrap()), fixture(name));
        let files = source.read_dir().map_or(vec![source], |all| all.map(|entry| entry.unwrap().path()).collect());
        files.iter().for_each(|file| _ = fs::copy(file, lab.0.path().join(file.file_name().unwrap())).unwrap());
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arm"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// What a run that must end with `code` prints, and then what it says.
    #[track_caller]
    pub fn ends(&self, code: i32, arguments: &str) -> [String; 2] {
        let output = self.command(arguments).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{arguments}: {}", texts[1]);
        texts
    }

    /// What a run that must end with `code` says.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> String {
        let [_, said] = self.ends(code, arguments);
        said
    }

    /// What a run that must succeed prints.
    #[track_caller]
    pub fn arm(&self, arguments: &str) -> String {
        let [printed, _] = self.ends(0, arguments);
        printed
    }

    /// What a run says that can write no file of more than so many `blocks`, which fails midway as a full disk does.
    #[cfg(unix)]
    #[track_caller]
    pub fn run_out_of_room(&self, arguments: &str, blocks: usize) -> String {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
        let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_arm")]).current_dir(&self.0).output();
        said(&output.unwrap(), 1)
    }
}

/// A file or folder among the tests.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// What a run said, which must have ended with `code`.
#[track_caller]
pub fn said(output: &Output, code: i32) -> String {
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(code), "{said}");
    said
}

#[track_caller]
pub fn assert_says(said: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "no `{phrase}` in: {said}"));
}

/// Everything under `folder`, hidden or not, by its path from there and with each file's bytes.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let (name, inner) = (PathBuf::from(entry.file_name()), entry.path().is_dir().then(|| snapshot(&entry.path())));
        found.extend(inner.into_iter().flatten().map(|(path, bytes)| (name.join(path), bytes)));
        found.insert(name, fs::read(entry.path()).unwrap_or_default());
    }
    found
}

#[track_caller]
pub fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let header = table.lines().next().unwrap();
    let place = header.split(',').position(|cell| cell == name).unwrap_or_else(|| panic!("no {name} in {header}"));
    table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
}

/// The numbers in a column's cells that are not empty.
#[track_caller]
pub fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).into_iter().filter(|cell| !cell.is_empty()).map(|cell| cell.parse().unwrap()).collect()
}

/// The total of a table's log-likelihoods.
#[track_caller]
pub fn log_likelihood(table: &str) -> f64 {
    numbers(table, "log_likelihood").iter().sum()
}
